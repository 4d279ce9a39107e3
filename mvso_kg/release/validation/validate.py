"""Validates a graph, a release or RDF files."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from polars import col, lit

from mvso_kg.base.errors import InputError
from mvso_kg.base.progress import Progress, silent
from mvso_kg.mapping.entries import PHOTO_MODULES
from mvso_kg.mapping.exports import export
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.reader import MOST_BYTES, ntriples, read_triples
from mvso_kg.mapping.rdf.statements import Statements, iri_of
from mvso_kg.release.validation import photos
from mvso_kg.release.validation.engines import chosen_engine, run_shacl
from mvso_kg.release.validation.files import file_finding
from mvso_kg.release.validation.report import FINDING, Report
from mvso_kg.release.validation.rules import RULES, Rule
from mvso_kg.release.validation.shapes import Shapes
from mvso_kg.store.integrity import faults
from mvso_kg.store.release import RELEASE, SKOS, module_files
from mvso_kg.store.snapshot import Snapshot


def validate(
    targets: Sequence[Path],
    shape_files: Sequence[Path],
    engine: str | None,
    progress: Progress = silent,
) -> Report:
    with TemporaryDirectory() as scratch:
        checker = _Checker(
            chosen_engine(engine),
            Shapes.read(shape_files),
            Path(scratch),
            bool(shape_files),
            progress,
        )
        if not any(target.is_dir() for target in targets):
            findings = [checker.files(targets)]
        elif len(targets) > 1:
            raise InputError("give one graph or release, or any number of RDF files")
        else:
            findings = list(checker.folder(Snapshot.open(targets[0])))
    return Report.of(findings)


@dataclass(frozen=True)
class _Checker:
    engine: str
    shapes: Shapes
    scratch: Path
    has_own_shapes: bool
    progress: Progress

    def folder(self, graph: Snapshot) -> Iterator[pl.DataFrame]:
        broken = list(faults(graph))
        yield from (file_finding(fault.code, fault.path) for fault in broken)
        is_release, projection = (
            (graph.folder / RELEASE).exists(),
            Projection(graph, progress=self.progress),
        )
        is_large = projection.photos > photos.MOST_PHOTOS_WHOLE
        if is_large and self.has_own_shapes:
            raise InputError(
                f"your own shapes run on graphs of up to {photos.MOST_PHOTOS_WHOLE:,} photos."
                " Validate an export of the modules without photos, or put the graph on a server"
                " with `mvso-kg load` and validate it there",
                graph.folder,
            )
        if is_release:
            yield from self.release(graph.folder, not broken, PHOTO_MODULES if is_large else ())
        elif not broken:
            whole = projection.ontology() if is_large else projection
            with (data := self.scratch / "data.ttl").open("wb") as file:
                export(whole, "turtle", file)
            yield self.check(data, lambda: Statements.from_projection(whole), graph.folder)
        if is_large and not broken:
            yield from self.photos(projection, is_release)

    def photos(self, projection: Projection, is_release: bool) -> Iterator[pl.DataFrame]:
        loose: list[pl.DataFrame] = []

        def pieces() -> Iterator[bytes]:
            for part in projection.photo_parts():
                loose.extend(photos.dangling(part))
                if not is_release:
                    yield from photos.exported_pieces(part, self.shapes)
            for path in module_files(projection.graph.folder) if is_release else ():
                if path.stem in PHOTO_MODULES:
                    with path.open("rb") as file:
                        for piece in photos.turtle_pieces(file):
                            self.progress(
                                f"Validating {path.name}", file.tell(), path.stat().st_size
                            )
                            yield piece

        yield _explained(
            photos.shape_results(pieces(), self.engine, self.shapes, self.scratch), self.shapes
        )
        yield _finding(next(r for r in RULES if r.code == "dangling-reference"), pl.concat(loose))

    def release(
        self, folder: Path, is_intact: bool, without: Sequence[str]
    ) -> Iterator[pl.DataFrame]:
        # A user's shapes are about the whole graph, which the plain SKOS file is not.
        plain = replace(self, shapes=Shapes.read())
        modules = [path for path in module_files(folder) if path.stem not in without]
        for checker, paths in ((self, modules), (plain, [folder / SKOS])):
            if all(path.is_file() for path in paths):
                try:
                    yield checker.files(paths, can_join=is_intact)
                except InputError as error:
                    if not error.file:
                        raise
                    yield file_finding("broken-rdf", Path(error.file), str(error))

    def files(self, paths: Sequence[Path], can_join: bool = False) -> pl.DataFrame:
        """`can_join` says that these are Turtle files whose blank nodes cannot clash."""

        def read() -> Statements:
            return Statements.from_triples(read_triples(paths))

        if can_join:
            with (data := self.scratch / "data.ttl").open("wb") as joined:
                joined.writelines(path.read_bytes() for path in paths)
        elif self.engine == "shacl" and _is_plain_turtle(paths):
            data = paths[0].resolve()
        else:
            triples = read_triples(paths)
            (data := self.scratch / "data.nt").write_bytes(ntriples(triples))
            return self.check(data, lambda: Statements.from_triples(triples), paths[0])
        return self.check(data, read, paths[0])

    def check(self, data: Path, read: Callable[[], Statements], origin: Path) -> pl.DataFrame:
        """The engine runs the shapes on `data`, while we run the rules on the same triples."""
        with ThreadPoolExecutor(1) as pool:
            results = pool.submit(run_shacl, self.engine, self.shapes.text, data)
            statements = read()
            findings = [_finding(rule, rule.check(statements)) for rule in RULES]
            if not self.shapes.find_a_target(statements):
                findings.append(file_finding("no-target", origin))
            labels = _labels(statements)
            findings.append(_explained(results.result(), self.shapes))
        return pl.concat(findings, how="diagonal").join(
            labels, left_on="focus", right_on="s", how="left"
        )


def _is_plain_turtle(paths: Sequence[Path]) -> bool:
    if len(paths) != 1 or paths[0].suffix not in (".ttl", ".nt") or not paths[0].is_file():
        return False
    if paths[0].stat().st_size > MOST_BYTES // 5:  # reading it first finds out if it is too large
        return False
    with paths[0].open("rb") as file:
        return file.read(3) != codecs.BOM_UTF8


def _finding(rule: Rule, rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        focus="s",
        value="o" if "o" in rows.columns else lit(None, pl.String),
        **{name: lit(getattr(rule, name)) for name in ("severity", "code", "message", "remedy")},
    )


def _explained(results: pl.DataFrame, shapes: Shapes) -> pl.DataFrame:
    """Findings in the shapes' own words, which do not depend on the engine."""
    constraint = col("component").str.extract(r"([^#/]+?)(?:ConstraintComponent)?>$")
    named = pl.coalesce(col("parent"), col("shape")).str.extract(r"^<[^u].*[#/]([^#/]+)>$")
    path = pl.when(col("path").str.contains("^<[^>]*>$")).then("path")
    fallback = pl.concat_str(
        "Fails the " + constraint + " constraint", " on " + iri_of(path), ignore_nulls=True
    )
    levels = {"Warning": "warning", "Info": "info"}
    return (
        results.join(shapes.meanings(), on="shape", how="left")
        .with_columns(
            severity=col("severity").replace_strict(levels, default="error"),
            code=pl.coalesce("code", named, constraint),
            message=pl.coalesce("message", fallback),
            path=path,
        )
        .select(*FINDING)
    )


def _labels(statements: Statements) -> pl.DataFrame:
    """A node with no label of its own, such as an opinion, takes its ANP's."""
    labels = statements.labels()
    owned = statements["marl:hasOpinion onyx:hasEmotionSet"].join(labels, on="s")
    owned = owned.select(s="o", label="label").sort("label")
    return pl.concat([labels, owned]).unique("s", keep="first")
