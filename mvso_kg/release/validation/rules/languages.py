"""The languages of labels and notes."""

import re

import polars as pl
from babel import Locale
from babel.core import get_global
from polars import DataFrame, col

from mvso_kg.mapping.rdf.statements import language_of
from mvso_kg.release.validation.rules.rule import as_literal, rule
from mvso_kg.release.validation.rules.vocabulary import NOTES, Vocabulary


def is_registered(tag: str) -> bool:
    """Whether CLDR knows each subtag. It lists few of the three-letter languages, so all pass.

    >>> [is_registered(tag) for tag in ("sr-latn-rs", "gsw", "x-mine", "en-english", "jp")]
    [True, True, True, False, False]
    """
    if tag.startswith(("x-", "i-")):
        return True
    english = Locale("en")
    language, *subtags = re.split("-[a-z0-9]-", tag)[0].split("-")  # before any extension
    is_known = language in english.languages or language in get_global("language_aliases")
    return (is_known or len(language) == 3) and all(
        len(subtag) == 3
        or subtag.title() in english.scripts
        or subtag.upper() in english.territories
        or subtag.upper() in english.variants
        for subtag in subtags
    )


def _texts(data: Vocabulary) -> DataFrame:
    return pl.concat([data.labels, data.texts(NOTES)])


def _languages(data: Vocabulary) -> DataFrame:
    """Each concept `s` with each `language` that it is labelled in. `en-GB` counts as `en`."""
    language = language_of(col("o")).str.extract("^([^-]+)")
    return data.about_advised(data.labels).select("s", language=language).drop_nulls().unique()


@rule(
    "missing-language-tag",
    "info",
    "A label or a note does not say what language it is in",
    'Tag it, as in "tea"@en. Text in no language takes @zxx',
)
def _missing_tag(data: Vocabulary) -> DataFrame:
    return data.live(_texts(data).filter(col("o").str.ends_with('"'))).unique()


@rule(
    "unknown-language-tag",
    "warning",
    "A language tag names no known language, script, region or variant",
    "Use a BCP 47 tag such as ja or pt-BR. Start one of your own with x-",
)
def _unknown_tag(data: Vocabulary) -> DataFrame:
    texts = _texts(data).with_columns(tag=language_of(col("o")).str.to_lowercase())
    tags = texts["tag"].drop_nulls().unique()
    unknown = [tag for tag in tags if not is_registered(tag.partition("--")[0])]
    return texts.filter(col("tag").is_in(unknown)).select("s", "o").unique()


@rule(
    "missing-translation",
    "info",
    "A concept has no label in a language that others have",
    "Give it a label in each of these languages",
)
def _missing_translation(data: Vocabulary) -> DataFrame:
    languages = _languages(data)
    wanted = languages.select("s").unique().join(languages.select("language").unique(), how="cross")
    missing = wanted.join(languages, on=["s", "language"], how="anti")
    return missing.group_by("s").agg(o=as_literal(col("language").sort().str.join(", ")))


@rule(
    "no-common-language",
    "info",
    "No one language labels every concept. This concept lacks the commonest",
    "Label every concept in this language",
)
def _no_common_language(data: Vocabulary) -> DataFrame:
    languages = _languages(data)
    counts = languages.group_by("language").len().sort("len", "language", descending=[True, False])
    wanted = languages.select("s").unique().join(counts.head(1), how="cross")
    lacking = wanted.join(languages, on=["s", "language"], how="anti")
    return lacking.sort("s").head(1).select("s", o=as_literal(col("language")))
