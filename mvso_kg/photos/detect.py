"""Stores what the models see: detections, impressions and faces."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, replace
from functools import partial
from itertools import islice
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.base.workers import cluster
from mvso_kg.building.photo_identity import known_files
from mvso_kg.building.photo_metadata import store_images
from mvso_kg.building.photo_results import merge_results
from mvso_kg.models.vision import faces
from mvso_kg.models.vision.batches import Skipped, each_photo, encoded
from mvso_kg.models.vision.photos import BadPhoto, photo_files, printable
from mvso_kg.models.vision.sharded import encoded_on
from mvso_kg.models.vision.siglip import siglip
from mvso_kg.photos.detectors import DetectSettings, Trained, ZeroShot, candidates
from mvso_kg.readers.photos.identity import file_id
from mvso_kg.store.runs import forget_unused_runs, record_run
from mvso_kg.store.schema import TABLES
from mvso_kg.store.spans import Spill, spans
from mvso_kg.store.transaction import Transaction, writing

_FILES_A_LOOK_UP = 20_000


class _Pass:
    """One pass over photos. A file that is new to the graph becomes a photo if it can be read."""

    def __init__(
        self, graph: Transaction, paths: Sequence[Path], scratch: Path, tables: Sequence[str]
    ) -> None:
        self.graph, self.paths, self.skipped = graph, paths, Skipped()
        self.seen = Spill(scratch, "seen")
        self.results = {name: Spill(scratch, name) for name in tables}
        for name, spill in self.results.items():
            spill.add(TABLES[name].empty())

    def chunks(self) -> Iterator[pl.DataFrame]:
        """`image`, `file`, and a `title` for those that are new."""
        stored = self.graph.before.scan("images").select("image", "file").drop_nulls()
        if not self.paths:
            for span in spans(self.graph.before):
                yield span.of(stored).with_columns(title=pl.lit(None, pl.String))
            return
        files = (file.resolve() for file in photo_files(self.paths))
        while chunk := list(dict.fromkeys(islice(files, _FILES_A_LOOK_UP))):
            for file in (file for file in chunk if printable(file) != str(file)):
                self.skipped.add(Path(printable(file)), BadPhoto("its name is not UTF-8"))
            rows = [
                (file_id(file), str(file), file.stem)
                for file in chunk
                if printable(file) == str(file)
            ]
            new = pl.DataFrame(
                rows, dict.fromkeys(("image", "file", "title"), pl.String), orient="row"
            )
            known = known_files(self.graph.before, new)
            yield pl.concat([known, new.join(known, on="file", how="anti")], how="diagonal").unique(
                "image", keep="first", maintain_order=True
            )

    def saw(self, chunk: pl.DataFrame, files: list[Path]) -> pl.DataFrame:
        """The `image` of each `row` of these files."""
        rows = pl.DataFrame({"file": list(map(str, files))}).with_columns(
            row=pl.int_range(pl.len())
        )
        self.seen.add((rows := rows.join(chunk, on="file")).drop("row"))
        return rows.select("row", "image")

    def add(self, name: str, rows: pl.DataFrame) -> None:
        self.results[name].add(TABLES[name].conform(rows))

    def finish(self, progress: Progress, anps: pl.Series | None = None) -> None:
        if not self.seen.rows:
            cause = (
                "; ".join(self.skipped.notes()[:3])
                or "Name a folder, or add photos that have a `file`"
            )
            raise InputError(f"no photo could be read. {cause}")
        if self.paths:
            store_images(
                self.graph, map(self.seen.read, spans(self.graph.before, [self.seen])), progress
            )
        merge_results(self.graph, self.seen, self.results, anps)
        forget_unused_runs(self.graph)


@contextmanager
def _passing(
    folder: Path, paths: Sequence[Path], progress: Progress, *tables: str
) -> Iterator[_Pass]:
    with writing(folder, progress) as graph, graph.scratch() as scratch:
        yield _Pass(graph, paths, Path(scratch), tables)


def detect(
    folder: Path,
    paths: Sequence[Path],
    languages: Collection[str],
    bank: Path | None,
    settings: DetectSettings,
    address: str | None,
    progress: Progress,
) -> Outcome:
    """It replaces these photos' earlier detections, in these languages only."""
    tables = ("detections",) if bank else ("detections", "impressions", "features")
    if bank and address:
        raise InputError("a cluster runs SigLIP only. Leave out --bank or --cluster")
    with (
        cluster(address, progress) if address else nullcontext() as workers,
        _passing(folder, paths, progress, *tables) as work,
    ):
        graph = work.graph
        anps = candidates(graph.before, languages or ["all"], settings.allow_flagged)
        trained = Trained(bank, anps) if bank else None
        if trained:
            codes = [one.language for one, _ in trained.banks]
            model = [
                " ".join(sorted({one.model for one, _ in trained.banks})),
                digest(*(one.identity for one, _ in trained.banks)),
            ]
        else:
            codes, model = (
                anps["language"].unique(maintain_order=True).to_list(),
                [siglip().name, siglip().revision],
            )
        chosen = asdict(settings) | {"languages": codes}
        run = pl.lit(
            record_run(
                graph,
                "detect",
                "trained" if bank else "zero-shot",
                digest(*anps["id"]),
                chosen,
                *model,
            )
        )
        encoder, zero_shot = trained.banks[0][0].encoder if trained else siglip(), None
        encode = partial(encoded_on, workers) if workers else partial(encoded, encoder)
        for chunk in work.chunks():
            photos = map(Path, chunk["file"].unique(maintain_order=True))
            for files, vectors in encode(photos, work.skipped):
                images = work.saw(chunk, files).with_columns(run=run)
                progress("Detecting", work.seen.rows, 0)
                if trained:
                    work.add("detections", trained.concepts(files, settings).join(images, on="row"))
                    continue
                zero_shot = zero_shot or ZeroShot(graph.before, anps, progress)
                work.add("detections", zero_shot.concepts(vectors, settings).join(images, on="row"))
                packed = pl.Series([vector.astype("<f2").tobytes() for vector in vectors])
                seen = zero_shot.affect(vectors).with_columns(
                    features=packed, row=pl.int_range(pl.len())
                )
                for name in ("impressions", "features"):
                    work.add(name, seen.join(images, on="row"))
        everything = pl.concat(
            [graph["anps"]["id", "language"], graph["retired"]["id", "language"]]
        )
        work.finish(progress, everything.filter(col("language").is_in(codes))["id"])
    outcome = _outcome(work, "detections")
    hint = f"No ANP scored {settings.min_score} or more. --min-score 0 keeps the nearest."
    return (
        outcome if outcome.counts["detections"] else replace(outcome, notes=(*outcome.notes, hint))
    )


