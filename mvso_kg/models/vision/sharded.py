"""SigLIP on a cluster. Its workers must see the photos under the same paths."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import ModelError
from mvso_kg.base.workers import Workers
from mvso_kg.models.vision import batches
from mvso_kg.models.vision.batches import Skipped, encoded
from mvso_kg.models.vision.siglip import siglip

Batch = tuple[list[Path], Floats]


def encoded_on(workers: Workers, files: Iterable[Path], skipped: Skipped) -> Iterator[Batch]:
    """What `encoded` gives for SigLIP."""
    rest = iter(files)
    shards = iter(lambda: list(islice(rest, batches.PHOTOS_A_BATCH)), [])
    for revision, found, left_out in workers.map(_encode, shards):
        if revision != siglip().revision:
            raise ModelError(f"a worker has another revision of {siglip().name}: {revision}")
        skipped.extend(left_out)
        yield from found


def _encode(files: list[Path]) -> tuple[str, list[Batch], Skipped]:
    return siglip().revision, list(encoded(siglip(), files, skipped := Skipped())), skipped
