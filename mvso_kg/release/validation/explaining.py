"""Turns an engine's results into findings in the shapes' own words, whichever engine it was."""

import polars as pl
from polars import col

from mvso_kg.mapping.rdf.statements import iri_of, term
from mvso_kg.release.validation.report import FINDING
from mvso_kg.release.validation.shapes import FIELD, Shapes

SEVERITY_OF = {term("sh:Warning"): "warning", term("sh:Info"): "info"}


def explained(results: pl.DataFrame, shapes: Shapes) -> pl.DataFrame:
    meanings = shapes.meanings()
    of_queries = meanings.select(query="shape", query_code="code", query_remedy="remedy")
    kind = col("component").str.extract(r"([^#/]+?)(?:ConstraintComponent)?>$")
    named = pl.coalesce("parent", "shape").str.extract(r"^<[^u].*[#/]([^#/]+)>$")
    fallback = pl.concat_str(
        "Fails the " + kind + " constraint", " on " + iri_of(col("path")), ignore_nulls=True
    )
    is_property = col("path").str.contains("^<[^>]*>$")
    return (
        results.with_columns(**_of_a_query(col("said")))
        .join(meanings, on="shape", how="left")
        .join(of_queries, on="query", how="left")
        .with_columns(path=pl.when(is_property).then("path").otherwise("shape_path"))
        .with_columns(
            severity=col("level").replace_strict(SEVERITY_OF, default="error"),
            code=pl.coalesce("query_code", "code", named, kind),
            message=pl.coalesce("query_message", "message", fallback),
            messages=pl.when(col("query_message").is_null()).then("messages"),
            remedy=pl.coalesce("query_remedy", "remedy"),
            constraint=pl.when(kind == "SPARQL").then("query"),
            is_users=col("shape").is_in(list(shapes.users)),
        )
        .select(*FINDING)
    )


def _of_a_query(said: pl.Expr) -> dict[str, pl.Expr]:
    fields = pl.when(said.str.starts_with(FIELD)).then(said).str.splitn(FIELD, 4).struct
    bound, stated = (pl.when(~fields[n].is_in(["", "{?message}"])).then(fields[n]) for n in (2, 3))
    return {"query": fields[1], "query_message": pl.coalesce(bound, stated)}
