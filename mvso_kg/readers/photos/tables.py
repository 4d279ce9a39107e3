"""Photos as a table with a header, or as MVSO's list of an ANP and a URL a row."""

import re
from collections.abc import Iterator
from itertools import chain

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import find_language
from mvso_kg.readers.header import Shape, find_shape
from mvso_kg.readers.photos.fields import COLUMNS
from mvso_kg.readers.photos.tags import STATED_TAGS, TagSplitter
from mvso_kg.readers.rows import Row, split_rows, take_separator_line
from mvso_kg.readers.streams import Block, Stream, Tally
from mvso_kg.readers.text import MAX_LINE_LENGTH, Text

_LISTED = re.compile(r'^"?[^,;\t\n]+"?([,;\t]) *"?https?://[^,;\t\n]+$', re.MULTILINE)
_NEEDED = ("tags", "title", "url", "file")


def table_rows(
    stream: Stream, start: Text, rest: Iterator[Block], tally: Tally
) -> Iterator[pl.DataFrame]:
    head, separators = take_separator_line(start)
    language = find_language(stream.name.stem) if len(stream.name.stem) != 3 else None
    shape = _shape(head, separators, language)
    header = shape.header.cells if shape.header else None
    width = len(header) if header else 2
    splitter = TagSplitter(str(stream))
    if head.sheet is None:
        batches = _rows(chain([Block(1, head.content)], rest), shape.separator, tally)
    else:
        batches = iter([list(split_rows(head, shape.separator))])
    for batch in batches:
        lines, body = [], []
        for line, cells in batch:
            if line < shape.first_line or cells == header:
                continue
            if len(cells) > width:
                tally.skip(line, f"has {len(cells)} cells, and the table {width} columns")
            elif len(cells) == 1 and shape.positions.get("id") == 0:  # a note under the table
                tally.skip(line, "has nothing but its first cell")
            else:
                lines.append(line)
                body.append(cells + [""] * (width - len(cells)))
        columns = list(zip(*body, strict=True)) or [()] * width
        rows = pl.DataFrame(
            [pl.Series(name, columns[at], pl.String) for name, at in shape.positions.items()]
        ).with_columns(line=pl.Series(lines, dtype=pl.Int64))
        rows = rows.with_columns(tags=splitter.split(rows, "tags"))
        if "key" in rows and "language" not in rows:
            rows = rows.with_columns(language=pl.lit(language, pl.String))
        yield rows


def _shape(head: Text, separators: tuple[str, ...], language: str | None) -> Shape:
    shape = find_shape(head, separators, COLUMNS, header_optional=False)
    start = head.content[:10_000]
    if (
        language
        and not shape.positions.keys() & {"tags", "id", "title"}
        and (row := _LISTED.search(start))
    ):
        return Shape(row[1], {"key": 0, "url": 1}, None, start.count("\n", 0, row.start()) + 1)
    if not shape.header or not shape.positions.keys() & {*_NEEDED, *STATED_TAGS}:
        raise InputError(
            f"no header was found that names one of the columns {', '.join(_NEEDED)}", head.file, 1
        )
    return shape


def _rows(blocks: Iterator[Block], separator: str, tally: Tally) -> Iterator[list[Row]]:
    """A row whose quoted cell runs past its block's end is read with the next block."""
    start, carried, broken = 1, "", list[tuple[int, int]]()
    for text in chain((block.text for block in blocks), [""]):
        content, carried = carried + text, ""
        broken.clear()
        found = split_rows(Text(tally.file, content), separator, lambda *span: broken.append(span))
        rows = [Row(start + row.line - 1, row.cells) for row in found]
        if text and broken and broken[-1][1] == content.count("\n"):
            rest = content.split("\n", broken[-1][0] - 1)[-1]
            if len(rest) < 2 * MAX_LINE_LENGTH:
                carried = rest
                broken.pop()
        for first, last in broken:
            tally.skip(start + first - 1, "has a stray quotation mark", last - first + 1)
        start += content.count("\n") - carried.count("\n")
        yield rows
