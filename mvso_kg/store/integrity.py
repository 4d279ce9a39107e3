"""Whether a graph's or a release's files are the ones that were written."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mvso_kg.base.errors import GraphError
from mvso_kg.base.files import sha256
from mvso_kg.store.release import CHECKSUMS, RELEASE, module_files
from mvso_kg.store.snapshot import Snapshot

METADATA = "metadata.ttl"
SSSOM = "mappings.sssom.tsv"
FAULTS = {
    "missing-file": "A file is missing",
    "truncated-table": "A table is truncated",
    "checksum-mismatch": "A file does not match its checksum",
    "unlisted-file": "A file in the release has no checksum",
}


@dataclass(frozen=True)
class Fault:
    code: str
    path: Path

    @property
    def message(self) -> str:
        return FAULTS[self.code]


def is_release(folder: Path) -> bool:
    """Even if it has lost its description and its checksums."""
    has_rdf = (folder / METADATA).exists() and (folder / "ontology").is_dir()
    return has_rdf or (folder / RELEASE).exists()


def unlike_their_metadata(paths: list[Path]) -> list[Path]:
    """A release's metadata has its data files' checksums too, which renewing the list leaves."""
    metadata = paths[0].with_name(METADATA) if paths else None
    if not metadata or not metadata.is_file():
        return []
    text = metadata.read_text("utf-8", "replace").lower()
    return [path for path in paths if path.is_file() and sha256(path) not in text]


def release_files(folder: Path) -> list[Path]:
    """Without the hidden files that a desktop or git leaves."""
    files = (path for path in folder.rglob("*") if path.is_file() and path != folder / CHECKSUMS)
    return sorted(
        p for p in files if not any(part[0] == "." for part in p.relative_to(folder).parts)
    )


def write_checksums(folder: Path) -> None:
    """In the format of `sha256sum --check`."""
    lines = (f"{sha256(p)}  {p.relative_to(folder).as_posix()}\n" for p in release_files(folder))
    (folder / CHECKSUMS).write_bytes("".join(lines).encode())


def faults(graph: Snapshot) -> Iterator[Fault]:
    folder, parts = graph.folder, graph.parts()
    expected = {path: {part.sha256} for path, part in parts.items()}
    if (folder / CHECKSUMS).is_file():
        listed = set()
        for line in filter(None, (folder / CHECKSUMS).read_text("utf-8", "replace").splitlines()):
            checksum, _, name = line.partition("  ")
            listed.add(folder / name)
            expected.setdefault(folder / name, set()).add(checksum)
        yield from (Fault("unlisted-file", p) for p in release_files(folder) if p not in listed)
        expected.setdefault(folder / RELEASE, set())
    elif is_release(folder):
        expected |= {folder / CHECKSUMS: set(), folder / RELEASE: set()}
    for path, checksums in expected.items():
        if not path.resolve().is_relative_to(folder.resolve()):
            yield Fault("missing-file", path)
        elif fault := _fault(path, checksums, parts[path].size if path in parts else 0):
            yield fault


def _fault(path: Path, checksums: set[str], size: int) -> Fault | None:
    if not path.is_file():
        return Fault("missing-file", path)
    if path.stat().st_size < size:
        return Fault("truncated-table", path)
    return Fault("checksum-mismatch", path) if checksums - {sha256(path)} else None


def edited_modules(graph: Snapshot) -> list[Path]:
    """A release's RDF modules if someone has changed any, since they then outrank its tables."""
    if not (graph.folder / RELEASE).exists():
        return []
    modules = module_files(graph.folder)
    is_edited = any(f.code == "checksum-mismatch" and f.path in modules for f in faults(graph))
    return modules if is_edited or unlike_their_metadata(modules) else []


def intact(graph: Snapshot) -> Snapshot:
    """The graph, if its tables match their checksums."""
    for path, part in graph.parts().items():
        if fault := _fault(path, {part.sha256}, part.size):
            raise GraphError(f"{path}: {fault.message}")
    return graph
