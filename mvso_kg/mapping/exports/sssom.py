"""Links and senses in the Simple Standard for Sharing Ontological Mappings."""

import json
from typing import BinaryIO

import polars as pl
from polars import col

from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.views import links

NO_LICENCE = "https://w3id.org/sssom/license/unspecified"
_JUSTIFICATIONS = {
    "curator": "semapv:ManualMappingCuration",
    "curator-close": "semapv:ManualMappingCuration",
    "senses": "semapv:CompositeMatching",
    "translation": "semapv:LexicalMatching",
    "embedding": "semapv:SemanticSimilarityThresholdMatching",
}
_SCORED_BY_THE_ENCODER = ["senses", "embedding"]


def write_sssom(projection: Projection, file: BinaryIO, **metadata: str) -> None:
    """A row a linked pair, then a row for each ILI or Wikidata id of a sense.

    `metadata` adds to the header, or replaces what it says.
    """
    curies = {name: projection.prefixes[name] for name in ("concept", "sense", "ili", "wd", "skos")}
    curies["semapv"] = "https://w3id.org/semapv/vocab/"
    header = {"mapping_set_id": f"{projection.graph.base_iri}mappings", "license": NO_LICENCE}
    lines = ["curie_map:", *(f"  {name}: {json.dumps(iri)}" for name, iri in curies.items())]
    lines += [
        f"{key}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in (header | metadata).items()
    ]
    file.write("".join(f"# {line}\n" for line in lines).encode())

    rows = pl.concat([_links(projection), _senses(projection)], how="diagonal")
    file.write(spreadsheet_safe(rows.collect()).write_csv(separator="\t").encode())


def _links(projection: Projection) -> pl.LazyFrame:
    english = projection.scan("english").select("english", id="anp")
    anps = projection.scan("anps").join(english, on="id", how="left")
    translations = pl.concat_list("subject_english", "object_english").list.drop_nulls()
    in_english = translations.list.unique(maintain_order=True).list.join("; ")
    return (
        links(projection.scan("matches"))
        .join(anps.select(anp="id", subject_label="label", subject_english="english"), on="anp")
        .join(anps.select(other="id", object_label="label", object_english="english"), on="other")
        .sort("anp", "other")
        .select(
            subject_id="concept:" + col("anp"),
            subject_label="subject_label",
            predicate_id=pl.when("exact")
            .then(pl.lit("skos:exactMatch"))
            .otherwise(pl.lit("skos:closeMatch")),
            object_id="concept:" + col("other"),
            object_label="object_label",
            mapping_justification=col("method").replace(_JUSTIFICATIONS),
            mapping_tool=pl.lit("mvso-kg"),
            similarity_score=pl.when(col("method").is_in(_SCORED_BY_THE_ENCODER)).then("score"),
            confidence="confidence",
            other="origin=" + col("origin"),
            comment=pl.when(in_english != "").then("In English: " + in_english),
        )
    )


def _senses(projection: Projection) -> pl.LazyFrame:
    """Ours are coarser than a wordnet's or Wikidata's, so no match is exact."""
    readings = projection.scan("readings")
    used = pl.concat(readings.select(id=f"{part}_sense") for part in ("adjective", "noun"))
    senses = projection.scan("senses").join(used, on="id", how="semi")
    targets = pl.concat(
        senses.select("id", "label", target=f"{prefix}:" + col(column))
        for prefix, column in (("ili", "ili"), ("wd", "wikidata"))
    )
    return (
        targets.drop_nulls("target")
        .sort("id", "target")
        .select(
            subject_id="sense:" + col("id"),
            subject_label="label",
            predicate_id=pl.lit("skos:closeMatch"),
            object_id="target",
            mapping_justification=pl.lit("semapv:UnspecifiedMatching"),
            comment=pl.lit("Model-labelled"),
        )
    )
