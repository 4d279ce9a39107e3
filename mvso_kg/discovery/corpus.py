"""A corpus as shards of photos, each photo once, and the word pairs that they mention."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.discovery.settings import Settings
from mvso_kg.discovery.spelling import adjacent_words, prose, tag_forms
from mvso_kg.readers.photos import pieces, read_photos
from mvso_kg.readers.photos.identity import named_apart
from mvso_kg.readers.streams import Stream, Tally, streams

SHARD_BYTES = 64 * 2**20
ANY = ""
"""The `scope` of a photo that may be in any language."""
Ids = NDArray[np.uint64]


@dataclass(frozen=True)
class Shard:
    streams: tuple[Stream, ...]
    repeats: Ids = field(default_factory=lambda: np.empty(0, np.uint64))
    """The photos that an earlier shard has."""


def shards_of(paths: Sequence[Path]) -> Iterator[Shard]:
    """Large files are cut where they can be, and small ones are gathered."""
    waiting: list[Stream] = []
    size = 0
    for stream in named_apart(streams([path.absolute() for path in paths])):
        for piece in pieces(stream, SHARD_BYTES):
            waiting.append(piece)
            size += piece.stretch[1] if piece.stretch else piece.path.stat().st_size
            if size >= SHARD_BYTES:
                yield Shard(tuple(waiting))
                waiting, size = [], 0
    if waiting:
        yield Shard(tuple(waiting))


class Seen:
    """Hashes of photo ids, sorted, at eight bytes a photo."""

    def __init__(self, ids: Ids) -> None:
        self.ids = ids

    def add(self, ids: Ids) -> NDArray[np.bool_]:
        """Which of these distinct ids are new."""
        is_new = np.ones(len(ids), bool)
        if len(self.ids):
            places = np.minimum(np.searchsorted(self.ids, ids), len(self.ids) - 1)
            is_new = self.ids[places] != ids
        self.ids = np.sort(np.concatenate([self.ids, np.sort(ids[is_new])]), kind="stable")
        return is_new


def photos_of(
    shard: Shard, settings: Settings, text: bool, seen: Seen, tallies: list[Tally]
) -> Iterator[pl.DataFrame]:
    """Batches, with a `row` for each photo. `seen` and `tallies` are added to."""
    for stream in shard.streams:
        tallies.append(tally := Tally(str(stream)))
        lacking = {} if stream.stretch else _needed_columns(settings)
        for photos in read_photos(stream, tally, text):
            lacking = {name: other for name, other in lacking.items() if not photos[name].count()}
            photos = _each_once(photos)
            is_new = seen.add(photos["id"].hash().to_numpy())
            stated = col("language")  # en-US is English, unless it is asked for by itself
            broad = pl.when(stated.is_in(settings.languages)).then(stated)
            photos = photos.with_columns(broad.otherwise(stated.str.replace("-.*", "")))
            yield photos.filter(is_new).with_row_index("row")
        for name, other in lacking.items() if tally.rows else ():
            raise InputError(f"no photo has {name}. Add such a column, or {other}", tally.file)


def _each_once(photos: pl.DataFrame) -> pl.DataFrame:
    """A photo that has several rows has the tags of them all."""
    if photos["id"].n_unique() == photos.height:
        return photos
    tags = col("tags").explode().drop_nulls().unique(maintain_order=True)
    return photos.group_by("id", maintain_order=True).agg(pl.exclude("tags").first(), tags)


def _needed_columns(settings: Settings) -> dict[str, str]:
    """Each with what to do without it."""
    tags = {} if settings.text else {"tags": "use titles with --text"}
    return tags | ({"uploader": "give --min-uploaders 1"} if settings.min_uploaders > 1 else {})


def mentions(
    photos: pl.DataFrame, settings: Settings, keywords: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`row`, `scope`, `form`, `spelling` and `is_tag`, once for each photo; and each row's scopes.

    A scope is a language that the photo counts for, or `ANY`.
    """
    found = photos.select("row", tag="tags", is_tag=True).explode("tag").drop_nulls()
    if settings.text:
        written = adjacent_words(prose(photos)).with_columns(is_tag=False)
        found = pl.concat([found, written])
    found = found.join(tag_forms(found["tag"]), on="tag", maintain_order="left").drop("tag")
    found = found.filter(pl.struct("row", "spelling").is_first_distinct())
    scopes = _scopes(photos, found, settings, keywords)
    return found.join(scopes, on="row"), scopes


def _scopes(
    photos: pl.DataFrame, found: pl.DataFrame, settings: Settings, keywords: pl.DataFrame
) -> pl.DataFrame:
    stated = photos.select("row", scope=col("language").fill_null(ANY))
    if not settings.select:
        return stated
    spelt = found.select("row", "spelling")
    if settings.text:
        words = prose(photos).str.extract_all(r"\w+").to_frame("tag").with_row_index("row")
        words = words.explode("tag").drop_nulls()
        spelt = pl.concat([spelt, words.join(tag_forms(words["tag"]), on="tag")[spelt.columns]])
    return (
        spelt.join(keywords, on="spelling")
        .join(stated, on="row")
        .filter((col("scope") == ANY) | (col("scope") == col("language")))
        .select("row", scope="language")
        .unique()
    )
