"""Word frequencies, lemmas and Chinese scripts. One language is in memory at a time: Polish's
lemmas alone take half a gigabyte."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

import polars as pl

from mvso_kg.base.errors import needs_extra

HAN = r"\p{Han}"


@cache
def frequency_files() -> dict[str, str]:
    """By language."""
    with needs_extra("discovery"):
        import wordfreq
    return dict(wordfreq.available_languages("best"))


def frequency_bands(language: str) -> list[list[str]]:
    """The n-th band has the words whose frequency is 10 to the power of -n/100."""
    file = frequency_files().get(language.partition("-")[0])
    from wordfreq import read_cBpack

    return read_cBpack(file) if file else []


@lru_cache(maxsize=1)
def frequencies(language: str) -> Mapping[str, float]:
    bands = ((band, 10 ** (-n / 100)) for n, band in enumerate(frequency_bands(language)))
    return {word: frequency for band, frequency in bands for word in band}


@lru_cache(maxsize=1)
def lemmas(language: str) -> Mapping[str, str]:
    """By word. It is empty for a language that simplemma lacks, such as Chinese."""
    with needs_extra("discovery"):
        from simplemma.strategies import DefaultDictionaryFactory
    try:
        return DefaultDictionaryFactory(0).get_dictionary(language.partition("-")[0])
    except ValueError:
        return {}


def forget_dictionaries() -> None:
    frequencies.cache_clear()
    lemmas.cache_clear()


@cache
def simplifier() -> Any:
    with needs_extra("discovery"):
        import opencc
    return opencc.OpenCC("t2s")


def simplified(texts: pl.Series) -> pl.Series:
    """Both Chinese scripts count as one. No text may hold a line feed."""
    places = texts.str.contains(HAN).arg_true()
    if places.is_empty():
        return texts
    converted = simplifier().convert("\n".join(texts[places])).split("\n")
    return texts.clone().scatter(places, converted)
