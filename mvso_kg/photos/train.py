"""Trains a detector bank for each language (2015, section 6.1)."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base import defaults
from mvso_kg.base.arrays import Rows
from mvso_kg.base.cores import cores
from mvso_kg.base.errors import InputError, needs_extra
from mvso_kg.base.files import digest
from mvso_kg.base.languages import language_code
from mvso_kg.base.progress import Progress, Warn
from mvso_kg.models.vision.batches import Skipped, each_photo, encoded
from mvso_kg.models.vision.device import pixels
from mvso_kg.models.vision.fitting import Inputs, Schedule, fit, top_accuracies
from mvso_kg.models.vision.networks import HEAD, Network, load_tensors, save_tensors
from mvso_kg.models.vision.photos import read_photo
from mvso_kg.models.vision.siglip import siglip
from mvso_kg.photos.examples import examples, how_split, split_name
from mvso_kg.store.release import RELEASE
from mvso_kg.store.runs import forget_unused_runs, record_run
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import writing

with needs_extra("vision"):
    import torch

_LEAST_STEPS = 600  # that a head gets, however few its photos


@dataclass(frozen=True)
class TrainSettings:
    model: str = defaults.DETECTOR_MODEL
    pretrained: bool = True
    min_images: int = defaults.MIN_IMAGES
    epochs: int | None = None
    batch: int = defaults.BATCH
    learning_rate: float = defaults.LEARNING_RATE
    allow_flagged: bool = False
    seed: int = defaults.SEED

    def __post_init__(self) -> None:
        if (
            min(self.min_images, self.batch) < 2
            or self.epochs == 0
            or not 0 < self.learning_rate < 10
        ):
            raise InputError(
                "min_images and batch are 2 or more, and epochs and learning_rate above 0"
            )

    def schedule(self, examples: int) -> Schedule:
        for_a_head = max(defaults.HEAD_EPOCHS, _LEAST_STEPS * self.batch // examples)
        usual = for_a_head if self.model == HEAD else defaults.CNN_EPOCHS
        return Schedule(self.epochs or usual, self.batch, self.learning_rate, self.seed)


def train(
    graph: Snapshot,
    folder: Path,
    labels: Path | None,
    photos: Path | None,
    languages: Collection[str],
    settings: TrainSettings,
    progress: Progress,
    warn: Warn,
) -> pl.DataFrame:
    """Write LANGUAGE.safetensors for each language with two classes, and give their accuracies."""
    everything = examples(graph, labels, photos, settings.allow_flagged, settings.seed)
    chosen = everything.filter(
        not languages or col("language").is_in(list(map(language_code, languages)))
    )
    results, skipped = [], Skipped()
    for (code,), rows in _large_classes(chosen, settings).group_by("language", maintain_order=True):
        about = {
            "language": code,
            "model": settings.model,
            "split": split_name(everything, str(code)),
        }
        if result := _train_one(
            rows, folder / f"{code}.safetensors", about, settings, skipped, progress
        ):
            results.append(result)
    for note in skipped.notes():
        warn(note)
    if not results:
        most = chosen["label"].value_counts()["count"].top_k(2).min() or 0
        raise InputError(
            f"no language has two classes with {settings.min_images} readable photos each, on both"
            f" sides of the split. The second largest class has {most!s}. See --min-images"
        )
    table = pl.DataFrame(results)
    if not (graph.folder / RELEASE).exists():
        with writing(graph.folder, progress) as stored:
            run = record_run(
                stored, "train", "bank", digest(table.write_csv()), settings, settings.model
            )
            stored.upsert("banks", table.with_columns(run=pl.lit(run)))
            forget_unused_runs(stored)
    return table


def _large_classes(rows: pl.DataFrame, settings: TrainSettings) -> pl.DataFrame:
    is_usable = (pl.len() >= settings.min_images) & ~col("is_test").all()
    rows = rows.filter(is_usable.over("language", "label"))
    return rows.filter(((col("label").n_unique() > 1) & col("is_test").any()).over("language"))


def _train_one(
    rows: pl.DataFrame,
    path: Path,
    about: dict[str, Any],
    settings: TrainSettings,
    skipped: Skipped,
    progress: Progress,
) -> dict[str, Any] | None:
    about["recipe"] = digest(about, settings, rows.write_csv())
    if path.exists():  # also refuses a file that is not ours
        earlier = load_tensors(path)[1]
        if earlier.get("recipe") == about["recipe"]:
            return dict(earlier["result"])
        raise InputError(
            "this bank was trained otherwise. Remove it, or choose another folder", path
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    rows, inputs = _inputs(rows, settings.model == HEAD, path.parent, skipped, progress)
    if (rows := _large_classes(rows, settings)).is_empty():
        return None
    classes = rows["label"].unique().sort().to_list()
    labels, places = (
        rows["label"].rank("dense").to_numpy().astype(np.intp) - 1,
        rows["place"].to_numpy(),
    )
    test, training = (
        side.arg_true().to_numpy().astype(np.intp) for side in (rows["is_test"], ~rows["is_test"])
    )

    def of_rows(batch: Rows) -> torch.Tensor:
        return inputs(places[batch])

    torch.manual_seed(settings.seed)
    network = Network(settings.model, len(classes), settings.pretrained)
    checkpoint = path.with_suffix(f".{about['recipe']}.checkpoint")
    fit(network, of_rows, labels, training, settings.schedule(len(training)), checkpoint, progress)
    top1, top5 = top_accuracies(network, of_rows, labels, test, settings.batch)
    result = {"language": about["language"], "model": settings.model, "classes": len(classes)}
    result |= {"train": len(training), "test": len(test), "top1": top1, "top5": top5}
    result |= {
        "commonest": np.bincount(labels[test]).max().item() / len(test),
        "split": how_split(rows),
    }
    save_tensors(path, network.state_dict(), about | {"classes": classes, "result": result})
    checkpoint.unlink(missing_ok=True)
    return result


def _inputs(
    rows: pl.DataFrame, is_head: bool, folder: Path, skipped: Skipped, progress: Progress
) -> tuple[pl.DataFrame, Inputs]:
    """The rows whose files can be read, each with its `place` among the inputs."""
    files, readable = list(map(Path, rows["file"].unique().sort())), list[Path]()
    if is_head:
        with TemporaryFile(dir=folder) as scratch:  # millions of vectors outgrow memory
            vectors = np.memmap(scratch, np.float16, "w+", shape=(len(files), 768))
        for found, batch in encoded(siglip(), files, skipped):
            vectors[len(readable) : len(readable) + len(found)] = batch
            readable += found
            progress("Encoding photos", len(readable), len(files))
    else:
        for file, _ in each_photo(pixels, files, skipped):
            readable.append(file)
            progress("Checking photos", len(readable), len(files))

    def inputs(places: Rows) -> torch.Tensor:
        if is_head:
            return torch.from_numpy(np.array(vectors[places]))
        with ThreadPoolExecutor(cores()) as pool:
            return torch.stack(list(pool.map(lambda n: pixels(read_photo(readable[n])), places)))

    places = pl.DataFrame({"file": pl.Series(map(str, readable), dtype=pl.String)}).with_row_index(
        "place"
    )
    return rows.join(places, on="file", maintain_order="left"), inputs
