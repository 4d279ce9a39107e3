"""Refuses, by name, what an engine would skip in silence or the two would read differently."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.rdf.statements import term
from mvso_kg.release.validation.shape_graph import (
    ONE_SHAPE,
    SH,
    SHAPE_LISTS,
    TARGETS,
    ShapeGraph,
    short,
)
from mvso_kg.release.validation.shape_queries import QUERIES, require_runnable

_DASH = "<http://datashapes.org/dash#"
_COUNTS = "minCount maxCount minLength maxLength qualifiedMinCount qualifiedMaxCount"
_BOUNDS = "minInclusive maxInclusive minExclusive maxExclusive"
_SWITCHES = "closed deactivated uniqueLang qualifiedValueShapesDisjoint optional"
_IRIS = (
    "class datatype equals disjoint lessThan lessThanOrEquals severity targetClass"
    " targetSubjectsOf targetObjectsOf"
)
_PROPERTIES = f"""{_COUNTS} {_BOUNDS} {_SWITCHES} {_IRIS} targetNode target nodeKind pattern flags
    languageIn in hasValue ignoredProperties not and or xone node property qualifiedValueShape path
    inversePath alternativePath zeroOrMorePath oneOrMorePath zeroOrOnePath message name description
    order group defaultValue sparql select ask prefixes declare prefix namespace parameter validator
    nodeValidator propertyValidator labelTemplate shapesGraph suggestedShapesGraph conforms result
    focusNode resultPath value sourceShape sourceConstraint sourceConstraintComponent detail
    resultMessage resultSeverity shapesGraphWellFormed"""
_CLASSES = """Shape NodeShape PropertyShape PropertyGroup Severity ConstraintComponent Parameter
    PrefixDeclaration SPARQLConstraint SPARQLAskValidator SPARQLSelectValidator SPARQLTarget
    SPARQLExecutable SPARQLSelectExecutable SPARQLAskExecutable Validator Target ValidationReport
    ValidationResult"""
_FORM_HINTS = "editor viewer hidden readOnly propertyRole"
_KNOWN = {
    *(f"{SH}{name}>" for name in f"{_PROPERTIES} {_CLASSES}".split()),
    *(f"{_DASH}{name}>" for name in _FORM_HINTS.split()),
}
_OF_SHACL = re.compile(r"<https?://((www\.)?w3\.org/ns/shacl[#/]|datashapes\.org/(dash|tosh)#)")

_VALUES = {
    _COUNTS: (r'"\+?\d+"\^\^<.*#integer>', "a whole number, without quotes"),
    _BOUNDS: ('".*', "a literal"),
    _SWITCHES: (r'"(true|false|0|1)"\^\^<.*#boolean>', "true or false, without quotes"),
    _IRIS: ("<.*", "an IRI"),
    "targetNode": ('[<"].*', "an IRI or a literal"),
    "pattern flags select ask": ('".*"', "plain text"),
    "nodeKind": (
        f"{SH}(IRI|Literal|BlankNode|BlankNodeOrIRI|BlankNodeOrLiteral|IRIOrLiteral)>",
        "a kind such as sh:IRI",
    ),
}
_AT_MOST_ONCE = (
    f"{_COUNTS} {_BOUNDS} {_SWITCHES} datatype nodeKind severity path in languageIn flags"
    " qualifiedValueShape select ask"
)
_NEEDS = {
    "minCount maxCount uniqueLang lessThan lessThanOrEquals": "sh:path",
    "qualifiedValueShape": "sh:qualifiedMinCount sh:qualifiedMaxCount",
    "flags": "sh:pattern",
    "parameter": "sh:validator sh:nodeValidator sh:propertyValidator",
}
_VALUE_NEEDS = {
    "property": "sh:path",
    "sparql target nodeValidator propertyValidator": "sh:select",
    "validator": "sh:ask",
}


def require_well_formed(file: ShapeGraph, whole: ShapeGraph, path: Path) -> None:
    """`whole` also has the other files, where this one's shapes may be continued."""
    for fault in _faults(file, whole):
        raise InputError(fault, path)
    for node, name, value in _uses(file, "path in languageIn ignoredProperties and or xone"):
        with _naming(node, name, path):
            whole.path(value) if name == "path" else whole.members(value)
    for node, name, _ in _uses(file, QUERIES):
        with _naming(node, name, path):
            require_runnable(whole, node)
    for shape in {shape for shape, _ in file.pairs(f"{ONE_SHAPE} {SHAPE_LISTS}")}:
        for part in whole.parts(shape):
            if part not in whole.facts and not part.startswith("_:"):
                raise InputError(
                    f"the shape {part} is used but not defined. Give its file with --shapes", path
                )


@contextmanager
def _naming(node: str, name: str, path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"sh:{name} of {short(node)}: {error}", path) from error


def _uses(graph: ShapeGraph, names: str) -> Iterator[tuple[str, str, str]]:
    for name in names.split():
        for node, value in graph.pairs(f"sh:{name}"):
            yield node, name, value


def _faults(file: ShapeGraph, whole: ShapeGraph) -> Iterator[str]:
    parameters = {p for _, o in whole.pairs("sh:parameter") for p in whole.values(o, "sh:path")}
    for node, predicate, value in file.triples:
        if predicate == term("sh:nodeShape") and not whole.values(node, f"sh:path {TARGETS}"):
            continue  # data that names its shape, as a draft of SHACL had it: `Targets` notes it
        used = value if predicate == term("rdf:type") else predicate
        if _OF_SHACL.match(used) and used not in _KNOWN and used not in parameters:
            yield (
                f"{short(used)} is misspelt, or is beyond SHACL Core, SHACL-SPARQL and SPARQL"
                " targets, so it would not be run. Correct it or remove it"
            )
    for names, (pattern, wanted) in _VALUES.items():
        for node, name, value in _uses(file, names):
            if not re.fullmatch(pattern, value):
                yield f"sh:{name} of {short(node)} must be {wanted}, not {short(value)}"
    for node, name, _ in _uses(file, _AT_MOST_ONCE):
        if len(whole.values(node, f"sh:{name}")) > 1:
            yield f"{short(node)} has more than one sh:{name}"
    for names, needed in _NEEDS.items():
        for node, name, _ in _uses(file, names):
            if not whole.values(node, needed):
                yield f"{short(node)} has sh:{name}, which needs {' or '.join(needed.split())}"
    for names, needed in _VALUE_NEEDS.items():
        for node, name, value in _uses(file, names):
            if not whole.values(value, needed) and not whole.is_deactivated(value):
                which = value if value.startswith("<") else "a value"
                yield f"sh:{name} of {short(node)} cannot be run: {which} has no {needed}"
    for node, _, _ in _uses(file, "parameter"):
        if node not in whole.instances("sh:ConstraintComponent"):
            yield f"{short(node)} has sh:parameter, but is not a sh:ConstraintComponent"
