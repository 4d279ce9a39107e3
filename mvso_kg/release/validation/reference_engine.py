"""Calls pySHACL."""

import logging
import re
import sys
import unicodedata
import warnings
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import pyoxigraph
import pyshacl
import rdflib
from rdflib import SH

from mvso_kg.release.validation.fast_engine import Row
from mvso_kg.release.validation.shapes import FIELD

_ONE_AT_A_TIME = Lock()  # rdflib's settings are global
_TEXT_OR_FILTER = re.compile(
    r"""(?P<quote>"{3}|'{3}|"|')(?:\\.|.)*?(?P=quote)|<[^<>\s]*>|#[^\n]*"""
    r"|(?<![\w:?$-])(?P<filter>FILTER\s*\()",
    re.IGNORECASE | re.DOTALL,
)


def results(shapes: str, data: Path) -> list[Row]:
    # An ill-typed literal is a finding, which rdflib would also log with a traceback.
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)
    with _ONE_AT_A_TIME, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="rdflib")
        normalising, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
        try:
            report = _report(shapes, data)
        finally:
            rdflib.NORMALIZE_LITERALS = normalising
    fields = (SH.focusNode, SH.value, SH.resultPath, SH.sourceShape, SH.sourceConstraintComponent)
    return [
        (
            *(_written(report.value(result, field)) for field in fields),
            next((str(m) for m in report.objects(result, SH.resultMessage) if FIELD in m), None),
        )
        for result in report.objects(None, SH.result)
    ]


def _report(shapes: str, data: Path) -> Any:
    graph = rdflib.Graph().parse(data, format="nt" if data.suffix == ".nt" else "turtle")
    shapes_graph = rdflib.Graph().parse(data=shapes, format="nt")
    rewritings = {SH.pattern: _for_python, SH.ask: _keeping_filters, SH.select: _keeping_filters}
    for term, rewritten in rewritings.items():
        for shape, text in list(shapes_graph.subject_objects(term)):
            shapes_graph.remove((shape, term, text))
            shapes_graph.add((shape, term, rdflib.Literal(rewritten(str(text)))))
    has_query_targets = (None, SH.target, None) in shapes_graph
    _, report, _ = pyshacl.validate(
        graph, shacl_graph=shapes_graph, inplace=True, advanced=has_query_targets
    )
    if isinstance(report, Exception):
        raise report
    return report


def _written(node: Any) -> str | None:
    if isinstance(node, rdflib.Literal):
        datatype = pyoxigraph.NamedNode(node.datatype) if node.datatype else None
        return str(pyoxigraph.Literal(str(node), language=node.language, datatype=datatype))
    return None if node is None else str(node.n3())


def _keeping_filters(query: str) -> str:
    """rdflib drops a filter that is only a false constant, so each one gets an operator."""
    return _TEXT_OR_FILTER.sub(lambda m: m[0] + ("true && " if m["filter"] else ""), query)


def _for_python(pattern: str) -> str:
    r"""SHACL's patterns have Unicode categories such as \p{Lu}, which Python's lack."""
    pieces, in_brackets = [], False
    for piece in re.findall(r"\\[pP]\{[CLMNPSZ][a-z]?\}|\\?.", pattern, re.DOTALL):
        if len(piece) > 2:
            ranges = _category(piece[3:-1], is_wanted=piece[1] == "p")
            pieces.append(ranges if in_brackets else f"[{ranges}]")
        else:
            in_brackets = piece == "[" or (in_brackets and piece != "]")
            pieces.append(piece)
    return "".join(pieces)


@cache
def _category(name: str, is_wanted: bool) -> str:
    characters = map(chr, range(sys.maxunicode + 1))
    chosen = bytes(unicodedata.category(c).startswith(name) == is_wanted for c in characters)
    runs = re.finditer(b"\x01+", chosen)
    return "".join(rf"\U{run.start():08x}-\U{run.end() - 1:08x}" for run in runs)
