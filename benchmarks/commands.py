"""Quick commands from a cold process."""

import shutil

from benchmarks.harness import command, real_graph, report


def run() -> None:
    graph = real_graph()
    report("--help", command("--help", runs=5))
    report("show", command("show", graph, "happy dog", runs=5))
    report("search", command("search", graph, "fröhlicher Welpe"))
    shutil.rmtree(graph / "cache", ignore_errors=True)
    shared = ("query", graph, "shared-clusters", "-p", "languages=de,nl")
    report("query shared-clusters, building its cache", command(*shared, runs=1))
    report("query shared-clusters", command(*shared, runs=5))
    for name in ("concepts", "matches"):
        report(f"query {name}, as CSV", command("query", graph, name, "--format", "csv", runs=5))
