"""The cross-language links in the Simple Standard for Sharing Ontological Mappings."""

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
    "translation": "semapv:LexicalMatching",
    "embedding": "semapv:SemanticSimilarityThresholdMatching",
}


def write_sssom(projection: Projection, file: BinaryIO, **metadata: str) -> None:
    """A row a linked pair. `metadata` adds to the header, or replaces what it says."""
    curies = {name: projection.prefixes[name] for name in ("concept", "skos")}
    curies["semapv"] = "https://w3id.org/semapv/vocab/"
    header = {"mapping_set_id": f"{projection.graph.base_iri}mappings", "license": NO_LICENCE}
    lines = ["curie_map:", *(f"  {name}: {json.dumps(iri)}" for name, iri in curies.items())]
    lines += [
        f"{key}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in (header | metadata).items()
    ]
    file.write("".join(f"# {line}\n" for line in lines).encode())

    anps = projection.scan("anps")
    rows = (
        links(projection.scan("matches"))
        .join(anps.select(anp="id", subject_label="label"), on="anp")
        .join(anps.select(other="id", object_label="label"), on="other")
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
            similarity_score=pl.when(method="embedding").then("score"),
        )
    )
    file.write(spreadsheet_safe(rows.collect()).write_csv(separator="\t").encode())
