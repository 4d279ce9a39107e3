"""Each command on the sample and on MVSO: from a cold process, and as a second call in Python."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from support import write_csv

import mvso_kg
from benchmarks.harness import WORK, command, data, job, output_of, real_graph, report

SMALL, LARGE, OUT = WORK / "small", WORK / "large", WORK / "out"
EDITS, RATINGS, PHOTOS = WORK / "edits.csv", WORK / "ratings.csv", WORK / "photos.csv"
COUNT = "MATCH (a:ANP) RETURN count(*)"
CALLS: dict[str, tuple[tuple[object, ...], Callable[[mvso_kg.Graph], object]]] = {
    "show": (("happy dog",), lambda g: g.show("happy dog")),
    "search": (("fröhlicher Welpe",), lambda g: g.search("fröhlicher Welpe")),
    "query shared-clusters": ((), lambda g: g.query("shared-clusters")),
    "query concepts": ((), lambda g: g.query("concepts")),
    "query --cypher": ((COUNT,), lambda g: g.cypher(COUNT)),
    "flags": ((), lambda g: g.flags()),
    "export": (("-o", OUT / "a.ttl"), lambda g: g.export(OUT / "a.ttl")),
    "validate": ((), lambda g: g.validate()),
    "diff": ((SMALL,), lambda g: mvso_kg.diff(g.path, SMALL)),
    "evaluate": ((), lambda g: g.evaluate()),
    "report": (("-o", OUT / "a.html"), lambda g: g.report(OUT / "a.html")),
    "tasks ratings": (("-o", OUT), lambda g: g.tasks("ratings", OUT)),
    "add edits": ((EDITS,), lambda g: g.add("edits", EDITS)),
    "add ratings": ((RATINGS,), lambda g: g.add("ratings", RATINGS)),
    "add photos": ((PHOTOS,), lambda g: g.add("photos", PHOTOS)),
    "embed": ((PHOTOS,), lambda g: g.embed(PHOTOS)),
    "match": ((), lambda g: g.match()),
    "cluster": ((), lambda g: g.cluster()),
}


def second_call(name: str, folder: str) -> Callable[[], object]:
    call, graph = CALLS[name][1], mvso_kg.open(folder)
    shutil.rmtree(OUT, ignore_errors=True)
    call(graph)
    shutil.rmtree(OUT, ignore_errors=True)
    return lambda: call(graph)


def _write_inputs(graph: Path) -> None:
    """The ratings are synthetic."""
    anps = mvso_kg.open(graph).query("concepts")["language", "key"].rows()
    rated = (
        (*anp, worker, 1 + (n + worker) % 5) for n, anp in enumerate(anps) for worker in range(5)
    )
    write_csv(RATINGS, [("language", "key", "worker", "answer"), *rated])
    write_csv(EDITS, [("action", "language", "key", "value"), ("note", "en", "happy dog", "Good")])
    shutil.copyfile(data() / "flickr/landmarks.csv", PHOTOS)


def run() -> None:
    os.environ["MVSO_KG_CACHE"] = str(WORK / "cache")
    report("--help", command("--help", runs=5))
    for folder in (SMALL, LARGE):
        shutil.rmtree(folder, ignore_errors=True)
    report("build, the sample (CLI)", output_of("build", "-o", SMALL)[0])
    shutil.copytree(real_graph(), LARGE)
    for size, graph in (("sample", SMALL), ("MVSO", LARGE)):
        _write_inputs(graph)
        for name, (arguments, _) in CALLS.items():
            api = job(second_call, name, graph)
            shutil.rmtree(OUT, ignore_errors=True)
            verb, *rest = name.split()
            cli = command(verb, graph, *rest, *arguments, runs=1)
            report(f"{name}, {size} (API, then CLI)", api, "", cli)
