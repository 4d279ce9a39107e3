"""What the server knows of a graph. It follows the graph's changes, a whole state at a time."""

import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import polars as pl

from mvso_kg.base.errors import MvsoError
from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.progress import Progress, silent
from mvso_kg.mapping.entries import ONTOLOGY_MODULES
from mvso_kg.mapping.projection import Projection
from mvso_kg.models.vision.photos import BadPhoto, decoded, read_photo
from mvso_kg.query.lookup.albums import albums
from mvso_kg.query.lookup.concept_pages import ConceptPages, Row
from mvso_kg.query.lookup.search import Meanings
from mvso_kg.store.languages import known_language
from mvso_kg.store.snapshot import MANIFEST, Snapshot
from mvso_kg.web.figures.maps import positions
from mvso_kg.web.limits import Limits, Refusal
from mvso_kg.web.pool import Pool
from mvso_kg.web.queries import Queries

_THUMBNAIL = 480
Made = TypeVar("Made")


class State:
    """One snapshot. What is slow to make is made when it is first asked for."""

    def __init__(self, graph: Snapshot, pool: Pool, limits: Limits, progress: Progress) -> None:
        self.graph, self.concept_pages = graph, ConceptPages(graph)
        self.queries = Queries(graph, pool, limits)
        self.close = weakref.finalize(self, self.queries.close)
        self.projection = Projection(graph, ONTOLOGY_MODULES)
        self._albums = albums(graph, progress).sort("anp", maintain_order=True)
        starts = self._albums.with_row_index().group_by("anp").agg(pl.min("index"), pl.len())
        self._album_of = {anp: (start, size) for anp, start, size in starts.rows()}
        self._shown = set(self._albums.filter("has_file")["image"])
        self._made: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    def _once(self, name: str, make: Callable[[Snapshot], Made]) -> Made:
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._made:
                self._made[name] = make(self.graph)
        return self._made[name]  # type: ignore[no-any-return]

    def positions(self) -> pl.DataFrame:
        return self._once("positions", positions)

    def id_of(self, name: str) -> str:
        if id := self.concept_pages.id_of(name):
            return id
        raise Refusal(404, f"this graph has no concept {name!r}")

    def concept(self, name: str) -> Row:
        id = self.id_of(name)
        photos = self._albums.slice(*self._album_of[id]).to_dicts() if id in self._album_of else []
        return self.concept_pages.describe(id) | {"photos": photos}

    def search(self, text: str, language: str | None, by: str, limit: int) -> list[Row]:
        language = language and known_language(self.concept_pages.languages, language)
        if by != "meaning" or not text.strip():
            return self.concept_pages.named(text, language or None, limit)
        nearest = self._once("meanings", Meanings).nearest(
            text, [language] if language else [], limit
        )
        return [
            self.concept_pages.anps[id] | {"score": score}
            for id, score in nearest["id", "score"].rows()
        ]

    def thumbnail(self, image: str) -> bytes:
        """Drawn anew, so that no file's own bytes or metadata leave the machine."""
        if image in self._shown:
            file = self.graph.scan("images").filter(image=image).select("file").collect().item()
            with suppress(BadPhoto):
                photo = decoded(read_photo(Path(file)), _THUMBNAIL)[0]
                photo.thumbnail((_THUMBNAIL, _THUMBNAIL))
                photo.info.clear()
                photo.save(jpeg := BytesIO(), "JPEG", quality=85)
                return jpeg.getvalue()
        raise Refusal(404, "the graph has no such photo on this machine")

    def describe(self, data: bytes, language: str | None) -> Row:
        from mvso_kg.photos.describe import describe
        from mvso_kg.photos.detectors import DetectSettings

        decoded(data, 1)  # its own words for a file that is no photo
        with TemporaryDirectory() as folder:
            (file := Path(folder, "photo")).write_bytes(data)
            chosen = [language] if language else [], None, DetectSettings(top=8, min_score=0)
            seen = describe(self.graph, [file], *chosen, silent, print).row(0, named=True)
        anps = (self.concept_pages.anps[anp_id(*name.split(":", 1))] for name in seen["concepts"])
        scores = seen.pop("scores")
        del seen["english"]  # each concept has its own
        return seen | {
            "file": None,
            "concepts": [a | {"score": s} for a, s in zip(anps, scores, strict=True)],
        }


class Site:
    def __init__(self, folder: Path, limits: Limits, progress: Progress) -> None:
        self.limits, self._folder, self._pool = limits, folder, Pool(limits)
        self._stamp, self._renewing = self._manifest_stamp(), threading.Lock()
        self._state = State(Snapshot.open(folder), self._pool, limits, progress)

    def _manifest_stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = (self._folder / MANIFEST).stat()
            return status.st_ino, status.st_mtime_ns
        return None

    @property
    def state(self) -> State:
        """After a write to the graph, the old state serves until the new one is ready."""
        if self._manifest_stamp() != self._stamp and self._renewing.acquire(blocking=False):
            threading.Thread(target=self._renew, daemon=True).start()
        return self._state

    def _renew(self) -> None:
        try:
            self._stamp = self._manifest_stamp()
            with suppress(MvsoError, OSError):
                self._state = State(Snapshot.open(self._folder), self._pool, self.limits, silent)
        finally:
            self._renewing.release()

    def close(self) -> None:
        self._pool.close()
        self._state.close()
