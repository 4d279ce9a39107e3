"""Synthetic photos over the real ANPs: a tenth of MVSO's 7,368,364, and the tools beside us."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from servers_for_tests import neo4j_environment
from synthetic import MVSO_IMAGES, add_synthetic_results, write_synthetic_table

import mvso_kg
from benchmarks import export, validate
from benchmarks.harness import WORK, Timing, command, job, program, real_graph, report
from benchmarks.web import first_page

PHOTO_QUERIES = ("co-occurrence", "cluster-pictures", "cluster-companions", "portraits-by-language")


def results(graph: str) -> Callable[[], object]:
    return lambda: add_synthetic_results(mvso_kg.open(graph))


def collection(photos: int) -> Path:
    """Makes the graph `graph` in a new folder, and `tagged`: the same before any detection."""
    shutil.rmtree(folder := WORK / f"photos-{photos}", ignore_errors=True)
    ignore = shutil.ignore_patterns("cache")
    graph = shutil.copytree(real_graph(), folder / "graph", ignore=ignore)
    table = write_synthetic_table(mvso_kg.open(graph), photos, folder / "photos.csv")
    report(f"add photos, {photos:,} rows", command("add", graph, "photos", table, runs=1))
    shutil.copytree(graph, folder / "tagged", copy_function=os.link)
    job(results, graph)
    return folder


def every_step(folder: Path) -> dict[str, Timing]:
    graph, timings = folder / "graph", {}

    def timed(name: str, *arguments: object, runs: int = 1) -> None:
        report(name, timings.setdefault(name, command(*arguments, runs=runs)))

    timed("show", "show", graph, "happy dog", runs=3)
    timed("export --modules core", "export", graph, "-m", "core", "-o", folder / "core.ttl", runs=3)
    timed(
        "query shared-clusters", "query", graph, "shared-clusters", "-p", "languages=de,nl", runs=3
    )
    timed("export", "export", graph, "-o", folder / "all.ttl")
    print(f"  {(folder / 'all.ttl').stat().st_size / 1e9:.1f} GB of Turtle")
    (folder / "all.ttl").unlink()
    timed("validate", "validate", graph)
    timed("release", "release", graph, "1", "-o", folder / "release")
    timed("diff", "diff", folder / "tagged", folder / "release")
    shutil.rmtree(folder / "release")
    timed("query, building the database of photos", "query", graph, "--cypher", "RETURN 1")
    for name in PHOTO_QUERIES:
        timed(f"query {name}", "query", graph, name, "--format", "csv")
    report("serve, until a concept's page", first_page(graph))
    report("serve again", first_page(graph))
    timed("export --format neo4j-csv", "export", graph, "-f", "neo4j-csv", "-o", folder / "csv")
    (folder / "neo4j").mkdir()
    os.environ |= neo4j_environment(folder / "neo4j")
    report("neo4j-admin database import", program(folder / "csv/import.sh"))
    return timings


def run() -> None:
    folder = collection(MVSO_IMAGES // 10)
    ours = every_step(folder)
    command("export", folder / "graph", "-o", turtle := folder / "all.ttl", runs=1)
    report(
        "validate", ours["validate"], "bare shacl on one file", job(validate.bare_engine, turtle)
    )
    rival = job(export.with_maplib, folder / "graph", "ntriples")
    report("export", ours["export"], "maplib, as ntriples", rival)
    shutil.rmtree(folder)
