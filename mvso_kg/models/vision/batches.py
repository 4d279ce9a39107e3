"""Runs a model over files, reading ahead of it, in memory that does not grow with their number."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import numpy as np

from mvso_kg.base.arrays import Floats
from mvso_kg.base.workers import threads
from mvso_kg.models.text.cache import VectorCache, content_key, rounded
from mvso_kg.models.vision.photos import BadPhoto, read_photo

if TYPE_CHECKING:
    import torch

PHOTOS_A_BATCH = 256
CACHE_VERSION = 2  # Raise it when the same model and photo come to give another vector.
_SKIPS_NAMED = 100
Result = TypeVar("Result")


class PhotoModel(Protocol):
    @property
    def identity(self) -> tuple[object, ...]:
        """Whatever its vectors depend on, beside the photo."""

    def photo_vectors(self, pixels: "torch.Tensor") -> Floats: ...


@dataclass
class Skipped:
    """The files that a run went on without."""

    count: int = 0
    named: list[str] = field(default_factory=list)

    def add(self, path: Path, error: BadPhoto) -> None:
        self.count += 1
        if self.count <= _SKIPS_NAMED:
            self.named.append(f"Skipped {path}: {error}")

    def extend(self, other: "Skipped") -> None:
        self.count += other.count
        self.named = [*self.named, *other.named][:_SKIPS_NAMED]

    def notes(self) -> list[str]:
        rest = self.count - len(self.named)
        return [*self.named, *[f"Skipped {rest:,} more files."] * bool(rest)]


def each_photo(
    work: Callable[[bytes], Result], files: Iterable[Path], skipped: Skipped
) -> Iterator[tuple[Path, Result]]:
    """In order, from a few threads that stay a little ahead."""

    def attempt(path: Path) -> tuple[Path, Result | BadPhoto]:
        try:
            return path, work(read_photo(path))
        except BadPhoto as error:
            return path, error

    with threads(ahead=16) as workers:
        for path, result in workers.map(attempt, files):
            if isinstance(result, BadPhoto):
                skipped.add(path, result)
            else:
                yield path, result


def encoded(
    model: PhotoModel, files: Iterable[Path], skipped: Skipped
) -> Iterator[tuple[list[Path], Floats]]:
    """Batches of files with their vectors. While all are cached, the model is not even loaded."""
    cache = VectorCache("photos", CACHE_VERSION, *model.identity)

    def look_up(data: bytes) -> tuple[bytes, Floats | None, Any]:
        if (vector := cache.get(key := content_key(data))) is not None:
            return key, vector, None
        from mvso_kg.models.vision.device import prepared

        return key, None, prepared(data)

    batch: list[tuple[Path, bytes]] = []
    known: dict[bytes, Floats | BadPhoto] = {}
    waiting: dict[bytes, Any] = {}

    def finished() -> Iterator[tuple[list[Path], Floats]]:
        known.update(_run(model, waiting, cache))
        paths, vectors = [], []
        for path, key in batch:
            if isinstance(vector := known[key], BadPhoto):
                skipped.add(path, vector)
            else:
                paths.append(path)
                vectors.append(vector)
        batch.clear()
        known.clear()
        if paths:
            yield paths, np.stack(vectors)

    for path, (key, vector, photo) in each_photo(look_up, files, skipped):
        batch.append((path, key))
        # A copy of this photo may have been encoded since the thread looked.
        if (vector := cache.get(key) if vector is None else vector) is not None:
            known[key] = vector
        else:
            from mvso_kg.models.vision.device import batch_size

            waiting[key] = photo
            if len(waiting) >= batch_size():
                known.update(_run(model, waiting, cache))
        if len(batch) >= PHOTOS_A_BATCH:
            yield from finished()
    yield from finished()


def _run(
    model: PhotoModel, waiting: dict[bytes, Any], cache: VectorCache
) -> dict[bytes, Floats | BadPhoto]:
    if not waiting:
        return {}
    import torch

    from mvso_kg.models.vision.device import on_device

    photos = dict(zip(waiting, on_device(list(waiting.values())), strict=True))
    waiting.clear()
    good = {key: photo for key, photo in photos.items() if not isinstance(photo, BadPhoto)}
    rows = rounded(model.photo_vectors(torch.stack(list(good.values())))) if good else ()
    cache.put(vectors := dict(zip(good, rows, strict=True)))
    return {key: error for key, error in photos.items() if isinstance(error, BadPhoto)} | vectors
