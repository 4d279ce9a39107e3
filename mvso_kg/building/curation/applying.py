"""Lays the edits over each table that a source or a stage has just written."""

import polars as pl
from polars import col

from mvso_kg.base.words import label, words
from mvso_kg.building.curation.edits import Edit
from mvso_kg.building.curation.tree import Tree
from mvso_kg.store.schema import ANNOTATIONS, TABLES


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
        pairs(action).with_columns(method=pl.lit(method), score=1.0)
        for action, method in (("vouch", "curator"), ("link", "curator-close"))
    ]
    kept = computed.join(pairs("reject"), on=["anp", "other"], how="anti")
    return pl.concat([kept, *chosen], how="diagonal")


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
