"""Changes of label, and then every triple that no other change explains."""

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.mapping.rdf.statements import iri_of, language_of, text_of
from mvso_kg.release.diff.blank_nodes import UNNAMED
from mvso_kg.release.diff.comparison import Comparison, side_by_side
from mvso_kg.release.diff.terms import in_full, is_any, mark_of, name_of


def relabellings(comparison: Comparison) -> DataFrame:
    is_plain = mark_of(col("o")).str.contains("^(@|$)") & (text_of(col("o")) != "")
    labels = comparison.take(is_any("p", "skos:prefLabel") & is_plain)
    # One of our clusters is displayed by one of its labels.
    is_display = is_any("p", "rdfs:label") & comparison.is_ours("concept")
    comparison.explain(labels.select("s"), is_display)
    labels = pl.concat([labels, comparison.take(is_display & is_plain)])
    rows = labels.with_columns(what=language_of(col("o")).fill_null(""), value=text_of(col("o")))
    return side_by_side(rows, "what").with_columns(change=lit("relabelled"))


def remarks(comparison: Comparison) -> DataFrame:
    """A row for each subject and predicate."""
    triples = pl.concat(
        comparison.unexplained.filter(side=side).join(
            version.labels, left_on="o", right_on="s", how="left"
        )
        for side, version in (("old", comparison.old), ("new", comparison.new))
    )
    text, mark = text_of(col("o")), mark_of(col("o"))
    is_foreign = mark.str.starts_with("@") & (mark != "@en")
    brief = pl.when(is_foreign).then("o").otherwise(pl.coalesce("label", text, iri_of(col("o"))))
    # The brief form would hide a change of language or datatype, or of an IRI for its namesake.
    row = ("s", "p")
    hides = (
        (col("brief").n_unique().over(row) < pl.len().over(row))
        | (mark.n_unique().over(row) > 1)
        | (col("brief").str.strip_chars() == "")
    )
    value = pl.when(hides).then(in_full(col("o"))).otherwise("brief")
    is_described = col("o").str.contains(r"^[\[(]")
    triples = triples.with_columns(brief=brief).with_columns(
        value=pl.when(is_described).then(_with_prefixes(col("o"))).otherwise(value)
    )
    names = _predicate_names(comparison)
    return side_by_side(triples, "p").join(names, on="p").with_columns(change=lit("annotated"))


def _with_prefixes(text: pl.Expr) -> pl.Expr:
    for prefix, namespace in VOCABULARIES.items():
        text = text.str.replace_all(f"<{namespace}(\\w+)>", f"{prefix}:${{1}}")
    return text


def _predicate_names(comparison: Comparison) -> DataFrame:
    """`what` each `p` is called: its last part, unless it is an unknown one that shares that."""
    predicates = DataFrame({"p": [*comparison.old.predicates | comparison.new.predicates]})
    name = name_of(col("p"))
    is_known = col("p").str.contains_any(list(VOCABULARIES.values()))
    named = predicates.with_columns(
        what=pl.when(is_known | name.is_unique()).then(name).otherwise(iri_of(col("p")))
    )
    return pl.concat([named, DataFrame({"p": UNNAMED, "what": "blank node"})])
