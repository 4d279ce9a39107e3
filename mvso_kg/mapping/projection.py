"""A graph seen through the mapping: whole, or only some of its modules and languages."""

from collections.abc import Collection, Iterator
from copy import copy
from itertools import chain
from pathlib import Path
from typing import TypeVar

import polars as pl

from mvso_kg.base import redaction
from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.progress import Progress, silent
from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.mapping.entries import ENTRIES, MODULES, ONTOLOGY_MODULES, PHOTO_MODULES
from mvso_kg.mapping.namespaces import KINDS, prefixes
from mvso_kg.mapping.outside import with_outside_links
from mvso_kg.mapping.terms import Edge, Entry, Node, Resource
from mvso_kg.store.languages import graph_languages, known_languages
from mvso_kg.store.schema import TABLES
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import Span, spans

Target = TypeVar("Target", Resource, Node, Edge)

MOST_PHOTOS_AT_ONCE = 1_000_000
_OPTIONAL = {
    "clusterings": ["groupings"],
    "portraits": ["portraits"],
    "images": ["images"],
    "detections": ["detections", "impressions", "face_counts"],
}


class Projection:
    def __init__(
        self,
        graph: Snapshot,
        modules: Collection[str] = (),
        languages: Collection[str] = (),
        tables: dict[str, pl.DataFrame] | None = None,
        progress: Progress = silent,
        name_uploaders: bool = False,
    ) -> None:
        """No modules or no languages means all of them. `tables` stand in for the graph's."""
        for module in set(modules) - set(MODULES):
            raise InputError(f"there is no module {module!r}. Choose from {', '.join(MODULES)}")
        self.graph, self._progress = graph, progress
        self.disclosure = Disclosure(graph, name_uploaders)
        self.is_whole = not modules
        self.modules = [module for module in MODULES if module in modules or not modules]
        self.languages = known_languages(graph, languages) if languages else []
        self.entries = [entry for entry in ENTRIES if entry.module in self.modules]
        self.prefixes = prefixes(graph.base_iri)
        self._tables = dict(tables or {})
        self._rows: dict[Entry, pl.DataFrame] = {}
        self._span: Span | None = None

    @property
    def photos(self) -> int:
        """The most photos that it can hold."""
        return self.graph.rows("images") if set(self.modules) & set(PHOTO_MODULES) else 0

    def ontology(self) -> "Projection":
        """Without the photos."""
        return self._part(ONTOLOGY_MODULES, None)

    def photo_parts(self) -> Iterator["Projection"]:
        """The photos, a span at a time, so that memory does not grow with their number."""
        steps = spans(self.graph) if set(self.modules) & set(PHOTO_MODULES) else []
        for n, span in enumerate(steps):
            if len(steps) > 1:
                self._progress("Going through the photos", n, len(steps))
            yield self._part(PHOTO_MODULES, span)

    def parts(self) -> Iterator["Projection"]:
        yield from [self] if self._span else chain([self.ontology()], self.photo_parts())

    def _part(self, modules: Collection[str], span: Span | None) -> "Projection":
        part = copy(self)
        part.modules = [module for module in self.modules if module in modules]
        part.entries = [entry for entry in self.entries if entry.module in modules]
        if span:
            self.scan("anps")  # once, for all the spans
            part._span, part._rows = span, {}
            part._tables = {
                k: rows for k, rows in self._tables.items() if not TABLES[k].is_by_photo
            }
        return part

    def widened(self, modules: Collection[str]) -> "Projection":
        """With further modules, so that queries which need different ones can share a cache."""
        photos = PHOTO_MODULES if self.photos else ()
        return Projection(self.graph, {*self.modules, *modules, *photos}, self.languages)

    def filled_modules(self) -> list[str]:
        """Its modules, less those that a graph has only once something is added."""
        return [
            m for m in self.modules if m not in _OPTIONAL or any(map(self.graph.rows, _OPTIONAL[m]))
        ]

    def fingerprint(self) -> str:
        """Changes whenever the projected content can, so that it can name a cache."""
        tables = sorted({table for entry in self.entries for table in entry.tables})
        mapping = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
        mapping.append(Path(redaction.__file__).read_bytes())
        tables += ["pseudonyms"] if "images" in tables else []
        checksums = [self.graph.checksums(table) for table in tables]
        return digest(self.graph.base_iri, self.modules, self.languages, checksums, mapping)

    def targets(self, kind: type[Target]) -> Iterator[tuple[Target, Entry]]:
        for entry in self.entries:
            yield from ((target, entry) for target in entry.targets if isinstance(target, kind))

    def rows(self, entry: Entry) -> pl.DataFrame:
        if entry not in self._rows:
            self._rows[entry] = entry.view(*map(self.scan, entry.tables)).collect()
        return self._rows[entry]

    def scan(self, name: str) -> pl.LazyFrame:
        if name not in self._tables:
            rows = self._in_languages(name, self._read(name))
            if name == "extras":
                links = self.scan("outside_links").collect()
                rows = with_outside_links(rows, links, self.graph.base_iri)
            self._tables[name] = self.disclosure.of(name, rows)
        return self._tables[name].lazy()

    def _read(self, name: str) -> pl.DataFrame:
        if TABLES[name].is_by_photo and self._span:
            return self._span.of(self.graph.scan(name))
        if TABLES[name].is_by_photo and self.graph.rows("images") > MOST_PHOTOS_AT_ONCE:
            raise InputError(
                f"this holds all photos in memory, and takes up to {MOST_PHOTOS_AT_ONCE:,}. Choose"
                " modules without them, or use `mvso-kg export --format neo4j-csv`"
            )
        return self.graph.read(name)

    def _in_languages(self, name: str, rows: pl.DataFrame) -> pl.DataFrame:
        """Keep the rows of the chosen languages' live ANPs, and the clusters with members."""
        if not self.languages and not TABLES[name].outlives_anps:
            return rows
        if name == "labels":
            return self._labels(rows.filter(self._among("cluster", "clusters", "id")), "cluster")
        if name == "themes":
            return self._labels(rows.filter(self._among("id", "clusters", "theme")), "id")
        if self.languages and "language" in rows.columns and name != "edits":
            rows = rows.filter(pl.col("language").is_in(self.languages))
        for column in TABLES[name].anp_columns:
            rows = rows.filter(self._among(column, "anps", "id"))
        if name == "clusters":
            inhabited = rows.filter(self._among("id", "memberships", "cluster"))
            return pl.concat(
                [inhabited, rows.filter(pl.col("id").is_in(inhabited["parent"].implode()))]
            )
        if name in ("annotations", "edits", "outside_links"):
            ids = (self._among("subject", table, "id") for table in ("anps", "clusters", "retired"))
            return rows.filter(pl.any_horizontal(ids))
        if name == "extras":
            others = set(graph_languages(self.graph)) - set(self.languages)
            starts = [f"<{self.prefixes[kind]}{code}." for kind in KINDS for code in others]
            return rows.filter(~pl.any_horizontal(False, pl.col("s", "o").str.contains_any(starts)))
        if name == "images":
            return rows.filter(
                self._among("image", "tags", "image") | self._among("image", "detections", "image")
            )
        if TABLES[name].is_by_photo and not TABLES[name].anp_columns:
            return rows.filter(self._among("image", "images", "image"))
        if name == "successions":
            known = [
                self._among("successor", table, "id") for table in ("anps", "clusters", "retired")
            ]
            return rows.filter(self._among("id", "retired", "id"), pl.any_horizontal(known))
        return rows

    def _labels(self, rows: pl.DataFrame, key: str) -> pl.DataFrame:
        """Those in the chosen languages, and the English one of whatever has none in them."""
        is_chosen = pl.col("language").is_in(self.languages)
        stands_in = (pl.col("language") == "en") & ~is_chosen.any().over(key)
        return rows.filter(is_chosen | stands_in)

    def _among(self, column: str, table: str, key: str) -> pl.Expr:
        return pl.col(column).is_in(self.scan(table).select(key).collect().to_series().implode())
