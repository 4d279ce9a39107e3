"""Photo metadata, streamed: tables, JSON, Flickr's replies, YFCC100M and MVSO's lists of URLs."""

from collections.abc import Iterable, Iterator
from itertools import chain

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.readers.photos.fields import PHOTO, finished
from mvso_kg.readers.photos.identity import Identities
from mvso_kg.readers.photos.records import is_json, json_rows
from mvso_kg.readers.photos.tables import table_rows
from mvso_kg.readers.photos.yfcc import is_yfcc, yfcc_rows
from mvso_kg.readers.streams import Stream, Tally
from mvso_kg.readers.text import Text
from mvso_kg.readers.workbook import is_workbook


def read_photos(stream: Stream, tally: Tally, text: bool = True) -> Iterator[pl.DataFrame]:
    """Batches with the columns of `fields.PHOTO`. Without `text`, titles may be left out."""
    identities = Identities(stream)
    for rows in _batches(stream, tally, text):
        photos = identities.of(finished(rows, stream, tally)).select(*PHOTO)
        tally.rows += photos.height
        tally.check()
        yield photos
    tally.check()


def _batches(stream: Stream, tally: Tally, text: bool) -> Iterator[pl.DataFrame]:
    if is_workbook(stream.name):
        return table_rows(stream, stream.whole(), iter(()), tally)
    rest = stream.blocks()
    if not (first := next(rest, None)) or not (stream.stretch or first.text.strip()):
        raise InputError("the file is empty", str(stream))
    if stream.stretch or is_yfcc(first.text):
        return (yfcc_rows(block, tally, text) for block in chain([first], rest))
    if is_json(first.text):
        return json_rows(stream, chain([first], rest), tally)
    return table_rows(stream, Text(str(stream), first.text), rest, tally)


def pieces(stream: Stream, size: int) -> Iterable[Stream]:
    """Streams that can be read apart. Only YFCC100M splits: it has no header and no quotes."""
    with stream.open() as file:
        start = file.read(100_000).decode(errors="ignore")
    return stream.stretches(size) if is_yfcc(start.replace("\r", "")) else [stream]
