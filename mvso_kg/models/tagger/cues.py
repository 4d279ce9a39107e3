"""What a word's spelling, lemma and relatives say about its class."""

import math
from functools import cache
from importlib.resources import files

from mvso_kg.base.errors import needs_extra
from mvso_kg.models.tagger.grammar import grammar_of
from mvso_kg.models.text.dictionaries import frequencies, lemmas

Cues = dict[str, float]


def spelling_cues(word: str, language: str) -> Cues:
    """Endings, beginnings and frequency, which also carry over between related languages."""
    cues = {f"ends {word[-n:]}": 1.0 for n in range(1, min(len(word), 5) + 1)}
    cues |= {f"starts {word[:n]}": 0.5 for n in range(1, min(len(word), 3) + 1)}
    cues[f"length {min(len(word), 8)}"] = 0.5
    if frequency := frequencies(language).get(word.casefold()):
        cues[f"zipf {round(math.log10(frequency) + 9)}"] = 0.5
    return cues


def dictionary_cues(word: str, language: str) -> Cues:
    """What the dictionaries of the word's own language add."""
    cues = _relative_cues(word.casefold(), language)
    if language == "zh":
        tag = _chinese_tags().get(word, "?")
        return cues | {f"tag {tag}": 1.5, f"tag {tag[0]}*": 1.5}
    dictionary = lemmas(language)
    lower, capital = dictionary.get(word), dictionary.get(word.capitalize())
    cues[f"known {lower is not None} {capital is not None}"] = 1.0
    if base := lower or capital:
        cues[f"lemma is capital {base[0].isupper()}"] = 1.0
        cues[f"lemma is itself {base.lower() == word}"] = 0.5
        cues |= {f"lemma ends {base[-n:]} {base.lower() == word}": 0.7 for n in (1, 2)}
        cues |= {f"lemma ends {base[-n:]}": 0.7 for n in (1, 2, 3)}
    return cues


def lemma(word: str, language: str) -> str:
    dictionary = lemmas(language)
    return dictionary.get(word) or dictionary.get(word.capitalize()) or word


def _relative_cues(word: str, language: str) -> Cues:
    """How common each related form is: "rojo" has a "roja", but "ojo" has hardly any "oja"."""
    known = frequencies(language)
    own = known.get(word)
    cues: Cues = {}
    if own is None:
        return cues
    for name, start, old, new in _changes(language):
        if word.endswith(old):
            other = known.get(start + word.removesuffix(old) + new, 0.0)
            # From -1, for a form 1,000 times rarer or unseen, to 1 for one at least as common.
            closeness = min(max(math.log10(other / own + 1e-9) / 1.5 + 1, -1.0), 1.0)
            cues[name] = max(cues.get(name, -1.0), closeness)
    return cues


@cache
def _changes(language: str) -> list[tuple[str, str, str, str]]:
    """Each change as its group, prefix, old ending and new ending. Commas join a group."""
    changes = []
    for group in grammar_of(language).relatives.split():
        for change in group.split(","):
            start, _, ending = change.rpartition("<")
            old, _, new = ending.partition(">")
            changes.append((group, start, old, new))
    return changes


@cache
def _chinese_tags() -> dict[str, str]:
    """The part of speech in jieba's dictionary, read directly to skip building its segmenter."""
    with needs_extra("discovery"):
        text = (files("jieba") / "dict.txt").read_text("utf-8")
    return {word: tag for word, _, tag in map(str.split, text.splitlines())}