def detect_faces(folder: Path, paths: Sequence[Path], progress: Progress) -> Outcome:
    with _passing(folder, paths, progress, "faces", "face_counts") as work:
        run = record_run(
            work.graph, "faces", "cascade", "photos", None, faces.DETECTOR, faces.VERSION
        )
        for chunk in work.chunks():
            results = each_photo(
                faces.find_faces, map(Path, chunk["file"].unique(maintain_order=True)), work.skipped
            )
            while batch := dict(islice(results, 64)):
                images = work.saw(chunk, list(batch))
                progress("Finding faces", work.seen.rows, 0)
                found = list(batch.values())
                boxes = [
                    (image, n, *face)
                    for row, image in images.rows()
                    for n, face in enumerate(found[row], 1)
                ]
                work.add("faces", pl.DataFrame(boxes, TABLES["faces"].columns, orient="row"))
                counts = pl.Series([len(found[row]) for row in images["row"]])
                work.add("face_counts", images.with_columns(faces=counts, run=pl.lit(run)))
        work.finish(progress)
    return _outcome(work, "faces")


def _outcome(work: _Pass, name: str) -> Outcome:
    counts = {
        name: work.results[name].rows,
        "photos": work.seen.rows,
        "skipped": work.skipped.count,
    }
    return Outcome(
        f"Stored {counts[name]:,} {name} for {work.seen.rows:,} photos.",
        counts,
        tuple(work.skipped.notes()),
    )
