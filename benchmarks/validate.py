"""Validation against the bare engines, which run the same shapes and none of our other checks."""

import shutil
from collections.abc import Callable

from benchmarks import export
from benchmarks.harness import WORK, Timing, command, job, real_export, real_graph, report


def ours(target: str) -> Callable[[], object]:
    import mvso_kg.release.validation.validate

    return lambda: mvso_kg.validate(target, afresh=True)


def after_an_edit(original: str) -> Callable[[], object]:
    """A curator moves an ANP to another subcluster, in a graph that was validated before."""
    import mvso_kg.release.validation.validate
    from mvso_kg.store.snapshot import Snapshot

    shutil.rmtree(copy := WORK / "edited", ignore_errors=True)
    graph = mvso_kg.open(shutil.copytree(original, copy))
    graph.validate()
    subcluster = Snapshot.open(copy).read("memberships").filter(anp="en.old_house")["cluster"][0]
    (edits := WORK / "edit.csv").write_text(
        f"action,subject,target\nmove,en.happy_dog,{subcluster}\n"
    )
    graph.add("edits", edits)
    return graph.validate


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
    report("Validate Turtle (API)", job(ours, turtle, runs=3), "bare shacl", engine)
    report("Validate after an edit (API)", job(after_an_edit, graph, runs=3), "bare shacl", engine)
    report("validate GRAPH --afresh (CLI)", command("validate", graph, "--afresh"))
    report("validate FILE (CLI)", command("validate", turtle), "bare shacl", engine)
    report("Validate a graph (API)", api, "pySHACL", job(bare_pyshacl, turtle))
