"""Photo metadata, streamed: tables, JSON, Flickr's replies, YFCC100M and MVSO's lists of URLs."""

from collections.abc import Iterator
from itertools import chain

import polars as pl

from mvso_kg.errors import InputError
from mvso_kg.readers.photos.fields import finished
from mvso_kg.readers.photos.records import is_json, json_rows
from mvso_kg.readers.photos.tables import table_rows
from mvso_kg.readers.photos.yfcc import is_yfcc, yfcc_rows
from mvso_kg.readers.streams import Stream, Tally


def read_photos(stream: Stream, tally: Tally, text: bool = True) -> Iterator[pl.DataFrame]:
    """Batches with the columns of `fields.PHOTO`. Without `text`, titles may be left out."""
    blocks = stream.blocks()
    if not (first := next(blocks, None)) or not first.text.strip():
        raise InputError("the file is empty", str(stream))
    blocks = chain([first], blocks)
    if is_json(first.text):
        batches = json_rows(stream, blocks, tally)
    elif is_yfcc(first.text):
        batches = (yfcc_rows(block, tally, text) for block in blocks)
    else:
        batches = table_rows(stream, blocks, tally)
    for rows in batches:
        photos = finished(rows, stream, tally)
        tally.rows += photos.height
        tally.check()
        yield photos
    tally.check()
