"""Labelled photos to learn from, split into training and test photos."""

import os
from hashlib import blake2b
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.building.anp_lookup import with_anps
from mvso_kg.methods.flags import attachable
from mvso_kg.readers.labels import read_labels
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import spans

TEST_SHARE = 0.2
NO_LANGUAGE = "und"


def examples(
    graph: Snapshot, labels: Path | None, folder: Path | None, allow_flagged: bool, seed: int
) -> pl.DataFrame:
    """`language`, `label`, `file`, `uploader` and `is_test`: from a table, or else from tags.

    A label that names an ANP becomes its id.
    """
    anps = graph.read("anps")
    allowed = attachable(anps, graph.read("flags"), allow_flagged)["id"].implode()
    if labels:
        rows = read_labels(labels, folder).with_columns(col("language").fill_null(NO_LANGUAGE))
        rows = rows.with_columns(with_anps(rows, anps, key="label"))
    else:
        files = graph.scan("images").select("image", "file", "uploader").drop_nulls("file")
        tags = pl.concat(
            span.of(graph.scan("tags")).join(span.of(files), on="image") for span in spans(graph)
        )
        rows = tags.join(anps, left_on="anp", right_on="id")
        if rows.is_empty():
            raise InputError(
                "no tagged photo of this graph has a file. Add photos with a `file` column, run"
                " `mvso-kg download`, or give --labels"
            )
    rows = rows.filter(col("anp").is_in(allowed).fill_null(True))
    rows = rows.select("language", "file", "uploader", label=pl.coalesce("anp", "label"))
    return split(rows.unique(["language", "label", "file"], keep="first"), seed)


def split(rows: pl.DataFrame, seed: int) -> pl.DataFrame:
    """A fifth of each class is for testing, as nearly as keeping each uploader on one side allows.

    A photo with no uploader goes alone. All languages are split at once, so no bank trains on a
    photo that another is tested on.
    """
    rows = rows.with_columns(group=pl.coalesce(col("uploader").min().over("file"), "file"))
    rarest = col("label").sort_by("class_size", "label").first()
    groups = (
        rows.with_columns(class_size=pl.len().over("label"))
        .group_by("group")
        .agg(rarest, size=pl.len())
    )
    lots = [blake2b(f"{seed} {Path(name).name}".encode()).hexdigest() for name in groups["group"]]
    groups = groups.with_columns(lot=pl.Series(lots, dtype=pl.String)).sort("lot", "group")
    size = col("size").cast(pl.Float64)
    is_test = ((size.cum_sum() - size / 2) / size.sum()).over("label") < TEST_SHARE
    sides = groups.select("group", is_test=is_test)
    return rows.join(sides, on="group").drop("group").sort("language", "label", "file")


def split_name(rows: pl.DataFrame, language: str) -> str:
    """Changes when one of the language's photos changes sides, and not when their folder moves."""
    rows = rows.filter(language=language)
    root = os.path.commonpath(rows["file"].to_list() or [""])
    return digest(rows.select("label", col("file").str.strip_prefix(root), "is_test").write_csv())


def is_split(rows: pl.DataFrame, language: str, name: str) -> bool:
    """Whether a bank was trained on this split. Older banks named it by whole paths."""
    whole = rows.filter(language=language).select("label", "file", "is_test")
    return name in (split_name(rows, language), digest(whole.write_csv()))


def how_split(rows: pl.DataFrame) -> str:
    unknown = rows["uploader"].null_count()
    if unknown == rows.height:
        return "at random, as no uploader is known"
    return "by uploader" + f", and at random for the {unknown:,} with none" * bool(unknown)
