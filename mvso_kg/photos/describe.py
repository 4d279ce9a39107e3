"""What the models see in photos, with nothing stored in the graph."""

from collections.abc import Collection, Sequence
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.base.progress import Progress, Warn
from mvso_kg.models.vision.batches import Skipped, each_photo, encoded
from mvso_kg.models.vision.faces import find_faces
from mvso_kg.models.vision.photos import photo_files, printable
from mvso_kg.models.vision.siglip import siglip
from mvso_kg.photos.detectors import DetectSettings, Trained, ZeroShot, candidates
from mvso_kg.store.snapshot import Snapshot

_EMOTIONS_LISTED = 3


def describe(
    graph: Snapshot,
    paths: Sequence[Path],
    languages: Collection[str],
    bank: Path | None,
    settings: DetectSettings,
    progress: Progress,
    warn: Warn,
) -> pl.DataFrame:
    """A row a photo."""
    files = list(dict.fromkeys(photo_files(paths)))
    anps = candidates(graph, languages, settings.allow_flagged)
    trained = (
        Trained(bank, candidates(graph, languages or ["all"], settings.allow_flagged))
        if bank
        else None
    )
    names = graph.read("anps").select(anp="id", name=pl.format("{}:{}", "language", "key"))
    names = names.join(graph.read("english"), on="anp", how="left")
    model, skipped, frames, done = None, Skipped(), [], 0
    for found, vectors in encoded(siglip(), files, skipped):
        model = model or ZeroShot(graph, anps, progress)
        progress("Describing", done := done + len(found), len(files))
        concepts = (
            trained.concepts(found, settings) if trained else model.concepts(vectors, settings)
        )
        listed = (
            concepts.join(names, on="anp")
            .sort(-col("score"), "anp")
            .group_by("row")
            .agg(concepts="name", english="english", scores="score")
        )
        faces = {file: len(boxes) for file, boxes in each_photo(find_faces, found, Skipped())}
        rows = model.affect(vectors).with_columns(
            row=pl.int_range(pl.len()),
            file=pl.Series(map(printable, found)),
            faces=pl.Series(map(faces.get, found), dtype=pl.Int64),
        )
        frames.append(rows.join(listed, on="row", how="left", maintain_order="left"))
    for note in skipped.notes():
        warn(note)
    if not frames:
        raise InputError("no photo could be read", paths[0] if paths else None)
    strongest = pl.element().arg_sort(descending=True).head(_EMOTIONS_LISTED)
    return pl.concat(frames).select(
        "file",
        "sentiment",
        "emotion",
        col("concepts").fill_null([]),
        col("english").fill_null([]),
        "faces",
        col("scores").fill_null([]),
        emotions=col("lifts").list.eval(strongest.replace_strict(dict(enumerate(EMOTIONS)))),
    )
