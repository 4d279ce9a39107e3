"""Photos as JSON: a document or a line each, holding a photo, a list, or a reply from Flickr."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.readers.header import fold_name
from mvso_kg.readers.photos.fields import COLUMNS, TAG_SEPARATOR, TEXTS
from mvso_kg.readers.photos.tags import STATED_TAGS, TagSplitter
from mvso_kg.readers.streams import Block, Stream, Tally
from mvso_kg.readers.text import check_size

_WRAPPER = re.compile(r"\A\s*jsonFlickrApi\((.*)\)\s*\Z", re.DOTALL)
_SCHEMA = dict.fromkeys([*TEXTS, "typed"], pl.String()) | {"line": pl.Int64()}


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(jsonFlickrApi\(|\{\s*["}]|\[\s*[{\]])', text))


def json_rows(stream: Stream, blocks: Iterator[Block], tally: Tally) -> Iterator[pl.DataFrame]:
    splitter = TagSplitter(str(stream))
    for values in _values(stream, blocks, tally):
        photos = []
        for line, value in values:
            for record in _records(value, stream, line):
                if photo := _photo(record):
                    photos.append(photo | {"line": line})
                else:
                    tally.skip(line, "has no tags, title, URL or file")
        rows = pl.DataFrame(photos, _SCHEMA)
        yield rows.with_columns(tags=pl.coalesce("tags", splitter.split(rows, "typed")))


def _values(
    stream: Stream, blocks: Iterator[Block], tally: Tally
) -> Iterator[list[tuple[int, Any]]]:
    for block in blocks:
        lines = block.text.split("\n")
        if block.line == 1 and stream.name.suffix.lower() not in (".jsonl", ".ndjson"):
            try:
                json.loads(next(filter(str.strip, lines)))
            except (ValueError, RecursionError):
                yield [(1, _document(block, blocks, str(stream)))]
                return
        values = []
        for line, text in enumerate(lines, block.line):
            try:
                values += [(line, json.loads(text))] if text.strip() else []
            except (ValueError, RecursionError):
                tally.skip(line, "is not JSON")
        yield values


def _document(first: Block, rest: Iterator[Block], file: str) -> Any:
    text = first.text
    for block in rest:
        check_size(len(text := text + block.text), file)
    try:
        return json.loads(_WRAPPER.sub(r"\1", text))
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", file, error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise InputError("the JSON is nested too deeply, or a number is too long", file) from error


def _records(value: Any, stream: Stream, line: int) -> list[Any]:
    if isinstance(value, dict) and value.get("stat") == "fail":
        raise InputError(
            f"this is an error from Flickr: {value.get('message')!r}", str(stream), line
        )
    for name in ("photos", "photoset", "photo"):
        if isinstance(value, dict) and isinstance(value.get(name), dict | list):
            value = value[name]
    return value if isinstance(value, list) else [value]


@lru_cache(maxsize=256)
def _fields(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Which name gives which column, the least preferred first."""
    folded = {fold_name(name): name for name in names}
    return [
        (column.name, folded[fold_name(alias)])
        for column in COLUMNS
        for alias in reversed((column.name, *column.aliases))
        if fold_name(alias) in folded
    ]


def _photo(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict):
        return {}
    photo = {column: record[name] for column, name in _fields(tuple(record))}
    if not photo.keys() & {"tags", "title", "url", "file", *STATED_TAGS}:
        return {}
    tags = photo.pop("tags", None)
    tags = tags.get("tag") if isinstance(tags, dict) else tags
    if isinstance(tags, list):
        photo["tags"] = TAG_SEPARATOR.join(_text(tag) or "" for tag in tags)
    elif "ispublic" in record:  # a search reply, whose tags are squashed
        photo["tags"] = (_text(tags) or "").replace(" ", TAG_SEPARATOR)
    else:
        photo["typed"] = tags
    if "url" not in photo and record.keys() >= {"server", "id", "secret"}:
        photo["url"] = "https://live.staticflickr.com/{server}/{id}_{secret}_z.jpg".format_map(
            record
        )
    return {name: _text(value) for name, value in photo.items()}


def _text(value: Any) -> str | None:
    if isinstance(value, dict):
        value = next((value[k] for k in ("raw", "_content", "nsid", "name") if k in value), None)
    # JSON can spell half of a character, which UTF-8 cannot.
    return None if value is None else str(value).encode(errors="replace").decode()
