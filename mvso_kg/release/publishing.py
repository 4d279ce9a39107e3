"""Writes a release under a hidden name, validates those very files, and only then names it."""

import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import polars as pl

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.base.files import drafting, flush_to_disk, require_unused
from mvso_kg.base.progress import Progress
from mvso_kg.base.resources import shipped
from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.mapping.disclosure import REDACTED, Disclosure
from mvso_kg.mapping.exports import export
from mvso_kg.mapping.exports.sssom import write_sssom
from mvso_kg.mapping.projection import Projection
from mvso_kg.release.details import Details
from mvso_kg.release.diff.changes import changes
from mvso_kg.release.diff.version import Version
from mvso_kg.release.lineage import carried_over, lineage_findings
from mvso_kg.release.metadata import metadata, scheme_credits
from mvso_kg.release.notes import release_notes
from mvso_kg.release.validation.report import Report
from mvso_kg.release.validation.validate import validate
from mvso_kg.store.integrity import intact, release_files, write_checksums
from mvso_kg.store.release import RELEASE, SKOS, description, module_files
from mvso_kg.store.schema import BASE, PRIVATE, TABLES
from mvso_kg.store.snapshot import MANIFEST, PARTS, Part, Snapshot
from mvso_kg.store.spans import spans
from mvso_kg.store.transaction import write_part


@dataclass(frozen=True)
class Checks:
    shapes: Sequence[Path] = ()
    engine: str | None = None
    fail_on: str = defaults.FAIL_ON


def release(
    graph: Snapshot,
    details: Details,
    folder: Path,
    previous: Sequence[Path],
    checks: Checks,
    progress: Progress,
) -> Report:
    """The notes compare with the last of `previous`."""
    _refuse_to_overwrite(folder)
    earlier = [intact(Snapshot.open(path)) for path in previous]
    described = [description(path) for path in previous]
    versions = list(
        dict.fromkeys(v for one in described for v in (*one.get("history", ()), one["version"]))
    )
    if details.version in versions:
        raise InputError(f"version {details.version} has been released already")
    details = details.following(described[-1] if described else {})
    last = Details(described[-1]["version"]) if described else None
    intact(graph)
    carried = carried_over(earlier, graph)
    for one in earlier:
        Report.of([lineage_findings(one, graph, carried["retired"])]).require(checks.fail_on)

    with drafting(folder) as draft:
        progress("Exporting", 0, 1)
        _write_tables(graph, draft, carried)
        if any(rows.height for rows in carried.values()):
            graph = Snapshot.open(draft)
        projection = Projection(graph)
        about = asdict(details) | {"modules": projection.filled_modules(), "history": versions}
        _write(draft / RELEASE, json.dumps(about, indent=2, ensure_ascii=False) + "\n")
        _write_rdf(projection, details, last, draft, checks.shapes, progress)
        found = None
        if earlier:
            progress("Comparing", 0, 1)
            found = changes(Version.of_graph(earlier[-1]), Version.of_graph(graph))
            spreadsheet_safe(found).write_csv(draft / "changes.csv")
        _write(draft / "NOTES.md", release_notes(graph, details, last, found))

        progress("Validating", 0, 1)
        write_checksums(draft)
        report = validate([draft], checks.shapes, checks.engine, progress).require(checks.fail_on)
        _write(draft / "validation.ttl", report.to_shacl())
        _write(draft / "validation.html", report.to_html(checks.fail_on))
        write_checksums(draft)
        for path in release_files(draft):
            flush_to_disk(path)
        _refuse_to_overwrite(folder)
    return report


def _write(path: Path, text: str) -> None:
    path.write_bytes(text.encode())


def _refuse_to_overwrite(folder: Path) -> None:
    if (folder / RELEASE).exists():
        version = description(folder)["version"]
        raise InputError(
            f"it holds version {version}, and a release is never overwritten. Name a new folder",
            folder,
        )
    require_unused(folder)


def _write_tables(graph: Snapshot, folder: Path, carried: dict[str, pl.DataFrame]) -> None:
    """These make the release a graph that can be opened, queried and rebuilt."""
    (folder / PARTS).mkdir(parents=True)
    disclosure = Disclosure(graph)
    tables: dict[str, tuple[Part, ...]] = {}
    amended = {kind: rows for kind, rows in carried.items() if rows.height}
    for kind, rows in amended.items():
        for name in {kind} | ({BASE + kind} & graph.tables.keys()):
            both = pl.concat([graph.read(name), rows]).unique(TABLES[kind].key, keep="first")
            tables[name] = (write_part(folder, name, both),)
    for name, parts in graph.tables.items():
        kind = name.removeprefix("base.")
        if kind in PRIVATE or kind in amended:
            continue
        if kind in REDACTED:
            pieces = (disclosure.of(kind, rows) for rows in _pieces(graph, name, kind))
            tables[name] = tuple(write_part(folder, name, rows) for rows in pieces if rows.height)
        else:
            tables[name] = parts
            for part in parts:
                shutil.copyfile(part.path(graph.folder, name), part.path(folder, name))
    filled = {name: parts for name, parts in tables.items() if parts}
    _write(folder / MANIFEST, Snapshot(folder, graph.base_iri, filled).manifest())


def _pieces(graph: Snapshot, name: str, kind: str) -> Iterable[pl.DataFrame]:
    if TABLES[kind].is_by_photo:
        return (span.of(graph.scan(name)) for span in spans(graph))
    return [graph.read(name)]


def _write_rdf(
    projection: Projection,
    details: Details,
    last: Details | None,
    folder: Path,
    shapes: Sequence[Path],
    progress: Progress,
) -> None:
    graph, modules = projection.graph, module_files(folder)
    for path in modules:
        with path.open("wb") as file:
            export(Projection(graph, [path.stem], progress=progress), "turtle", file)
    with (folder / SKOS).open("wb") as file:
        export(projection, "skos", file)
        file.write(scheme_credits(graph.base_iri, details).encode())
    header = {
        "mapping_set_id": f"{details.version_iri(graph.base_iri)}/mappings",
        "mapping_set_version": details.version,
        "mapping_set_title": details.title,
        "license": details.license,
    }
    with (sssom := folder / "mappings.sssom.tsv").open("wb") as file:
        write_sssom(projection, file, **{key: value for key, value in header.items() if value})
    for name in ("ontology", "shapes"):
        (folder / name).mkdir()
        for path in shipped(name).glob("*.ttl"):
            shutil.copyfile(path, folder / name / path.name)
    for n, path in enumerate(shapes, 1):
        shutil.copyfile(path, folder / "shapes" / f"curator-{n}-{path.name}")
    _write(
        folder / "metadata.ttl",
        metadata(projection, details, last, [*modules, folder / SKOS, sssom]),
    )
