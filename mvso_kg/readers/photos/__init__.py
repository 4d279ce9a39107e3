"""Photo metadata, streamed: tables, JSON, Flickr's replies, YFCC100M and MVSO's lists of URLs."""

from collections.abc import Iterable, Iterator
from itertools import chain

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.readers.photos.fields import finished
from mvso_kg.readers.photos.records import is_json, json_rows
from mvso_kg.readers.photos.tables import table_rows
from mvso_kg.readers.photos.yfcc import is_yfcc, yfcc_rows
from mvso_kg.readers.streams import Stream, Tally


def read_photos(stream: Stream, tally: Tally, text: bool = True) -> Iterator[pl.DataFrame]:
    """Batches with the columns of `fields.PHOTO`. Without `text`, titles may be left out."""
    blocks = stream.blocks()
    if not (first := next(blocks, None)) or not (stream.stretch or first.text.strip()):
        raise InputError("the file is empty", str(stream))
    blocks = chain([first], blocks)
    if stream.stretch or is_yfcc(first.text):
        batches: Iterator[pl.DataFrame] = (yfcc_rows(block, tally, text) for block in blocks)
    elif is_json(first.text):
        batches = json_rows(stream, blocks, tally)
    else:
        batches = table_rows(stream, blocks, tally)
    for rows in batches:
        photos = finished(rows, stream, tally)
        tally.rows += photos.height
        tally.check()
        yield photos
    tally.check()


def pieces(stream: Stream, size: int) -> Iterable[Stream]:
    """Streams that can be read apart. Only YFCC100M splits: it has no header and no quotes."""
    with stream.open() as file:
        start = file.read(100_000).decode(errors="ignore")
    return stream.stretches(size) if is_yfcc(start.replace("\r", "")) else [stream]
