"""A whole release against pySHACL's validation alone, and a diff against rdflib's."""

import shutil
from collections.abc import Callable
from pathlib import Path

from support import changed_source

from benchmarks.harness import WORK, command, data, job, output_of, real_export, real_graph, report
from benchmarks.validate import bare_pyshacl


def rdflib_diff(*releases: str) -> Callable[[], object]:
    from rdflib import Graph
    from rdflib.compare import graph_diff

    from mvso_kg.store.release import module_files

    def work() -> object:
        graphs = [Graph() for _ in releases]
        for graph, release in zip(graphs, releases, strict=True):
            for path in module_files(Path(release)):
                graph.parse(path)
        return graph_diff(*graphs)

    return work


def run() -> None:
    first, second, graph = (WORK / name for name in ("release-1", "release-2", "next"))
    for folder in (first, second, graph):
        shutil.rmtree(folder, ignore_errors=True)
    whole = command("release", real_graph(), "1", "-o", first, runs=1)
    output_of(
        "build",
        changed_source(data() / "mvso", WORK / "changed"),
        "-o",
        shutil.copytree(real_graph(), graph),
    )
    report(
        "release --previous (CLI)",
        command("release", graph, "2", "-o", second, "--previous", first, runs=1),
    )
    report(
        "build from Turtle (CLI)", command("build", real_export("mvso.ttl"), "-o", graph, runs=1)
    )
    diff = command("diff", first, second, "--format", "csv")
    rival = job(rdflib_diff, first, second, patience=40 * diff.seconds)
    report("diff of two releases (CLI)", diff, "rdflib graph_diff", rival)
    report(
        "release (CLI)",
        whole,
        "pySHACL, validation alone",
        job(bare_pyshacl, real_export("mvso.ttl")),
    )
