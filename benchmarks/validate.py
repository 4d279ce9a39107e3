"""Validation against the bare engines, which run the same shapes and none of our other checks."""

from collections.abc import Callable

from benchmarks import export
from benchmarks.harness import Timing, command, job, real_export, real_graph, report


def ours(graph: str) -> Callable[[], object]:
    import mvso_kg.release.validation.validate

    return lambda: mvso_kg.validate(graph)


def bare_engine(turtle: str) -> Callable[[], object]:
    import shacl

    from mvso_kg.release.validation.shapes import Shapes

    shapes = Shapes.read().text
    return lambda: shacl.Shapes.from_turtle(shapes).validate_file(turtle)


def bare_pyshacl(turtle: str) -> Callable[[], object]:
    import pyshacl

    from mvso_kg.release.validation.shapes import Shapes

    shapes = Shapes.read().text
    return lambda: pyshacl.validate(turtle, shacl_graph=shapes, shacl_graph_format="nt")


def run() -> None:
    graph, turtle = real_graph(), real_export("mvso.ttl")
    api, engine = job(ours, graph, runs=3), job(bare_engine, turtle, runs=3)
    both = Timing(engine.seconds + job(export.ours, graph, runs=3).seconds, engine.megabytes)
    report("Validate a graph (API)", api, "bare shacl, plus our export", both)
    report("validate GRAPH (CLI)", command("validate", graph))
    report("validate FILE (CLI)", command("validate", turtle), "bare shacl", engine)
    report("Validate a graph (API)", api, "pySHACL", job(bare_pyshacl, turtle))
