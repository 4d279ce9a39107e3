"""What every format of photo metadata is read into."""

import polars as pl
from polars import col

from mvso_kg.base.languages import find_language
from mvso_kg.readers.cells import NOT_IN_XML
from mvso_kg.readers.placeholders import FORMULA_ERROR, MISSING, NO_VALUE, SUMMARY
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
        "collection": (),
        "tags_by_comma": (),
        "tags_by_space": (),
    }.items()
)
TEXTS = [column.name for column in COLUMNS]
PHOTO = (
    *("id", "uploader", "title", "description", "tags", "url", "file", "license", "language"),
    *("key", "local_id", "line"),
)
"""`id` is its id in a graph, `file` an absolute path, and `key` an ANP it is listed under.

`local_id` is the end of `id`, for a photo that is known only within its table.
"""
TAG_SEPARATOR = "\x1f"
"""Between the tags of a row, until `finished` makes them a list."""

_NAMES = ("id", "uploader", "url", "file", "license", "language", "key", "collection")
_ADDRESS = r"\w\.\w|[:/\\]\S*[/\\]"


def without_markup(text: pl.Expr) -> pl.Expr:
    """Descriptions hold HTML and links."""
    return text.str.replace_all(r"<[^<>]*>|&#?\w+;|https?://\S+", " . ")


def finished(rows: pl.DataFrame, stream: Stream, tally: Tally) -> pl.DataFrame:
    """From `line` and any of `TEXTS`, as strings."""
    rows = rows.with_columns(pl.lit(None, pl.String).alias(n) for n in TEXTS if n not in rows)
    plain = col(TEXTS).exclude("tags").str.replace_all(NOT_IN_XML, " ").str.strip_chars()
    tag = pl.element().str.replace_all(NOT_IN_XML, " ").str.strip_chars(" \t\n\xa0\"'[]#")
    rows = rows.with_columns(
        plain.replace("", None),
        col("tags").str.split(TAG_SEPARATOR).list.eval(tag).list.filter(pl.element() != ""),
    )
    rows = _without_placeholders(rows, tally)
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
    return rows


def _without_placeholders(rows: pl.DataFrame, tally: Tally) -> pl.DataFrame:
    """A placeholder that is taken for a name would make one photo, or one uploader, of many."""
    is_summary = pl.any_horizontal(col("id", "url", "file").str.contains(SUMMARY)).fill_null(False)
    for line in rows.filter(is_summary)["line"]:
        tally.skip(line, "is a spreadsheet's summary")
    no_name, no_text = f"{FORMULA_ERROR}|{NO_VALUE}", f"{FORMULA_ERROR}|{MISSING}"
    return (
        rows.filter(~is_summary)
        .with_columns(
            *(pl.when(~col(name).str.contains(no_name)).then(name) for name in _NAMES),
            pl.when(~col("title").str.contains(no_text)).then("title"),
        )
        .with_columns(pl.when(col("url").str.contains(_ADDRESS)).then("url"))
    )
