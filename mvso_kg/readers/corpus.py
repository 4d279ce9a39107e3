"""Text to learn word vectors from: a sentence a line, or any photo metadata."""

from collections.abc import Iterator

import polars as pl
from polars import col

from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.photos.fields import without_markup
from mvso_kg.readers.photos.records import is_json
from mvso_kg.readers.photos.yfcc import is_yfcc
from mvso_kg.readers.streams import Stream, Tally


def read_corpus(stream: Stream, tally: Tally) -> Iterator[pl.DataFrame]:
    """Batches of `text` and `tags`."""
    is_table = stream.name.suffix.lower() in (".csv", ".tsv", ".xlsx")
    start = "" if is_table else next(stream.blocks(), (1, ""))[1]
    if is_table or is_json(start) or is_yfcc(start):
        for photos in read_photos(stream, tally):
            text = pl.concat_str("title", "description", separator=" . ", ignore_nulls=True)
            yield photos.select(without_markup(text).alias("text"), "tags")
        return
    for block in stream.blocks():
        lines = pl.DataFrame({"text": block.text.split("\n")}).filter(col("text") != "")
        tally.rows += lines.height
        yield lines.with_columns(tags=pl.lit(None, pl.List(pl.String)))
