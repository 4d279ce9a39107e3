"""ANPs that no model should attach to a photo, from the model-labelled words in `words.csv`.

A word is flagged itself (`sexual`, `demeaning`, `sensitive`), or beside a word for a person
(`suggestive`, `insulting`, `trait`). English words count in every language, since tags mix them in.
A final `*` makes a stem, and `_` a phrase.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise, permutations
from pathlib import Path

import polars as pl

from mvso_kg.readers.table import Column, read_table

FLAGS = ("sexual", "demeaning", "sensitive")
BLOCKED = "blocked"
"""Sexual and about a minor. Nothing lifts this flag."""
_BESIDE = {
    "suggestive": ("sexual", {"person", "minor", "body"}),
    "insulting": ("demeaning", {"person", "minor", "body"}),
    "trait": ("sensitive", {"person", "minor"}),
}


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _entries() -> dict[str, dict[str, set[str]]]:
    """By language, the kinds of each entry."""
    table = read_table(
        Path(__file__).with_name("words.csv"), [*map(Column, ("language", "kind", "words"))]
    )
    entries: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for language, kind, words, _ in table.rows.rows():
        for word in _fold(words).split():
            entries[language][word].add(kind)
    return {language: dict(words) for language, words in entries.items()}


@lru_cache(maxsize=1 << 16)
def _kinds(word: str, language: str) -> frozenset[str]:
    forms = [word]
    if "_" not in word:
        forms += [word[:end] + "*" for end in range(1, min(len(word), 30) + 1)]
    if language == "zh":
        forms += [word[a:b] for a in range(len(word)) for b in range(a + 1, a + 7)]
    lists = (_entries().get(code, {}) for code in (language, "en"))
    return frozenset(kind for entries in lists for form in forms for kind in entries.get(form, ()))


def flag_of(words: Sequence[str], language: str, given: str | None = None) -> str | None:
    """The gravest flag of some words. `given` is a curator's, or `none`."""
    folded, language = list(map(_fold, words)), language.partition("-")[0]
    kinds = [set(_kinds(word, language)) for word in folded]
    for n, pair in enumerate(pairwise(folded)):
        phrase = _kinds("_".join(pair), language)
        kinds[n] |= phrase & {*FLAGS, "allowed", "body", "minor"}
        kinds[n + 1] |= phrase & {"allowed"}
    kinds = [of_word for of_word in kinds if "allowed" not in of_word]
    found = set().union(*kinds)
    for one, other in permutations(set(map(frozenset, kinds)), 2):
        found |= {flag for kind, (flag, needs) in _BESIDE.items() if kind in one and needs & other}
    if language == "zh":  # unsegmented, so one word may hold both
        found |= {
            flag for kind, (flag, needs) in _BESIDE.items() if kind in found and needs & found
        }
    if given == BLOCKED or ("minor" in found and "sexual" in {*found, given}):
        return BLOCKED
    if given:
        return given if given in FLAGS else None
    return next((flag for flag in FLAGS if flag in found), None)


def _words(text: str) -> list[str]:
    is_letter = (unicodedata.category(c)[0] in "LMN" or c == "\u200c" for c in text)
    return "".join(c if keep else " " for c, keep in zip(text, is_letter, strict=True)).split()


def is_blocked(text: str) -> bool:
    """Whether free text, read in any of the languages, is sexual and about a minor."""
    words = _words(text)
    return any(flag_of(words, language) == BLOCKED for language in _entries())


def flagged(anps: pl.DataFrame, given: pl.DataFrame) -> pl.DataFrame:
    """`anps` with a `flag`, which is null for most. `given` has a curator's `anp` and `flag`."""
    rows = anps.join(given, left_on="id", right_on="anp", how="left", maintain_order="left")
    flags = [flag_of(_words(key), *rest) for key, *rest in rows["key", "language", "flag"].rows()]
    return rows.with_columns(flag=pl.Series(flags, dtype=pl.String))


def attachable(anps: pl.DataFrame, given: pl.DataFrame, allow_flagged: bool) -> pl.DataFrame:
    flag = pl.col("flag")
    return (
        flagged(anps, given)
        .filter(flag.is_null() | (allow_flagged & (flag != BLOCKED)))
        .drop("flag")
    )
