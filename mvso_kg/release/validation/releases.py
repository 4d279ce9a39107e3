"""Checks all of a release's files that are there, whatever is wrong with the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import DRAFT_SUFFIX, sha256
from mvso_kg.mapping.entries import MODULES, PHOTO_MODULES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.reader import rdf_format, read_triples
from mvso_kg.release.validation import agreement
from mvso_kg.release.validation.checker import Checker
from mvso_kg.release.validation.files import file_finding
from mvso_kg.release.validation.report import Report
from mvso_kg.release.validation.shapes import Shapes
from mvso_kg.store.integrity import METADATA, SSSOM, release_files, unlike_their_metadata
from mvso_kg.store.release import RELEASE, SKOS, module_files

_ALWAYS = (METADATA, SKOS, SSSOM, "NOTES.md", "ontology/mvso.ttl", "ontology/plutchik.ttl")
_REPORTS = ("validation.ttl", "validation.html")


def modules_of(projection: Projection) -> list[Path]:
    """Those that it lists, that its tables call for, or that lie in it."""
    folder = projection.graph.folder
    listed = module_files(folder) if (folder / RELEASE).exists() else []
    filled = projection.filled_modules()
    paths = (folder / f"{module}.ttl" for module in MODULES)
    return list(dict.fromkeys([*listed, *(p for p in paths if p.stem in filled or p.exists())]))


def check_release(
    checker: Checker, projection: Projection, has_tables: bool, is_large: bool
) -> Iterator[Report]:
    """Without the shapes and rules for the photos of a large one."""
    folder, modules = projection.graph.folder, modules_of(projection)
    names = _ALWAYS if folder.suffix == DRAFT_SUFFIX else (*_ALWAYS, *_REPORTS)
    expected = [*modules, *(folder / name for name in names)]
    findings = [file_finding("missing-file", path) for path in expected if not path.is_file()]
    described = [*modules, folder / SKOS, folder / SSSOM]
    findings += [file_finding("checksum-mismatch", p) for p in unlike_their_metadata(described)]

    broken: dict[Path, str] = {}
    whole = [path for path in modules if not (is_large and path.stem in PHOTO_MODULES)]
    yield from _readable(checker, [*whole, folder / METADATA], broken)
    # A user's shapes are about the whole graph, which the plain SKOS file is not.
    for report in _readable(replace(checker, shapes=Shapes.read()), [folder / SKOS], broken):
        yield Report.of([report.results])
    others = [p for p in release_files(folder) if rdf_format(p) and p not in described]
    for path in others:
        if path.suffix != ".json":
            try:
                read_triples([path])
            except InputError as error:
                broken[path] = str(error)
    for path in described if has_tables else ():
        if path.is_file() and path not in broken:
            findings += _disagreements(projection, path, checker.scratch, is_large)
    findings += [file_finding("broken-rdf", path, fault) for path, fault in broken.items()]
    notes = [
        f"Only parsed, as it is no module: {path.name}"
        for path in others
        if path.parent == folder and path not in expected and path.suffix != ".json"
    ]
    yield Report.of(findings, notes=tuple(notes))


def shapes_not_run(folder: Path, given: Sequence[Path]) -> Iterator[str]:
    """A release may be a stranger's, so the shapes in it run only when they are asked for."""
    checksums = set(map(sha256, given))
    for path in sorted(folder.glob("shapes/curator-*")):
        if sha256(path) not in checksums:
            yield f"Not run: shapes/{path.name} of the release. Give it with --shapes"


def _readable(checker: Checker, paths: list[Path], broken: dict[Path, str]) -> Iterator[Report]:
    """Checks together those that can be read, and adds the others to `broken`."""
    while paths := [path for path in paths if path.is_file() and path not in broken]:
        try:
            yield checker.files(paths)
            return
        except InputError as error:
            if not error.file or Path(error.file) not in paths:
                raise
            broken[Path(error.file)] = str(error)


def _disagreements(
    whole: Projection, path: Path, scratch: Path, is_large: bool
) -> Iterator[pl.DataFrame]:
    if path.name == SKOS:
        yield from agreement.skos_disagreements(whole, path, scratch)
    elif path.name == SSSOM:
        yield from agreement.sssom_disagreements(whole, path)
    elif path.stem in MODULES:
        in_pieces = is_large and path.stem in PHOTO_MODULES
        module = Projection(whole.graph, [path.stem])
        try:
            yield from agreement.module_disagreements(module, path, scratch, in_pieces)
        except InputError:
            yield file_finding("broken-rdf", path)
