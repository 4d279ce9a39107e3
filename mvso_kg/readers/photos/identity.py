"""Which rows and files are the same photo. Neither a row's place nor a file's folder decides."""

import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.identifiers import percent_encoded
from mvso_kg.readers.streams import Stream
from mvso_kg.readers.text import shown

BY_CONTENT = "photo"
"""How the id of a photo starts when it comes from its file's content."""

_FLICKR_USER = r"^\d+@N\d+$"
_FLICKR_URL = r"^https?://(?:[\w-]+\.)*(?:static)?flickr\.com/(?:\d+/)+(\d+)_"
_ROW_ID = re.compile(r"row-[A-Za-z0-9_%-]+")
_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d+|\d[.,]\d+[eE]\d+")
_SAMPLED_BYTES = 2**16


def short_id(kind: str, text: str) -> str:
    return f"{kind}-{blake2b(os.fsencode(text), digest_size=8).hexdigest()}"


def fingerprint(path: Path) -> str | None:
    """A digest of a file's name, size, start and end, unless it is empty or cannot be read."""
    with suppress(OSError):
        if path.is_file() and (size := path.stat().st_size):
            with path.open("rb") as file:
                start = file.read(_SAMPLED_BYTES)
                file.seek(max(0, size - _SAMPLED_BYTES))
                return f"{path.name} {size} {blake2b(start + file.read()).hexdigest()}"
    return None


def file_id(path: Path) -> str:
    content = fingerprint(path)
    return short_id(BY_CONTENT, content) if content else short_id("file", str(path))


def table_name(stream: Stream) -> str:
    return stream.table or percent_encoded(stream.name.stem)


def unused_name(stream: Stream, taken: Collection[str]) -> str:
    """The file's name, or else that with its folder's, and with a number if need be."""
    name = percent_encoded(stream.name.stem)
    longer, number = f"{percent_encoded(stream.name.parent.name)}_{name}", 1
    while name in taken:
        name = longer if number == 1 else f"{longer}_{number}"
        number += 1
    return name


def named_apart(streams: Sequence[Stream]) -> list[Stream]:
    """Files of one name are different tables, unless they are copies."""
    names: dict[tuple[str | None, str | None], str] = {}
    taken: set[str] = set()
    found = []
    for stream in streams:
        content = (fingerprint(stream.path), stream.member)
        if content not in names:
            names[content] = unused_name(stream, taken)
            taken.add(names[content])
        found.append(replace(stream, table=names[content]))
    return found


class Contents:
    """Digests of rows that have no id. Equal rows are different photos, so each is numbered."""

    def __init__(self) -> None:
        self._seen = Counter[bytes]()

    def digest(self, uploader: str | None, title: str | None, tags: list[str] | None) -> str:
        content = blake2b(repr((uploader, title, tags or [])).encode(), digest_size=10).digest()
        self._seen[content] += 1
        return f"{content.hex()}_{self._seen[content]}"


class Identities:
    """Gives ids to the batches of one file."""

    def __init__(self, stream: Stream) -> None:
        self._file, self._table, self._contents = str(stream), table_name(stream), Contents()

    def of(self, rows: pl.DataFrame) -> pl.DataFrame:
        """With the `id` in a graph, and `local_id`."""
        # A column of numbers with a gap comes back from pandas as floats.
        rows = rows.with_columns(col("id").str.replace(r"^(\d+)\.0$", "$1"))
        is_flickr = col("uploader").str.contains(_FLICKR_USER) & col("id").str.contains("^[0-9]+$")
        number = pl.coalesce(pl.when(is_flickr).then("id"), col("url").str.extract(_FLICKR_URL))
        ids = rows.select("flickr-" + number).to_series()
        local_ids = pl.repeat(None, rows.height, dtype=pl.String, eager=True)
        if ids.has_nulls():
            # One address for photos that the table tells apart is a stand-in, or an album's.
            is_own = col("id").drop_nulls().n_unique().over("url", "language", "key") <= 1
            rest = rows.filter(ids.is_null()).with_columns(pl.when(is_own).then("url"))
            columns = ("id", "file", "url", "collection", "uploader", "title", "tags", "line")
            found = [self._identify(*row) for row in rest.select(columns).rows()]
            places = ids.is_null().arg_true()
            ids = ids.scatter(places, [id for id, _ in found])
            local_ids = local_ids.scatter(
                places, pl.Series([local for _, local in found], dtype=pl.String)
            )
            self._refuse_clashes(rows.with_columns(image=ids))
        return rows.with_columns(id=ids, local_id=local_ids)

    def _identify(
        self,
        id: str | None,
        file: str | None,
        url: str | None,
        collection: str | None,
        uploader: str | None,
        title: str | None,
        tags: list[str] | None,
        line: int,
    ) -> tuple[str, str | None]:
        if file and (Path(file).suffix or os.path.isfile(file)):  # noqa: PTH113 (never raises)
            return file_id(Path(file)), None
        if url:
            return short_id("url", url), None
        if id and _ROW_ID.fullmatch(id):
            return id, None
        if id and _ROUNDED.fullmatch(id):
            raise InputError(
                f"the id {shown(id)} has lost digits in a spreadsheet. Take the ids from the"
                " original file again, and import their column as text",
                self._file,
                line,
            )
        local = percent_encoded(id) if id else self._contents.digest(uploader, title, tags)
        if title and not id:
            return f"row-{local}", None
        if collection:
            return f"row-{percent_encoded(collection)}-{local}", None
        return f"row-{self._table}-{local}", local

    def _refuse_clashes(self, rows: pl.DataFrame) -> None:
        rows = rows.filter(col("image").str.starts_with("row-"), col("image").is_duplicated())
        for name in ("uploader", "title"):
            stated = rows.drop_nulls(name).with_columns(first=col("line").first().over("image"))
            clashes = stated.filter(col(name) != col(name).first().over("image"))
            if clashes.height:
                id, first, line = clashes.select("id", "first", "line").row(0)
                raise InputError(
                    f"the id {shown(id)} is also on line {first}, with another {name}. Keep one"
                    " row, or tell the photos apart by their ids or by a column named collection",
                    self._file,
                    line,
                )
