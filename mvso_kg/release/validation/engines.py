"""The two SHACL engines, behind one function."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import polars as pl

from mvso_kg.base.errors import InputError, one_line

RESULT = dict.fromkeys(("focus", "value", "path", "shape", "component", "severity"), pl.String)
Row = tuple[str | None, ...]


def chosen_engine(name: str | None) -> str:
    """`shacl` unless it is absent: it has no wheel for Linux on Arm."""
    engine = name.lower() if name else "shacl" if find_spec("shacl") else "pyshacl"
    if engine not in _ENGINES:
        raise InputError(f"there is no SHACL engine {name!r}. Choose from {', '.join(_ENGINES)}")
    if not find_spec(engine):
        raise InputError(
            f"the package {engine} is not installed. `--engine pyshacl` needs no other"
        )
    return engine


def run_shacl(engine: str, shapes: str, data: Path) -> pl.DataFrame:
    """The results for a Turtle or N-Triples file, with terms in N-Triples syntax."""
    return pl.DataFrame(_ENGINES[engine](shapes, data), schema=RESULT, orient="row")


def _fast(shapes: str, data: Path) -> list[Row]:
    import shacl

    try:
        results = shacl.Shapes.from_turtle(shapes).validate_file(str(data)).results
    except ValueError as error:
        raise InputError(f"the shapes cannot be run: {one_line(error)}") from error
    return [
        (r.focus_node, r.value, r.path, r.source_shape, f"<{r.component_iri}>", r.severity)
        for r in results
    ]


def _reference(shapes: str, data: Path) -> list[Row]:
    import logging

    import pyoxigraph
    import pyshacl
    import rdflib
    from pyshacl.errors import ReportableRuntimeError
    from rdflib import SH

    def written(node: Any) -> str | None:
        if isinstance(node, rdflib.Literal):
            datatype = pyoxigraph.NamedNode(node.datatype) if node.datatype else None
            return str(pyoxigraph.Literal(str(node), language=node.language, datatype=datatype))
        return None if node is None else str(node.n3())

    # An ill-typed literal is a finding, which rdflib would also log with a traceback.
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)
    normalising, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
    try:
        graph = rdflib.Graph().parse(data, format="nt" if data.suffix == ".nt" else "turtle")
        _, report, _ = pyshacl.validate(
            graph, shacl_graph=rdflib.Graph().parse(data=shapes, format="nt"), inplace=True
        )
        if isinstance(report, ReportableRuntimeError):
            raise report
    except ReportableRuntimeError as error:
        raise InputError(f"the shapes cannot be run: {one_line(error.message)}") from error
    finally:
        rdflib.NORMALIZE_LITERALS = normalising
    fields = (SH.focusNode, SH.value, SH.resultPath, SH.sourceShape, SH.sourceConstraintComponent)
    return [
        (
            *(written(report.value(result, field)) for field in fields),
            str(report.value(result, SH.resultSeverity)).removeprefix(str(SH)),
        )
        for result in report.objects(None, SH.result)
    ]


_ENGINES = {"shacl": _fast, "pyshacl": _reference}
