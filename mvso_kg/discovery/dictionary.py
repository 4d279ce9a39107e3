"""What a language's dictionary says of words: whether it has them, and their lemmas."""

from collections.abc import Mapping

import polars as pl

from mvso_kg.errors import needs_extra
from mvso_kg.stages.words import as_noun


def look_up(words: pl.Series, language: str) -> pl.DataFrame:
    """Each distinct `word` with `is_word`, `is_name` and `lemma`.

    Where simplemma has no dictionary, as for Chinese, having a frequency must do.
    """
    with needs_extra("discovery"):
        from simplemma.strategies import DefaultDictionaryFactory
    try:
        entries: Mapping[str, str] = DefaultDictionaryFactory(0).get_dictionary(
            language.partition("-")[0]
        )
    except ValueError:
        rows = [(word, None, False, word) for word in words.unique()]
    else:
        rows = [_entry(word, language, entries) for word in words.unique()]
    schema = {"word": pl.String, "is_word": pl.Boolean, "is_name": pl.Boolean, "lemma": pl.String}
    return pl.DataFrame(rows, schema, orient="row")


def _entry(word: str, language: str, entries: Mapping[str, str]) -> tuple[str, bool, bool, str]:
    usual = entries.get(as_noun(word, language)) or entries.get(word)
    lemma = usual or entries.get(word.capitalize())
    is_name = bool(lemma and lemma[0].isupper()) and as_noun(word, language) == word
    return word, bool(lemma), is_name, (lemma or word).lower()
