"""Labels, notes and notations."""

import polars as pl
from polars import DataFrame, col

from mvso_kg.mapping.rdf.statements import language_of, text_of
from mvso_kg.release.validation.rules.rule import rule
from mvso_kg.release.validation.rules.vocabulary import LABELS, NOTES, TITLES, Vocabulary, among

# Persian and Indic words need the joiners, and text in two directions needs the marks.
_UNPRINTABLE = r"[\p{Cc}\p{Co}\p{Zl}\p{Zp}\uFFFD\u00AD\u200B\u2060\uFEFF\u202A-\u202E]"
_ESCAPED = r"\\[^\"\\]"


def _repeated_in_a_scheme(data: Vocabulary, rows: DataFrame, key: str) -> DataFrame:
    """The rows whose `key` an earlier concept of the scheme has. With no scheme, any will do."""
    shared = rows.filter(col("s").n_unique().over(key) > 1)
    placed = shared.join(data.memberships, on="s", how="left")
    is_later = col("s") != col("s").min().over(key, "scheme")
    is_astray = col("scheme").is_null() & col("scheme").is_not_null().any().over(key)
    return placed.filter(is_later | is_astray).select("s", "o").unique()


@rule(
    "missing-label",
    "warning",
    "A concept has no preferred label",
    "Give it a skos:prefLabel, or a skosxl:prefLabel with a skosxl:literalForm",
)
def _missing_label(data: Vocabulary) -> DataFrame:
    return data.live(data.concepts).join(data.texts("skos:prefLabel"), on="s", how="anti")


@rule(
    "unlabelled-scheme",
    "info",
    "A concept scheme has no name",
    "Give it a skos:prefLabel, an rdfs:label or a dcterms:title",
)
def _unlabelled_scheme(data: Vocabulary) -> DataFrame:
    names = data.texts(f"skos:prefLabel {TITLES}")
    return data.open_to_advice(data.schemes).filter(~among("s", names))


@rule("empty-label", "warning", "A label is empty, or all spaces", "Fill it in, or remove it")
def _empty_label(data: Vocabulary) -> DataFrame:
    return data.labels.filter(col("o").str.contains(r'^"(\s|\\[tnr])*"')).unique()


@rule(
    "unprintable-label",
    "warning",
    "A label holds a line break, a control character or another that cannot be seen",
    "Type the label again without it",
)
def _unprintable_label(data: Vocabulary) -> DataFrame:
    suspects = data.labels.filter(col("o").str.contains(f"{_UNPRINTABLE}|{_ESCAPED}"))
    return suspects.filter(text_of(col("o")).str.contains(_UNPRINTABLE)).unique()


@rule(
    "skos-s13",
    "error",
    "One text is more than one kind of label of a concept",
    "Keep it as only one of prefLabel, altLabel and hiddenLabel",
)
def _label_clash(data: Vocabulary) -> DataFrame:
    labels = data.texts(LABELS)
    return labels.filter(labels.is_duplicated()).unique()


@rule(
    "skos-s14",
    "error",
    "A concept has several preferred labels in one language",
    "Make all but one of them skos:altLabel",
)
def _two_preferred_labels(data: Vocabulary) -> DataFrame:
    return data.texts("skos:prefLabel").filter(pl.len().over("s", language_of(col("o"))) > 1)


def _siblings_alike(data: Vocabulary, labels: DataFrame) -> DataFrame:
    shared = labels.filter(col("o").is_duplicated())
    siblings = shared.join(data.parents.rename({"o": "parent"}), on="s")
    return siblings.filter(pl.len().over("parent", "o") > 1).select("s", "o").unique()


@rule(
    "homonym",
    "info",
    "Two concepts under one parent have the same preferred label",
    "This is legal. Qualify one, if users must tell them apart",
)
def _homonym(data: Vocabulary) -> DataFrame:
    return _siblings_alike(data, data.live(data.texts("skos:prefLabel")))


@rule(
    "overlapping-label",
    "info",
    "Another concept of the scheme has this label too, apart from case",
    "This is legal. Qualify one label, or merge the concepts if they mean the same",
)
def _overlapping_label(data: Vocabulary) -> DataFrame:
    labels = data.about_advised(data.texts(LABELS)).filter(text_of(col("o")) != "")
    folded = labels.with_columns(folded=col("o").str.normalize("NFC").str.to_lowercase())
    homonyms = _siblings_alike(data, data.about_advised(data.texts("skos:prefLabel")))
    return _repeated_in_a_scheme(data, folded, "folded").join(homonyms, on=["s", "o"], how="anti")


@rule(
    "undocumented-concept",
    "info",
    "A concept has no definition or other note",
    "Give it a skos:definition or a skos:scopeNote, if its label can be misread",
)
def _undocumented(data: Vocabulary) -> DataFrame:
    return data.advised.filter(~among("s", data[NOTES]))


@rule(
    "shared-notation",
    "warning",
    "Another concept of the scheme has this notation too",
    "Give each concept its own notation, or put them in different schemes with skos:inScheme",
)
def _shared_notation(data: Vocabulary) -> DataFrame:
    return _repeated_in_a_scheme(data, data.about_advised(data.texts("skos:notation")), "o")


@rule(
    "several-notations",
    "info",
    "A concept has several notations of one datatype",
    "Keep one, or give each system of notation its own datatype",
)
def _several_notations(data: Vocabulary) -> DataFrame:
    notations = data.about_advised(data.texts("skos:notation"))
    several = notations.filter(pl.len().over("s", col("o").str.extract(r'"([^"]*)$')) > 1)
    return several.group_by("s").agg(col("o").max())
