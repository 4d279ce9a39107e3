"""Writes a release under a hidden name, validates those very files, and only then names it."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.base.files import drafting, flush_to_disk, require_unused
from mvso_kg.base.progress import Progress
from mvso_kg.base.resources import shipped
from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.mapping.exports import export
from mvso_kg.mapping.exports.sssom import write_sssom
from mvso_kg.mapping.projection import Projection
from mvso_kg.release.details import Details
from mvso_kg.release.diff.changes import changes
from mvso_kg.release.diff.version import Version
from mvso_kg.release.lineage import lineage_findings
from mvso_kg.release.metadata import metadata, scheme_credits
from mvso_kg.release.notes import release_notes
from mvso_kg.release.validation.report import Report
from mvso_kg.release.validation.validate import validate
from mvso_kg.store.integrity import intact, release_files, write_checksums
from mvso_kg.store.release import RELEASE, SKOS, description, module_files
from mvso_kg.store.schema import PRIVATE
from mvso_kg.store.snapshot import MANIFEST, PARTS, Snapshot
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
    last = Details(described[-1]["version"]) if described else None
    intact(graph)
    for one in earlier:
        Report.of([lineage_findings(one, graph)]).require(checks.fail_on)

    projection = Projection(graph)
    with drafting(folder) as draft:
        progress("Exporting", 0, 1)
        _write_tables(graph, draft)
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


def _write_tables(graph: Snapshot, folder: Path) -> None:
    """These make the release a graph that can be opened, queried and rebuilt."""
    (folder / PARTS).mkdir(parents=True)
    # Where photos lie on the curator's machine is nobody else's business.
    images = tuple(
        write_part(folder, "images", span.of(graph.scan("images")).with_columns(file=None))
        for span in (spans(graph) if graph.rows("images") else ())
    )
    others = replace(
        graph, tables={k: v for k, v in graph.tables.items() if k not in ("images", *PRIVATE)}
    )
    for path in others.parts():
        shutil.copyfile(path, folder / PARTS / path.name)
    tables = others.tables | ({"images": images} if images else {})
    _write(folder / MANIFEST, replace(graph, folder=folder, tables=tables).manifest())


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
        export(Projection(graph, [path.stem], progress=progress), "turtle", path)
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
