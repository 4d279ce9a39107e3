"""Links and senses in the Simple Standard for Sharing Ontological Mappings."""

import json
import re
from typing import BinaryIO

import polars as pl
from polars import col

from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.mapping.outside import PREFIXES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.views import display_labels, links

NO_LICENCE = "https://w3id.org/sssom/license/unspecified"
TOOL = "mvso-kg"
MANUAL = "semapv:ManualMappingCuration"
IN_ENGLISH = "In English: "
_JUSTIFICATIONS = {
    "curator": MANUAL,
    "curator-close": MANUAL,
    "senses": "semapv:CompositeMatching",
    "translation": "semapv:LexicalMatching",
    "embedding": "semapv:SemanticSimilarityThresholdMatching",
}
_LOCAL_NAME = r"[A-Za-z0-9_.,%()-]+"
"""Tools refuse a CURIE with other letters, so those go into its namespace."""
_SCORED_BY_THE_ENCODER = ["senses", "embedding"]


def write_sssom(projection: Projection, file: BinaryIO, **metadata: str) -> None:
    """Linked pairs, then outside and rejected links, then the ILI and Wikidata ids of senses.

    `metadata` adds to the header, or replaces what it says.
    """
    curies = {name: projection.prefixes[name] for name in ("concept", "sense", "ili", "wd", "skos")}
    curies["semapv"] = "https://w3id.org/semapv/vocab/"
    outside = projection.scan("outside_links").collect()
    names = [_curie(iri, curies) for iri in outside["iri"]]
    outside = outside.with_columns(object_id=pl.Series(names, dtype=pl.String))
    header = {"mapping_set_id": f"{projection.graph.base_iri}mappings", "license": NO_LICENCE}
    lines = [
        "curie_map:",
        *(f"  {name}: {json.dumps(iri, ensure_ascii=False)}" for name, iri in curies.items()),
    ]
    lines += [
        f"{key}: {json.dumps(value, ensure_ascii=False)}"
        for key, value in (header | metadata).items()
    ]
    file.write("".join(f"# {line}\n" for line in lines).encode())

    parts = [_links(projection), _decisions(projection, outside.lazy()), _senses(projection)]
    rows = pl.concat(parts, how="diagonal").collect()
    unused = [name for name in ("author_label", "predicate_modifier") if not rows[name].count()]
    file.write(spreadsheet_safe(rows.drop(unused)).write_csv(separator="\t").encode())


def _curie(iri: str, curies: dict[str, str]) -> str:
    """SSSOM allows no whole IRI, so a namespace that `curies` lacks is added to it."""
    for name, namespace in (curies | PREFIXES).items():
        if re.fullmatch(re.escape(namespace) + _LOCAL_NAME, iri):
            curies[name] = namespace
            return f"{name}:{iri.removeprefix(namespace)}"
    namespace = re.sub(f"{_LOCAL_NAME}$", "", iri)
    name = f"ns{1 + sum(name.startswith('ns') for name in curies)}"
    curies[name] = namespace
    return f"{name}:{iri.removeprefix(namespace)}"


def _credits(projection: Projection) -> pl.LazyFrame:
    """The `author` and `reason` of the last edit that linked each `anp` and `other`."""
    edits = projection.scan("edits").filter(col("action").is_in(["vouch", "link"]))
    pairs = edits.drop_nulls("target").select(
        "author",
        "reason",
        anp=pl.min_horizontal("subject", "target"),
        other=pl.max_horizontal("subject", "target"),
    )
    return pairs.unique(["anp", "other"], keep="last")


def _decisions(projection: Projection, outside: pl.LazyFrame) -> pl.LazyFrame:
    """A rejected link is a close match with the modifier Not."""
    tables = map(projection.scan, ("anps", "memberships", "clusters", "labels"))
    sources = (projection.scan("anps"), display_labels(*tables))
    labels = pl.concat(rows.select("id", "label") for rows in sources)
    rejected = projection.scan("rejections").with_columns(
        subject="anp", object_id="concept:" + col("other"), action=pl.lit("reject")
    )
    return (
        pl.concat([outside, rejected], how="diagonal")
        .join(labels.select(subject="id", subject_label="label"), on="subject", how="left")
        .join(labels.select(other="id", object_label="label"), on="other", how="left")
        .sort("subject", "object_id")
        .select(
            "subject_label",
            "object_id",
            "object_label",
            subject_id="concept:" + col("subject"),
            predicate_id=pl.when(action="vouch")
            .then(pl.lit("skos:exactMatch"))
            .otherwise(pl.lit("skos:closeMatch")),
            predicate_modifier=pl.when(action="reject").then(pl.lit("Not")),
            mapping_justification=pl.lit(MANUAL),
            author_label="author",
            comment="reason",
        )
    )


def _links(projection: Projection) -> pl.LazyFrame:
    english = projection.scan("english").select("english", id="anp")
    anps = projection.scan("anps").join(english, on="id", how="left")
    translations = pl.concat_list("subject_english", "object_english").list.drop_nulls()
    in_english = translations.list.unique(maintain_order=True).list.join("; ")
    return (
        links(projection.scan("matches"))
        .join(anps.select(anp="id", subject_label="label", subject_english="english"), on="anp")
        .join(anps.select(other="id", object_label="label", object_english="english"), on="other")
        .join(_credits(projection), on=["anp", "other"], how="left")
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
            mapping_tool=pl.lit(TOOL),
            similarity_score=pl.when(col("method").is_in(_SCORED_BY_THE_ENCODER)).then("score"),
            confidence="confidence",
            other="origin=" + col("origin"),
            comment=pl.coalesce("reason", pl.when(in_english != "").then(IN_ENGLISH + in_english)),
            author_label="author",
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
