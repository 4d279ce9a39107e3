"""A cell of tags, as people and Flickr separate them."""

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.readers.photos.fields import TAG_SEPARATOR
from mvso_kg.readers.placeholders import FORMULA_ERROR, MISSING
from mvso_kg.readers.text import shown

STATED_TAGS = ("tags_by_comma", "tags_by_space")
"""Columns whose names say what separates their tags."""

_MARKS = ",;|，、；،؛\n"
_SHORT_PHRASE = r'^[^ _"#]+( +[^ _"#]+){1,2}$'
_LONG_PHRASE = rf"[^ {_MARKS}]+( +[^ {_MARKS}]+){{3}}"


class TagSplitter:
    """Splits all of a file's batches alike."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._by_spaces: bool | None = None

    def split(self, rows: pl.DataFrame, name: str) -> pl.Expr:
        """The tags of the column `name` and of `STATED_TAGS`, joined by `TAG_SEPARATOR`."""
        by_comma, by_space = (_cells(rows, stated) for stated in STATED_TAGS)
        cells = _cells(rows, name)
        if self._by_spaces is None and name in rows:
            self._by_spaces = self._separates_with_spaces(rows.select("line", cell=cells))
        tags = _at_marks(cells)
        if self._by_spaces:
            is_list = cells.str.contains(f"[{_MARKS}]") & ~cells.str.contains(_LONG_PHRASE)
            tags = pl.when(is_list).then(tags).otherwise(_at_spaces(cells))
        every = (tags, _at_marks(by_comma), _at_spaces(by_space))
        return pl.concat_str(every, separator=TAG_SEPARATOR, ignore_nulls=True).replace("", None)

    def _separates_with_spaces(self, rows: pl.DataFrame) -> bool | None:
        """Flickr's own tags have spaces between them and none inside. People's have commas."""
        spaced = rows.filter(col("cell").str.contains(" "))
        if spaced.is_empty():
            return None
        if 20 * spaced["cell"].str.contains(f"[{_MARKS}]").sum() > spaced.height:
            return False
        lists = spaced.filter(~col("cell").str.contains(_SHORT_PHRASE))
        if 4 * lists.height > 3 * spaced.height:
            return True
        if 4 * lists.height <= spaced.height or lists.height == 1:
            return False
        line, cell = lists.row(0)
        raise InputError(
            f"{shown(cell)} may be one tag or several. Name the column tags_by_space if spaces"
            " separate tags, or tags_by_comma if they do not",
            self._file,
            line,
        )


def _cells(rows: pl.DataFrame, name: str) -> pl.Expr:
    if name not in rows:
        return pl.lit(None, pl.String)
    return pl.when(~col(name).str.contains(f"{FORMULA_ERROR}|{MISSING}")).then(name)


def _at_marks(cells: pl.Expr) -> pl.Expr:
    return cells.str.replace_all(f"[{_MARKS}]", TAG_SEPARATOR)


def _at_spaces(cells: pl.Expr) -> pl.Expr:
    return cells.str.extract_all(r'"[^"]*"|[^\s,;|]+').list.join(TAG_SEPARATOR)
