"""Validates a graph, a release or RDF files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.progress import Progress, silent
from mvso_kg.mapping.entries import PHOTO_MODULES
from mvso_kg.mapping.projection import Projection
from mvso_kg.release.validation import photos
from mvso_kg.release.validation.checker import Checker, rule_findings
from mvso_kg.release.validation.engines import chosen_engine
from mvso_kg.release.validation.explaining import explained
from mvso_kg.release.validation.files import file_finding
from mvso_kg.release.validation.graphs import check_graph
from mvso_kg.release.validation.releases import check_release, modules_of, shapes_not_run
from mvso_kg.release.validation.report import Coverage, Report
from mvso_kg.release.validation.rules import RULES
from mvso_kg.release.validation.shapes import Shapes
from mvso_kg.store.integrity import faults, is_release
from mvso_kg.store.snapshot import Snapshot


def validate(
    targets: Sequence[Path],
    shape_files: Sequence[Path],
    engine: str | None,
    progress: Progress = silent,
    afresh: bool = False,
) -> Report:
    """Only for a graph is anything remembered, and nothing with `afresh`."""
    has_folder = any(target.is_dir() for target in targets)
    if not targets or (has_folder and len(targets) > 1):
        raise InputError("give one graph or release, or any number of RDF files")
    with TemporaryDirectory() as scratch:
        checker = Checker(chosen_engine(engine), Shapes.read(shape_files), Path(scratch))
        if not has_folder:
            return checker.files(targets)
        projection = Projection(Snapshot.open(targets[0]), progress=progress)
        unrun = Report.of([], notes=tuple(shapes_not_run(targets[0], shape_files)))
        return Report.joined([*_folder(checker, projection, afresh, progress), unrun])


def _folder(
    checker: Checker, projection: Projection, afresh: bool, progress: Progress
) -> Iterator[Report]:
    graph = projection.graph
    broken = list(faults(graph))
    yield Report.of([file_finding(fault.code, fault.path) for fault in broken])
    has_tables = not any(fault.path in graph.parts() for fault in broken)
    is_large = projection.photos > photos.MOST_PHOTOS_WHOLE
    if is_large and checker.shapes.users:
        raise InputError(
            f"your own shapes run on graphs of up to {photos.MOST_PHOTOS_WHOLE:,} photos."
            " Validate an export of the modules without photos, or put the graph on a server"
            " with `mvso-kg load` and validate it there",
            graph.folder,
        )
    if is_release(graph.folder):
        reports = list(check_release(checker, projection, has_tables, is_large))
        yield from reports
        has_tables &= not any("broken-rdf" in report.results["code"] for report in reports)
    elif has_tables:
        yield check_graph(checker, projection.ontology() if is_large else projection, afresh)
    if is_large and has_tables:
        yield _photos(checker, projection, progress)


def _photos(checker: Checker, projection: Projection, progress: Progress) -> Report:
    shapes, has_files = checker.shapes, is_release(projection.graph.folder)
    loose: list[pl.DataFrame] = []
    covered: list[Coverage] = []

    def pieces() -> Iterator[bytes]:
        for part in projection.photo_parts():
            loose.extend(photos.dangling(part))
            covered.append(photos.coverage(part, shapes))
            if not has_files:
                yield from photos.exported_pieces(part, shapes)
        for path in modules_of(projection) if has_files else ():
            if path.stem in PHOTO_MODULES and path.is_file():
                with path.open("rb") as file:
                    for piece in photos.turtle_pieces(file):
                        progress(f"Validating {path.name}", file.tell(), path.stat().st_size)
                        yield piece

    results = photos.shape_results(pieces(), checker.engine, shapes, checker.scratch)
    dangling = next(rule for rule in RULES if rule.code == "dangling-reference")
    findings = [explained(results, shapes), rule_findings(dangling, pl.concat(loose))]
    return Report.of(findings, sum(covered, Coverage()))
