"""Checks a graph's tables, and leaves out the work that an earlier validation did."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from mvso_kg.base.files import digest
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.statements import Statements, triple_count
from mvso_kg.mapping.rdf.writer import write_rdf
from mvso_kg.mapping.terms import Resource
from mvso_kg.release.validation.checker import Checker
from mvso_kg.release.validation.incremental import Incremental, can_remember
from mvso_kg.release.validation.remembering import Memory, content_digest
from mvso_kg.release.validation.report import Coverage, Report

LEAST_EMOTIONS_APART = 50_000
"""Fewer scores are quicker to check with the rest."""
_MAY_REACH_EMOTIONS = r"(?i)emotion|onyx|plutchik|isUniform|checksum|subClassOf|subPropertyOf"


def check_graph(checker: Checker, whole: Projection, afresh: bool) -> Report:
    if afresh or not can_remember(checker.shapes):
        return _check(checker, whole, None)
    memory = Memory(whole.graph.folder, checker.engine, checker.shapes)
    if not (emotions := _spotless_emotions(checker, whole, memory)):
        return _check(checker, whole, memory)
    rest = Projection(whole.graph, [module for module in whole.modules if module != "emotions"])
    data = Statements.from_projection(rest)
    report = _check(checker, rest, memory, data)
    counted_twice = Coverage(focus_nodes=-data["mvso:topEmotion"]["o"].n_unique())
    return replace(report, coverage=report.coverage + emotions + counted_twice)


def _spotless_emotions(checker: Checker, whole: Projection, memory: Memory) -> Coverage | None:
    """The size of the emotions module, if it has no finding and nothing else bears on it.

    It holds most of a graph's triples, and no check joins it to another module. Only a triple that
    we do not model could.
    """
    extras = whole.scan("extras").collect()
    reaches = pl.any_horizontal(pl.col("s", "p", "o").str.contains(_MAY_REACH_EMOTIONS))
    if whole.graph.rows("emotions") < LEAST_EMOTIONS_APART or extras.filter(reaches).height:
        return None
    module = Projection(whole.graph, ["emotions"])
    entries = dict.fromkeys(entry for _, entry in module.targets(Resource))
    key = digest(
        whole.graph.base_iri, *(content_digest(module.rows(e)) for e in entries), length=64
    )
    record = memory.read("emotions")
    if key not in record:
        report = _check(checker, module, None)
        size = [report.coverage.triples, report.coverage.focus_nodes]
        memory.write("emotions", record := {key: size if report.results.is_empty() else None})
    return Coverage(triples=record[key][0], focus_nodes=record[key][1]) if record[key] else None


def _check(
    checker: Checker, projection: Projection, memory: Memory | None, data: Statements | None = None
) -> Report:
    data = data or Statements.from_projection(projection)
    export = partial(_exported, projection, checker.scratch)
    work: Callable[[], pl.DataFrame]
    if memory:
        shapes = Incremental(checker.engine, checker.shapes, data, memory)
        work, unchanged = partial(shapes.results, checker.scratch, export), shapes.unchanged()
    else:
        work, unchanged = partial(checker.run, export()), 0
    with ThreadPoolExecutor(1) as pool:
        results = pool.submit(work).result
        report = checker.report(data, triple_count(projection), results, projection.graph.folder)
    return replace(report, coverage=replace(report.coverage, unchanged_shapes=unchanged))


def _exported(projection: Projection, scratch: Path) -> Path:
    with (path := scratch / "data.ttl").open("wb") as file:
        write_rdf(projection, "turtle", file)
    return path
