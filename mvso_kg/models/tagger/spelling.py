"""One spelling for each word, so that case, script and vowel marks do not change its class."""

from typing import Any

import polars as pl

from mvso_kg.base.words import words
from mvso_kg.models.text.dictionaries import simplifier

_ARABIC_MARKS = dict.fromkeys([*range(0x64B, 0x653), 0x640, 0x670, 0x654])
_LETTERS: dict[str, dict[int, Any]] = {
    "ar": _ARABIC_MARKS,
    "fa": _ARABIC_MARKS | str.maketrans("يكۀ", "یکه"),
    "ru": str.maketrans("ё", "е"),
}
_WORDS_WITH_LINKER = {"目的", "标的", "標的", "的士", "的确", "的確"}


def spelling(word: str, language: str) -> str:
    """The word as the word lists have it.

    >>> spelling("IŞIKLI", "tr"), spelling("Тёмный", "ru"), spelling("جَمِيل", "ar")
    ('ışıklı', 'темный', 'جميل')
    """
    text = " ".join(words(word, language)).replace("’", "'").translate(_LETTERS.get(language, {}))
    if language == "zh":
        return str(simplifier().convert(without_linker(text)))
    return text.strip()


def spelled(column: pl.Series, language: str) -> pl.Series:
    """`spelling` for a column, at the cost of its distinct words."""
    distinct = column.unique().to_list()
    plain = [spelling(word, language) for word in distinct]
    return column.replace_strict(distinct, plain, return_dtype=pl.String)


def as_written(column: pl.Series, language: str) -> pl.Series:
    """The words as the user gave them, less the Chinese linker."""
    if language != "zh":
        return column
    bare = {word: without_linker(word) for word in column.drop_nulls().unique()}
    return column.replace(bare)


def without_linker(word: str) -> str:
    """A Chinese word without the 的 that joins a modifier to its noun.

    >>> [without_linker(word) for word in ("美麗的", "的天空", "目的", "的士", "的")]
    ['美麗', '天空', '目的', '的士', '的']
    """
    word = word.strip()
    if word in _WORDS_WITH_LINKER:
        return word
    return word.removeprefix("的").removesuffix("的").strip() or word
