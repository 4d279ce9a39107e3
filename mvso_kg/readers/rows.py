"""Delimited text as rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mvso_kg.base.errors import InputError
from mvso_kg.readers.text import Text

# In order of preference. Commas are last because they also occur inside cells.
SEPARATORS = ("\t", ";", "|", ",")

_EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)


class Row(NamedTuple):
    """The line on which a row starts, and its cells up to the last that holds something."""

    line: int
    cells: list[str]


def take_separator_line(text: Text) -> tuple[Text, tuple[str, ...]]:
    """The text with Excel's `sep=` line left blank, and the separators that it may use."""
    if text.sheet is not None:
        return text, ("\t",)
    if match := _EXCEL_SEPARATOR.match(text.content):
        return Text(text.file, text.content[match.end() :]), (match[1],)
    return text, SEPARATORS


def split_rows(
    text: Text, separator: str, skip: Callable[[int, int], None] | None = None
) -> Iterator[Row]:
    """The rows that hold something, without the padding around their cells.

    A row with a broken quote is an error, unless `skip` takes its first and last line.
    """
    if text.sheet is not None:
        yield from (_trimmed(n, row) for n, row in enumerate(text.sheet, 1) if any(row))
        return
    # Files that were joined end to end have a byte-order mark at each seam.
    content = _unpad_quotes(text.content.replace("\n\ufeff", "\n"), separator)
    # Unless it is strict, `csv` drops stray quotes and lets an open one swallow the whole file.
    reader = csv.reader(
        io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=True
    )
    while True:
        line = reader.line_num + 1
        try:
            for padded in reader:
                cells = list(map(str.strip, padded))
                if any(cells):
                    yield _trimmed(line, cells)
                line = reader.line_num + 1
            return
        except csv.Error as error:
            if not skip:
                raise InputError(
                    "a cell opens with a quotation mark and does not end with one. To keep "
                    'quotation marks in a cell, double them and quote the cell: """big"" dog"',
                    text.file,
                    line,
                ) from error
            skip(line, reader.line_num)


def _trimmed(line: int, cells: list[str]) -> Row:
    end = len(cells)
    while not cells[end - 1]:
        end -= 1
    return Row(line, cells[:end])


def _unpad_quotes(content: str, separator: str) -> str:
    """Remove the padding around quoted cells, which a strict `csv` reader refuses."""
    if '"' not in content or separator == " ":
        return content
    padding = "[ \xa0]*+" if separator == "\t" else "[ \xa0\t]*+"
    cell_start = f"(?<![^{re.escape(separator)}\n])"
    return re.sub(f'{cell_start}{padding}("(?:[^"]++|"")*+"){padding}', r"\1", content)
