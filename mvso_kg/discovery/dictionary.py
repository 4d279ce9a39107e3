"""What a language's dictionary says of words: whether it has them, and their lemmas."""

from collections.abc import Mapping

import polars as pl

from mvso_kg.base.words import as_noun
from mvso_kg.models.text.dictionaries import lemmas


def look_up(words: pl.Series, language: str) -> pl.DataFrame:
    """Each distinct `word` with `is_word`, `is_name` and `lemma`.

    Where simplemma has no dictionary, as for Chinese, having a frequency must do.
    """
    entries = lemmas(language)
    rows = [
        _entry(w, language, entries) if entries else (w, None, False, w) for w in words.unique()
    ]
    schema = {"word": pl.String, "is_word": pl.Boolean, "is_name": pl.Boolean, "lemma": pl.String}
    return pl.DataFrame(rows, schema, orient="row")


def _entry(word: str, language: str, entries: Mapping[str, str]) -> tuple[str, bool, bool, str]:
    usual = entries.get(as_noun(word, language)) or entries.get(word)
    lemma = usual or entries.get(word.capitalize())
    is_name = bool(lemma and lemma[0].isupper()) and as_noun(word, language) == word
    return word, bool(lemma), is_name, (lemma or word).lower()
