"""Lays the edits over each table that a source or a stage has just written."""

from dataclasses import replace

import polars as pl
from polars import col

from mvso_kg.base.words import label, words
from mvso_kg.building.curation.edits import NO_ADJECTIVE, Edit
from mvso_kg.building.curation.tree import Tree
from mvso_kg.methods.senses.reading import Choice, Reading
from mvso_kg.store.schema import (
    ANNOTATIONS,
    BY_CURATOR,
    OTHER_PHRASE,
    PAIR,
    SUBCLUSTER,
    TABLES,
    WHOLE,
)


def _values(edits: list[Edit], action: str) -> dict[str, str | None]:
    return {edit.subject: edit.value for edit in edits if edit.action == action}


def _chosen(id: pl.Expr, values: dict[str, str | None], default: pl.Expr) -> pl.Expr:
    return id.replace_strict(values, default=default, return_dtype=pl.String) if values else default


def curated_anps(anps: pl.DataFrame, edits: list[Edit]) -> pl.DataFrame:
    labels = pl.lit(pl.Series([label(key) for key in anps["key"]], dtype=pl.String))
    relabelled = anps.with_columns(label=_chosen(col("id"), _values(edits, "relabel"), labels))
    return relabelled.filter(~col("id").is_in(list(_values(edits, "deprecate"))))


def curated_words(found: pl.DataFrame, anps: pl.DataFrame, edits: list[Edit]) -> pl.DataFrame:
    nouns, adjectives = _values(edits, "noun"), {}
    for id, language, key in anps.filter(col("id").is_in(list(nouns)))[
        "id", "language", "key"
    ].rows():
        others = words(key, language)
        others.remove(str(nouns[id]))
        adjectives[id] = next(iter(others), None)
    return found.with_columns(
        noun=_chosen(col("anp"), nouns, col("noun")),
        adjective=_chosen(col("anp"), adjectives, col("adjective")),
    )


def curated_matches(matches: pl.DataFrame, edits: list[Edit]) -> pl.DataFrame:
    def pairs(action: str) -> pl.DataFrame:
        ends = [sorted([e.subject, str(e.target)]) for e in edits if e.action == action]
        return pl.DataFrame(ends, {"anp": pl.String, "other": pl.String}, orient="row")

    computed = matches.filter(~col("method").is_in(["curator", "curator-close"]))
    chosen = [
        pairs(action).with_columns(
            method=pl.lit(method), score=1.0, confidence=1.0, origin=pl.lit(BY_CURATOR)
        )
        for action, method in (("vouch", "curator"), ("link", "curator-close"))
    ]
    kept = computed.join(pairs("reject"), on=["anp", "other"], how="anti")
    return pl.concat([kept, *chosen], how="diagonal")


def curated_memberships(memberships: pl.DataFrame, edits: list[Edit]) -> pl.DataFrame:
    """An ANP that a curator moved, or whose subcluster they merged away, is there by their word."""
    placed = [edit.subject for edit in edits if edit.action == "move"]
    for edit in edits:
        if edit.action == "merge" and edit.level == SUBCLUSTER:
            placed += (edit.subject_members or "").split()
    is_placed = col("anp").is_in(placed)
    return memberships.with_columns(
        confidence=pl.when(is_placed).then(1.0).otherwise("confidence"),
        origin=pl.when(is_placed).then(pl.lit(BY_CURATOR)).otherwise("origin"),
    )


def curated_readings(
    readings: list[Reading], edits: list[Edit], labels: dict[str, str]
) -> list[Reading]:
    """With the senses that a curator chose. `labels` has each sense's."""
    by_anp = {reading.anp: reading for reading in readings}
    for edit in edits:
        if edit.action == "sense" and edit.subject in by_anp:
            for sense in str(edit.value).split():
                if sense in labels or sense == NO_ADJECTIVE:  # the ontology may have dropped it
                    by_anp[edit.subject] = _with_sense(by_anp[edit.subject], sense, labels)
    return list(by_anp.values())


def _with_sense(reading: Reading, sense: str, labels: dict[str, str]) -> Reading:
    if reading.kind == OTHER_PHRASE:  # its English was for both words
        reading = replace(reading, kind=WHOLE, noun=Choice(reading.noun.word))
    if sense == NO_ADJECTIVE:
        return replace(reading, kind=WHOLE, adjective=None)
    if sense.endswith(".n"):
        return replace(
            reading, noun=Choice(reading.noun.word, sense, labels[sense], 1.0, BY_CURATOR)
        )
    word = reading.adjective.word if reading.adjective else ""
    return replace(
        reading, kind=PAIR, adjective=Choice(word, sense, labels[sense], 1.0, BY_CURATOR)
    )


def curated_labels(labels: pl.DataFrame, tree: Tree, edits: list[Edit]) -> pl.DataFrame:
    rows = [(tree.places(e)[0], e.language, e.value) for e in edits if e.action == "rename"]
    names = pl.DataFrame(rows, TABLES["labels"].columns, orient="row").drop_nulls()
    return pl.concat([labels, names]).unique(["cluster", "language"], keep="last")


def annotations(tree: Tree, edits: list[Edit]) -> pl.DataFrame:
    """They follow a cluster's members, and stay on a concept that is gone."""
    rows = [
        (tree.places(edit)[0] or edit.subject, edit.action, edit.language, edit.value)
        for edit in edits
        if edit.action in ANNOTATIONS
    ]
    return pl.DataFrame(rows, TABLES["annotations"].columns, orient="row").unique()


def lapsed(tree: Tree, edits: list[Edit], source: set[str]) -> list[Edit]:
    """The edits whose subject or target is gone. `source` has the ANPs before any deprecation."""

    def applies(edit: Edit) -> bool:
        if edit.action == "deprecate":
            return edit.subject in source
        subject, target = tree.places(edit)
        return bool(subject and (target or not edit.target))

    return [edit for edit in edits if not applies(edit)]
