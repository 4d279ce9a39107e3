"""The SPARQL in shapes: its prefixes, and what SHACL's rules of pre-binding forbid in it."""

from collections.abc import Iterator
from typing import Any

from mvso_kg.base.errors import InputError, one_line
from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.release.validation.shape_graph import ShapeGraph, text

QUERIES = "select ask"
_FORBIDDEN = {
    "MinusGraphPattern": "MINUS",
    "ServiceGraphPattern": "SERVICE",
    "DatasetClause": "FROM",
}
_PRE_BOUND = {"this", "shapesGraph", "currentShape"}


def query_text(graph: ShapeGraph, node: str) -> str:
    """With the prefixes that are declared for it."""
    sources, seen, lines = graph.values(node, "sh:prefixes"), set(), []
    while sources:
        if (source := sources.pop()) not in seen:
            seen.add(source)
            sources += graph.values(source, "owl:imports")
            for declaration in graph.values(source, "sh:declare"):
                for prefix in graph.values(declaration, "sh:prefix"):
                    for namespace in graph.values(declaration, "sh:namespace"):
                        lines.append(f"PREFIX {text(prefix)}: <{text(namespace)}>\n")
    return "".join(lines) + text(graph.values(node, "sh:select sh:ask")[0])


def require_runnable(graph: ShapeGraph, node: str) -> None:
    from rdflib.plugins.sparql.parser import parseQuery

    try:
        tree = list(_clauses(parseQuery(query_text(graph, node))))
    except Exception as error:  # the parser has no error class of its own
        raise InputError(f"not valid SPARQL: {one_line(error)}") from error
    is_target = any(target == node for _, target in graph.pairs("sh:target"))
    prefixes = {c.prefix or "": str(c.iri) for c in tree if c.name == "PrefixDecl"}
    for clause in tree:
        if fault := _fault(clause, prefixes) or (None if is_target else _rebinding(clause)):
            raise InputError(fault)


def _clauses(node: Any) -> Iterator[Any]:
    if isinstance(node, dict):
        yield node
        node = node.values()
    if not isinstance(node, str) and hasattr(node, "__iter__"):
        for child in node:
            yield from _clauses(child)


def _projected(select: Any) -> set[str]:
    return {str(column.var or column.evar) for column in select.projection or ()}


def _fault(clause: Any, prefixes: dict[str, str]) -> str | None:
    if clause.name in _FORBIDDEN:
        return f"{_FORBIDDEN[clause.name]} is not allowed in a shape"
    if clause.name == "pname" and (clause.prefix or "") not in prefixes:
        return f"the prefix {clause.prefix or ''}: needs sh:prefixes with a sh:declare"
    if clause.name == "Function":
        iri = clause.iri
        if not isinstance(iri, str):
            iri = prefixes.get(iri.prefix or "", f"{iri.prefix}:") + iri.localname
        if not str(iri).startswith(VOCABULARIES["xsd"]):
            return f"the function <{iri}> is not one of SPARQL's own"
    if clause.name == "SelectQuery" and "failure" in _projected(clause):
        return "?failure is not run. Leave it out, and each row is a finding"
    if clause.name == "SelectQuery" and clause.projection and "this" not in _projected(clause):
        return "the query must select $this"
    return None


def _rebinding(clause: Any) -> str | None:
    if clause.name in ("InlineData", "ValuesClause"):
        return "VALUES is not allowed in a constraint"
    if clause.name == "SubSelect" and "this" not in _projected(clause):
        return "a subquery must select $this by name"
    assigned = clause.var if clause.name == "Bind" else clause.evar
    if assigned is not None and str(assigned) in _PRE_BOUND:
        return f"${assigned} is bound already, so AS cannot set it"
    return None
