"""Recognises the tables and files that a graph has met before, wherever they now lie."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePath

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.identifiers import percent_encoded
from mvso_kg.methods.photo_tags import KEYWORD_SEPARATOR
from mvso_kg.readers.photos.identity import BY_CONTENT, Contents, fingerprint, unused_name
from mvso_kg.readers.streams import Stream
from mvso_kg.store.snapshot import Snapshot

_ID_BY_LINE = r"^row-[0-9a-f]{16}$"
"""Format 1 made the id of a row that had none from its line, which a sorted table changes."""
_CONTENT = ("uploader", "title", "keywords")


@dataclass(frozen=True)
class Place:
    path: str
    from_graph: str
    """Relative to the graph's folder, so it holds when the two move together."""


class PhotoTables:
    """The name of each table of photos. Ids such as 1, 2, 3 are unique within one only."""

    def __init__(self, graph: Snapshot) -> None:
        self._graph = graph
        rows = graph.read("photo_tables").select("name", "path", "from_graph").rows()
        self._places = {name: Place(path, from_graph) for name, path, from_graph in rows}
        self._former_ids = _by_digest(self._photos(col("image").str.contains(_ID_BY_LINE)))

    def rows(self) -> pl.DataFrame:
        rows = [(name, place.path, place.from_graph) for name, place in self._places.items()]
        schema = dict.fromkeys(("name", "path", "from_graph"), pl.String)
        return pl.DataFrame(rows, schema, orient="row")

    def name(self, stream: Stream, start: pl.DataFrame) -> str:
        """The table that lay here, or else one that had these rows, or else a new one."""
        path = stream.path.resolve() / (stream.member or "")
        here = Place(str(path), os.path.relpath(path, self._graph.folder.resolve()))
        same_place = (
            name
            for field in ("from_graph", "path")
            for name, place in self._places.items()
            if getattr(place, field) == getattr(here, field)
        )
        name = next(same_place, None) or self._by_content(stream, start.drop_nulls("local_id"))
        self._places[name] = here
        return name

    def ids(self, rows: pl.DataFrame, name: str) -> pl.Series:
        """The id of each row of the table `name`."""
        ids = rows.select(pl.coalesce(f"row-{name}-" + col("local_id"), "id")).to_series()
        if not self._former_ids:
            return ids
        digests = ids.str.extract(r"^row-(?:.*-)?([0-9a-f]{20}_\d+)$")
        former = digests.replace_strict(self._former_ids, default=None, return_dtype=pl.String)
        return former.fill_null(ids)

    def _by_content(self, stream: Stream, rows: pl.DataFrame) -> str:
        stem = percent_encoded(stream.name.stem)
        candidates = {stem} | {
            name
            for name, place in self._places.items()
            if PurePath(place.path).name.partition(".")[0] == stream.name.name.partition(".")[0]
            or (rows.height and not self._is_there(name))
        }
        taken = set(self._places)
        for name in sorted(candidates, key=lambda name: (name != stem, name)):
            if rows.is_empty():
                if name in self._places and not self._is_there(name):
                    return name
                continue
            stored = self._photos(col("image").str.starts_with(f"row-{name}-"))
            if stored.is_empty():
                continue
            taken.add(name)
            ours = rows.with_columns(image=f"row-{name}-" + col("local_id")).unique("image")
            both = ours.join(stored, on="image", suffix="_stored")
            share = both.filter(_agrees()).height / min(ours.height, stored.height)
            if share == 1 or (share > 0.5 and not self._is_there(name)):
                return name
            if share > 0.5:
                raise InputError(
                    f"this may be a corrected copy of {self._places[name].path}, or other photos"
                    " with the same ids. For a correction, put it in that file's place. For other"
                    " photos, add a column named collection, with a new name in every row",
                    str(stream),
                    min(both.filter(~_agrees())["line"], default=None),
                )
        return unused_name(stream, taken)

    def _is_there(self, name: str) -> bool:
        place = self._places.get(name)
        paths = (Path(place.path), self._graph.folder / place.from_graph) if place else ()
        return any(
            path.exists() or any(up.is_file() for up in path.parents)  # in a zip
            for path in paths
        )

    def _photos(self, chosen: pl.Expr) -> pl.DataFrame:
        return self._graph.scan("images").filter(chosen).select("image", *_CONTENT).collect()


def _agrees() -> pl.Expr:
    """Whether a row says nothing new. A release has pseudonyms, so titles outrank uploaders."""
    uploader, title, keywords = (
        col(name).is_null() | col(name).eq_missing(col(f"{name}_stored")) for name in _CONTENT
    )
    return title & keywords & (uploader | col("title").is_not_null())


def _by_digest(photos: pl.DataFrame) -> dict[str, str]:
    contents = Contents()
    tags = col("keywords").str.split(KEYWORD_SEPARATOR)
    rows = photos.select("image", "uploader", "title", tags).rows()
    return {contents.digest(*content): image for image, *content in rows}


def known_files(graph: Snapshot, photos: pl.DataFrame) -> pl.DataFrame:
    """The stored `image` of each `file` that has one. `photos` has a new `image` for each.

    A file is known by its place, or else its content, or else its place in a project that moved.
    """
    name = col("file").str.extract(r"[^/\\]*$", 0)
    photos = photos.select("image", "file", name=name).unique("file", maintain_order=True)
    stored = (
        graph.scan("images")
        .select("image", "file", name=name)
        .filter(
            col("name").is_in(photos["name"].implode())
            | col("image").is_in(photos["image"].implode())
        )
        .collect(engine="streaming")
    )
    by_place = stored.join(photos, on="file", how="semi")
    photos = photos.join(by_place, on="file", how="anti", maintain_order="left")
    by_content = photos.join(stored, on="image", how="semi", maintain_order="left")
    photos = photos.join(by_content, on="file", how="anti", maintain_order="left")
    others = stored.filter(~col("image").str.starts_with(f"{BY_CONTENT}-"))
    moved = _moved(graph.folder.resolve(), photos, others.join(by_place, on="image", how="anti"))
    return pl.concat(rows.select("image", "file") for rows in (by_place, by_content, moved))


def _moved(graph: Path, photos: pl.DataFrame, stored: pl.DataFrame) -> pl.DataFrame:
    """A file's project is the nearest folder that holds both it and the graph."""
    found = []
    namesakes = photos.join(stored, on="name").select("file", "file_right", "image_right")
    for file, former, image in namesakes.rows():
        project = next((up for up in graph.parents if Path(file).is_relative_to(up)), None)
        if project is None or Path(former).is_relative_to(project):
            continue
        place = Path(file).relative_to(project).parts
        is_in_that_place = Path(former).parts[-len(place) :] == place
        if is_in_that_place and fingerprint(Path(former)) in (None, fingerprint(Path(file))):
            found.append((image, file))
    rows = pl.DataFrame(found, {"image": pl.String, "file": pl.String}, orient="row")
    return rows.filter(col("image").is_unique(), col("file").is_unique())
