"""Reading a graph folder as it stood at one moment."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import GraphError, one_line
from mvso_kg.store.schema import BASE, FORMAT_VERSION, table_named

MANIFEST = "manifest.json"
PARTS = "tables"
FORMAT = "mvso-kg graph"
DEFAULT_BASE_IRI = "https://w3id.org/mvso-kg/data/"


@dataclass(frozen=True)
class Part:
    """One immutable Parquet file of a table."""

    sha256: str
    rows: int
    size: int

    def __post_init__(self) -> None:
        # It becomes part of a path, and graphs are passed between people.
        if not re.fullmatch("[0-9a-f]{64}", self.sha256):
            raise ValueError(f"{self.sha256!r} is not a checksum")

    def path(self, folder: Path, table: str) -> Path:
        return folder / PARTS / f"{table}-{self.sha256[:16]}.parquet"


@dataclass(frozen=True)
class Snapshot:
    """A manifest. Its parts never change, so it stays consistent while the graph is written."""

    folder: Path
    base_iri: str = DEFAULT_BASE_IRI
    tables: dict[str, tuple[Part, ...]] = field(default_factory=dict)

    @classmethod
    def open(cls, folder: Path) -> "Snapshot":
        path = folder / MANIFEST
        if not path.is_file():
            cause = f"it has no {MANIFEST}" if folder.exists() else "there is no such folder"
            raise GraphError(f"{folder} is not a graph: {cause}. `mvso-kg build` makes one")
        return cls.from_manifest(folder, path)

    @classmethod
    def from_manifest(cls, folder: Path, path: Path) -> "Snapshot":
        """The graph as the manifest at `path` has it, which may be an earlier revision's."""
        try:
            manifest = json.loads(path.read_bytes())
            if manifest["format"] != FORMAT:
                raise ValueError(f"its format is {manifest['format']!r}")
            if manifest["version"] > FORMAT_VERSION:
                raise GraphError(
                    f"{folder} has the newer format version {manifest['version']}, and this"
                    f" mvso-kg reads up to {FORMAT_VERSION}. Upgrade mvso-kg to open it"
                )
            tables = {
                name: tuple(Part(**part) for part in parts)
                for name, parts in manifest["tables"].items()
                if table_named(name)
            }
            return cls(folder, manifest["base_iri"], tables)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise GraphError(
                f"{path} is damaged, or is not an mvso-kg manifest ({one_line(repr(error))})"
            ) from error

    def manifest(self, **further: str) -> str:
        tables = {name: list(map(asdict, parts)) for name, parts in sorted(self.tables.items())}
        content = {"format": FORMAT, "version": FORMAT_VERSION, "base_iri": self.base_iri}
        return json.dumps(content | further | {"tables": tables}, indent=2) + "\n"

    def parts(self) -> dict[Path, Part]:
        return {
            part.path(self.folder, name): part
            for name, parts in self.tables.items()
            for part in parts
        }

    def files(self) -> set[Path]:
        return {path.resolve() for path in (self.folder / MANIFEST, *self.parts())}

    def rows(self, name: str) -> int:
        return sum(part.rows for part in self.tables.get(name, ()))

    def checksums(self, name: str) -> list[str]:
        return [part.sha256 for part in self.tables.get(name, ())]

    def scan(self, name: str) -> pl.LazyFrame:
        if name not in self.tables:  # a base that is not stored is the same as its table
            name = name.removeprefix(BASE)
        paths = [self._whole(name, part) for part in self.tables.get(name, ())]
        if not paths:
            return table_named(name).empty().lazy()
        if name == "vectors":  # its width is the encoder's
            return pl.scan_parquet(paths, glob=False)
        # A column that a later format version added is null in an earlier one's parts.
        columns = table_named(name).columns
        return pl.scan_parquet(paths, glob=False, schema=columns, missing_columns="insert")

    def read(self, name: str) -> pl.DataFrame:
        try:
            return self.scan(name).collect()
        except (pl.exceptions.PolarsError, OSError) as error:
            raise GraphError(
                f"{self.folder}: the table {name} is damaged ({one_line(error)})"
            ) from error

    def _whole(self, name: str, part: Part) -> Path:
        path = part.path(self.folder, name)
        if not path.is_file():
            raise GraphError(f"{path}: this part of the table {name} is missing")
        if (size := path.stat().st_size) != part.size:
            fault = "truncated" if size < part.size else "damaged"
            raise GraphError(f"{path}: the table {name} is {fault}: {size} bytes of {part.size}")
        return path.absolute()
