"""What every format of photo metadata is read into."""

import os
import re
from hashlib import blake2b
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.identifiers import percent_encoded
from mvso_kg.base.languages import find_language
from mvso_kg.readers.cells import NOT_IN_XML
from mvso_kg.readers.streams import Stream, Tally
from mvso_kg.readers.table import Column

COLUMNS = tuple(
    Column(name, aliases, required=False)
    for name, aliases in {
        "id": ("photo id", "image id"),
        "uploader": ("owner", "user", "user id", "user nsid", "nsid", "author", "photographer"),
        "title": ("name", "caption"),
        "description": (),
        "tags": ("keywords", "user tags", "tag", "labels"),
        "url": (
            "download url",
            "image url",
            "photo url",
            "url z",
            "url m",
            "url c",
            "url l",
            "url o",
        ),
        "file": ("path", "file name", "file path", "source file", "image", "photo"),
        "license": ("licence", "license url"),
        "language": ("lang",),
        "key": ("anp",),
    }.items()
)
TEXTS = [column.name for column in COLUMNS]
PHOTO = dict.fromkeys(TEXTS, pl.String()) | {"tags": pl.List(pl.String), "line": pl.Int64()}
"""`id` is its id in a graph, `file` an absolute path, and `key` an ANP it is listed under."""
TAG_SEPARATOR = "\x1f"
"""Between the tags of a row, until `finished` makes them a list."""

_FLICKR_USER = r"^\d+@N\d+$"
_FLICKR_URL = r"^https?://(?:[\w-]+\.)*(?:static)?flickr\.com/(?:\d+/)+(\d+)_"
_ROW_ID = re.compile(r"row-[A-Za-z0-9_%-]+")
_LIST_MARKS = "[,;|，、；]"


def short_id(kind: str, text: str) -> str:
    return f"{kind}-{blake2b(os.fsencode(text), digest_size=8).hexdigest()}"


def file_id(path: Path) -> str:
    return short_id("file", str(path))


def without_markup(text: pl.Expr) -> pl.Expr:
    """Descriptions hold HTML and links."""
    return text.str.replace_all(r"<[^<>]*>|&#?\w+;|https?://\S+", " . ")


def separates_with_spaces(cells: pl.Series) -> bool:
    """Flickr's own tags have spaces between them and none inside. People's have commas."""
    spaced = cells.filter(cells.str.contains(" "))
    has_marks = 20 * spaced.str.contains(_LIST_MARKS).sum() > len(spaced)
    is_one_tag = spaced.str.contains(r'^[^ _"#]+( [^ _"#]+){1,2}$').all()
    return not (has_marks or is_one_tag)


def separated(cells: pl.Expr, by_spaces: bool) -> pl.Expr:
    """A cell of tags, with `TAG_SEPARATOR` between them."""
    if by_spaces:
        return cells.str.extract_all(r'"[^"]*"|[^\s,;|]+').list.join(TAG_SEPARATOR)
    return cells.str.replace_all(_LIST_MARKS, TAG_SEPARATOR)


def finished(rows: pl.DataFrame, stream: Stream, tally: Tally) -> pl.DataFrame:
    """From `line` and any of `TEXTS`, as strings."""
    rows = rows.with_columns(pl.lit(None, pl.String).alias(n) for n in TEXTS if n not in rows)
    plain = col(TEXTS).exclude("tags").str.replace_all(NOT_IN_XML, " ").str.strip_chars()
    tag = pl.element().str.replace_all(NOT_IN_XML, " ").str.strip_chars(" \t\n\xa0\"'[]#")
    rows = rows.with_columns(
        plain.replace("", None),
        col("tags").str.split(TAG_SEPARATOR).list.eval(tag).list.filter(pl.element() != ""),
    )
    codes = {name: find_language(name) for name in rows["language"].drop_nulls().unique()}
    is_unknown = col("language").is_in([name for name, code in codes.items() if not code])
    for line in rows.filter(is_unknown)["line"]:
        tally.skip(line, "names no language")
    rows = rows.filter(~is_unknown.fill_null(False)).with_columns(col("language").replace(codes))
    if rows["file"].count():
        folder = stream.path.absolute().parent
        paths = [
            name and str((folder / name.replace("\\", "/")).resolve()) for name in rows["file"]
        ]
        rows = rows.with_columns(file=pl.Series(paths, dtype=pl.String))
    return rows.with_columns(id=_ids(rows, stream)).select(*PHOTO)


def _ids(rows: pl.DataFrame, stream: Stream) -> pl.Series:
    """Flickr's ids are unique everywhere. Any other photo goes by its file, URL or row."""
    is_flickr = col("uploader").str.contains(_FLICKR_USER) & col("id").str.contains(r"^[0-9]+$")
    ids = rows.select(
        "flickr-" + pl.coalesce(pl.when(is_flickr).then("id"), col("url").str.extract(_FLICKR_URL))
    ).to_series()
    table = percent_encoded(stream.name.stem)
    rest = rows.filter(ids.is_null()).select(
        "id", "file", "url", "line", "uploader", "title", "tags"
    )
    others = [
        file_id(Path(file))
        if file
        else short_id("url", url)
        if url
        else (id if _ROW_ID.fullmatch(id) else f"row-{table}-{percent_encoded(id)}")
        if id
        else short_id("row", repr((table, *content)))  # tables in two folders may share a name
        for id, file, url, *content in rest.rows()
    ]
    return ids.scatter(ids.is_null().arg_true(), others) if others else ids
