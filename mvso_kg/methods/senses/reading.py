"""Reads an ANP with the lexicon: which word is the noun, and the sense of each word."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import polars as pl
from polars import col

from mvso_kg.base.folding import folded
from mvso_kg.base.words import words
from mvso_kg.methods.senses.dictionary import Dictionary, Entry
from mvso_kg.readers.lexicon import MODIFIERS, NOUNS, OTHER
from mvso_kg.store.schema import BY_LEXICON, OTHER_PHRASE, PAIR, WHOLE

_NOUN_COMES_FIRST = dict.fromkeys(["ar", "es", "fa", "fr", "it"], True) | dict.fromkeys(
    ["de", "en", "nl", "pl", "ru", "tr", "zh"], False
)
"""The usual order, which decides where either word could be the noun."""
USUAL_SENSE = 0.9
"""The confidence in a word's usual sense, where it has others and no cue speaks."""
_FOREIGN_WORD = 0.85
_BESIDE_ITS_WORD, _BESIDE_ITS_THEME, _WITHOUT_ITS_CUES = 2, 1, -3


@dataclass(frozen=True)
class Choice:
    """One word of an ANP, with its sense if it has one."""

    word: str
    sense: str | None = None
    english: str | None = None
    confidence: float = 0.0
    origin: str = BY_LEXICON
    proposals: tuple[str, ...] = ()
    """The senses that a wordnet gives it, for the encoder to choose among."""


@dataclass(frozen=True)
class Reading:
    anp: str
    language: str
    kind: str
    adjective: Choice | None
    noun: Choice
    """For a key that is read as a whole, this holds the whole's sense and English."""
    can_be_guessed: bool = True


@dataclass(frozen=True)
class _Word:
    text: str
    entries: list[Entry]

    def used_as(self, parts: tuple[str, ...]) -> list[Entry]:
        return [entry for entry in self.entries if entry.part_of_speech in parts]


def read_anps(anps: pl.DataFrame, dictionary: Dictionary) -> Iterator[Reading]:
    """`anps` has `id`, `language`, `key`, a first guess at the `noun`, and `is_noun_fixed`."""
    for row in anps.with_columns(plain=folded(col("key"))).iter_rows(named=True):
        language, forms = row["language"], words(row["key"], row["language"])
        plains = row["plain"].split(" ")
        if len(plains) != len(forms):  # folding can turn a sign into a space
            plains = forms
        parts = [
            _Word(form, dictionary.entries(language, form, plain))
            for form, plain in zip(forms, plains, strict=True)
        ]
        whole = _Word(row["noun"], dictionary.entries(language, " ".join(forms), row["plain"]))
        if not whole.used_as(NOUNS) and (phrases := whole.used_as((OTHER,))):
            phrase = Choice(row["noun"], None, phrases[0].english, confidence=1.0)
            yield Reading(row["id"], language, OTHER_PHRASE, None, phrase)
        elif len(parts) == 1 or (whole.used_as(NOUNS) and not row["is_noun_fixed"]):
            yield Reading(row["id"], language, WHOLE, None, _alone(whole, NOUNS))
        elif len(parts) == 2:
            orders = _orders(parts, language, row["noun"], row["is_noun_fixed"])
            yield Reading(row["id"], language, *_read_pair(parts, orders))
        else:  # any two of its words would say less than the whole, or something else
            yield Reading(row["id"], language, WHOLE, None, Choice(row["noun"]), False)


def _orders(
    parts: list[_Word], language: str, guess: str, is_fixed: bool
) -> list[tuple[_Word, _Word]]:
    """The ways to take two words as an adjective and a noun, the likelier first."""
    first, second = parts
    noun_first = first.text == guess
    is_known = bool(first.entries and second.entries)
    if is_known and not is_fixed:
        noun_first = _NOUN_COMES_FIRST.get(language.partition("-")[0], noun_first)
    likelier, other = (second, first), (first, second)
    if not noun_first:
        likelier, other = other, likelier
    return [likelier] if is_fixed else [likelier, other]


def _read_pair(
    parts: list[_Word], orders: list[tuple[_Word, _Word]]
) -> tuple[str, Choice | None, Choice]:
    if chosen := _best_senses(orders, MODIFIERS):
        return PAIR, *chosen
    if all(part.entries for part in parts):
        is_phrase = any(part.used_as((OTHER,)) for part in parts)
        if not is_phrase and (chosen := _best_senses(orders[:1], NOUNS)):  # as in "dog house"
            return PAIR, *chosen
        english = " ".join((part.used_as((OTHER,)) or part.entries)[0].english for part in parts)
        return OTHER_PHRASE, None, Choice(orders[0][1].text, None, english, USUAL_SENSE)
    # A word that is known only as a noun, or only as an adjective, tells what the other is.
    adjective, noun = max(
        orders, key=lambda order: bool(order[0].used_as(MODIFIERS) or order[1].used_as(NOUNS))
    )
    return PAIR, _alone(adjective, MODIFIERS), _alone(noun, NOUNS)


def _best_senses(
    orders: list[tuple[_Word, _Word]], modifier_parts: tuple[str, ...]
) -> tuple[Choice, Choice] | None:
    """Cues count first, then a true adjective, the likelier order, and the more usual senses."""
    best_rank, best = None, None
    for order, (adjective, noun) in enumerate(orders):
        adjectives, nouns = adjective.used_as(modifier_parts), noun.used_as(NOUNS)
        for (i, modifier), (j, head) in product(enumerate(adjectives), enumerate(nouns)):
            fits = _fit(modifier, head, noun.text), _fit(head, modifier, adjective.text)
            rank = (sum(fits), modifier.part_of_speech == "adjective", -order, -i - j)
            if best_rank is None or rank > best_rank:
                best_rank = rank
                best = (
                    _choice(adjective.text, modifier, adjectives, is_cued=fits[0] > 0),
                    _choice(noun.text, head, nouns, is_cued=fits[1] > 0),
                )
    return best


def _fit(entry: Entry, partner: Entry, partner_form: str) -> int:
    if not entry.cues:
        return 0
    if partner.lemma in entry.cues or partner_form in entry.cues:
        return _BESIDE_ITS_WORD
    return _BESIDE_ITS_THEME if f"@{partner.theme}" in entry.cues else _WITHOUT_ITS_CUES


def _alone(word: _Word, parts: tuple[str, ...]) -> Choice:
    """Its usual sense, where it has no known partner to give a cue."""
    entries = word.used_as(parts)
    usual = [entry for entry in entries if not entry.cues]
    return _choice(word.text, usual[0], entries, is_cued=False) if usual else Choice(word.text)


def _choice(word: str, entry: Entry, entries: list[Entry], is_cued: bool) -> Choice:
    senses = tuple(dict.fromkeys(str(one.sense) for one in entries))
    chosen = Choice(word, entry.sense, entry.english, confidence=1.0)
    if entry.is_foreign:
        return replace(chosen, confidence=_FOREIGN_WORD)
    if len(senses) == 1 or is_cued:
        return chosen
    if entry.is_proposal:
        return Choice(word, proposals=senses)
    return replace(chosen, confidence=USUAL_SENSE)
