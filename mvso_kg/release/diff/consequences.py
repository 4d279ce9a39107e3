"""What follows, in our own RDF, from a change that is listed."""

import polars as pl
from polars import DataFrame, col

from mvso_kg.mapping.rdf.statements import text_of
from mvso_kg.release.diff.comparison import Comparison, counted, one_sided
from mvso_kg.release.diff.terms import is_any

_PARTS = "analysis opinion emotionset emotion word form sense theme run"
"""Kinds of node that exist only while something uses them."""
_DERIVED = (
    "prov:wasGeneratedBy mvso:wordsFoundBy mvso:sensesFoundBy mvso:gloss mvso:senseConfidence"
    " mvso:membershipConfidence mvso:membershipOrigin ontolex:evokes"
)
"""Predicates that follow from others, or that say how something was computed."""
_MOST_LISTED = 20


def leave_parts(comparison: Comparison) -> None:
    """Explains the nodes that came or went with a concept, or with a statement that uses them."""
    owned = _of_passing_nodes(comparison).filter(is_any("p", "mvso:first mvso:second mvso:concept"))
    owned = owned.join(comparison.passing.rename({"s": "o"}), on=["o", "side"], how="semi")
    comparison.explain(owned.select("s", "side"))

    parts = _used(comparison, comparison.passing_nodes.filter(comparison.is_ours(_PARTS)))
    comparison.explain(parts)
    comparison.explain(parts.rename({"s": "o"}), is_any("p", "mvso:opposite ontolex:evokes"))


def _of_passing_nodes(comparison: Comparison) -> DataFrame:
    return comparison.differing.join(comparison.passing_nodes, on=["s", "side"], how="semi")


def leave_records(comparison: Comparison, listed: DataFrame) -> None:
    """Explains the edits and derived values of whatever has a change, `listed` or still to be."""
    if not comparison.base_iri:
        return
    others = comparison.unexplained.filter(~_is_record(comparison))
    changed = pl.concat([listed.select("s"), others.select("s")])
    comparison.explain(changed, is_any("p", _DERIVED))
    _leave_collection_labels(comparison, changed)
    if changed.height:  # nothing points at a run that read the source or encoded it
        comparison.explain(comparison.passing_nodes.filter(comparison.is_ours("run")))

    named = (
        _of_passing_nodes(comparison)
        .filter(is_any("p", "mvso:subjectId mvso:targetId mvso:subjectMembers"))
        .select("side", edit="s", id=text_of(col("o")).str.split(" "))
        .explode("id")
        .with_columns(s=f"<{comparison.base_iri}concept/" + col("id") + ">")
    )
    effective = named.join(changed, on="s", how="semi")
    comparison.explain(effective.select("side", s="edit"))


def _leave_collection_labels(comparison: Comparison, changed: DataFrame) -> None:
    """One of our collections is labelled by one of its members."""
    members = pl.concat(side.named["skos:member"] for side in (comparison.old, comparison.new))
    touched = members.join(changed, left_on="o", right_on="s", how="semi")
    is_label = is_any("p", "rdfs:label") & comparison.is_ours("collection")
    comparison.explain(touched.select("s"), is_label)


def _used(comparison: Comparison, parts: DataFrame) -> DataFrame:
    """Those of the one-sided `parts` that a differing triple leads to from outside them."""
    keys = ["s", "side"]
    uses = comparison.differing.filter(~is_any("p", "mvso:opposite"))
    steps, waiting = uses.join(parts, on=keys, how="anti"), parts
    while (found := waiting.join(steps.select("side", s="o"), on=keys, how="semi")).height:
        waiting = waiting.join(found, on=keys, how="anti")
        steps = uses.join(found, on=keys, how="semi")
    return parts.join(waiting, on=keys, how="anti")


def _is_record(comparison: Comparison) -> pl.Expr:
    of_link = is_any("p", "mvso:method mvso:origin mvso:confidence")
    return is_any("p", _DERIVED) | of_link | comparison.is_ours("edit run")


def count_declarations(comparison: Comparison) -> DataFrame:
    """Between two files of ours. A few are left to be listed."""
    old, new = comparison.old.declarations, comparison.new.declarations
    count = 0
    if old is not None and new is not None:
        triples = one_sided(old, new)
        if triples.height > _MOST_LISTED:
            count = triples.height
        else:
            comparison.unexplained = pl.concat([comparison.unexplained, triples])
    return counted("annotated", comparison.everything, "records", "OWL declarations", count)


def count_records(comparison: Comparison) -> DataFrame:
    """One row for the remaining records of runs and edits, unless they are few enough to list."""
    count = 0
    if comparison.base_iri:
        records = comparison.unexplained.filter(_is_record(comparison))
        if records.select("s", "p").n_unique() > _MOST_LISTED:
            count = comparison.take(_is_record(comparison)).height
    what = "statements on runs, edits and confidence"
    return counted("annotated", comparison.everything, "records", what, count)
