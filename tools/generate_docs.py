"""Writes the manual's reference pages from the code that they describe. Run with `make docs`."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from typer import Context
from typer.core import TyperGroup
from typer.main import get_command

import mvso_kg
from mvso_kg.cli.app import app
from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.terms import Edge, Node, Resource
from mvso_kg.query.catalogue.header import named_query, query_names
from mvso_kg.release.validation.checks import all_checks

DOCS = Path(__file__).parent.parent / "docs"
_NOTICE = "<!-- Written by `make docs`. Edit its source, not this page. -->"


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines
    )


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def model() -> Iterable[str]:
    targets = [(entry.module, target) for entry in ENTRIES for target in entry.targets]
    edges = [edge for _, edge in targets if isinstance(edge, Edge)]
    arrows = (f"    {edge.start[0]} -->|{edge.type}| {edge.end[0]}" for edge in edges)
    yield "# The graph model"
    yield "One mapping, `mvso_kg/mapping/entries.py`, gives both forms of the graph."
    yield "## In Neo4j and Ladybug"
    yield "\n".join(["```mermaid", "flowchart LR", *arrows, "```"])
    yield "Every node has an `id`. A `MATCHES` is stored once, so match it undirected."
    yield _table(
        ("Label", "Module", "Properties"),
        (
            (
                f"`{node.label}`",
                module,
                _code(node.properties.replace("^", "").replace(".*$", "*").split()),
            )
            for module, node in targets
            if isinstance(node, Node)
        ),
    )
    described = {edge.type: _code(edge.properties.split()) for edge in edges if edge.properties}
    yield _table(("Relationship", "Properties"), ((f"`{k}`", v) for k, v in described.items()))
    yield "## In RDF"
    yield "`ontology/mvso.ttl` defines our own terms. Each prefix below is declared in queries."
    kinds: dict[tuple[str, str], dict[str, None]] = {}
    for module, resource in targets:
        if isinstance(resource, Resource):
            terms = [f"a {name.template}" for name in resource.classes]
            terms += [name for name, _ in resource.statements]
            kinds.setdefault((module, resource.subject.prefix), {}).update(dict.fromkeys(terms))
    yield _table(
        ("Module", "Subjects", "Classes and properties"),
        ((module, f"`{prefix}:`", _code(terms)) for (module, prefix), terms in kinds.items()),
    )


def catalogue() -> Iterable[str]:
    yield "# The named queries"
    yield (
        "Run one with `mvso-kg query GRAPH NAME -p KEY=VALUE`. Each is a `.rq` and a `.cypher`"
        " file in `queries/`, and gives the same rows on every engine."
    )
    for query in map(named_query, query_names()):
        yield f"## {query.name}"
        needs = f" It needs {' and '.join(query.needs)}." if query.needs else ""
        yield f"{query.purpose}.{needs} {query.note}".strip()
        if query.parameters:
            yield _table(
                ("Parameter", "Default", "Meaning"),
                (
                    (
                        f"`{name}`",
                        one.default,
                        one.about + f" ({_code(one.choices)})" * bool(one.choices),
                    )
                    for name, one in query.parameters.items()
                ),
            )


def checks() -> Iterable[str]:
    yield "# The checks"
    yield (
        "Codes are stable. A *shape* is SHACL Core, in `shapes/`. A *rule* spans the whole graph."
        " A *file* check compares checksums, and a *lineage* check runs with `release --previous`."
    )
    rows = all_checks()["code", "severity", "kind", "message", "remedy"].rows()
    yield _table(
        ("Code", "Severity", "Kind", "Finding", "Remedy"),
        ((f"`{code}`", *rest) for code, *rest in rows),
    )


def commands() -> Iterable[str]:
    yield "# Commands"
    yield (
        "Results go to standard output and progress to standard error. The exit status is 0 for"
        " success, 1 for a failed validation and 2 for bad input. JSON is a list of objects."
    )
    yield "`mvso-kg --install-completion` makes your shell complete commands and options."
    group = get_command(app)
    assert isinstance(group, TyperGroup)
    root = Context(group, None, "mvso-kg", terminal_width=96, **group.context_settings)
    yield f"```text\n{group.get_help(root)}\n```"
    for name, command in sorted(group.commands.items()):
        yield f"## {name}"
        yield f"```text\n{command.get_help(Context(command, root, name))}\n```"


def api_calls() -> dict[str, Callable[..., object]]:
    """The package's functions and a graph's methods, by their names in the manual."""
    members = {f"mvso_kg.{name}": getattr(mvso_kg, name) for name in mvso_kg.__all__}
    for name, member in inspect.getmembers(mvso_kg.Graph):
        if not name.startswith("_"):
            members[f"Graph.{name}"] = member
    return {name: member for name, member in members.items() if inspect.isfunction(member)}


def _signature(call: Callable[..., object]) -> str:
    """With the types as the source spells them, and the values of the defaults."""
    signature = inspect.signature(call)
    parameters = [one for one in signature.parameters.values() if one.name != "self"]
    parts, last_kind = [], None
    for one in parameters:
        if last_kind is one.POSITIONAL_ONLY and one.kind is not last_kind:
            parts.append("/")
        if one.kind is one.KEYWORD_ONLY and one.kind is not last_kind:
            parts.append("*")
        part = f"{one.name}: {one.annotation}"
        if one.default is not one.empty:
            part += f" = {getattr(one.default, '__name__', repr(one.default))}"
        parts.append(f"**{part}" if one.kind is one.VAR_KEYWORD else part)
        last_kind = one.kind
    inside = ", ".join(parts)
    if len(inside) > 60:
        inside = "\n" + "".join(f"    {part},\n" for part in parts)
    return f"{call.__name__}({inside}) -> {signature.return_annotation}"


def api() -> Iterable[str]:
    yield "# The Python API"
    yield (
        "Each command is one call. Rows come back as Polars frames, and a call that writes returns"
        " an `Outcome`. Bad input raises `mvso_kg.MvsoError`. So does a wrong keyword, whose error"
        " lists the right ones and is also a `TypeError`."
    )
    yield (
        '```python\nimport mvso_kg\n\ngraph = mvso_kg.open("graph")\n'
        'print(graph.query("shared-clusters", languages="de,nl"))\n'
        'print(graph.export("graph.ttl").summary)\n```'
    )
    yield _table(
        ("Type", "What to give"),
        (
            ("`AnyPath`", "A string or a `pathlib.Path`"),
            ("`AnyPaths`", "One path, or a list of them"),
            ("`Names`", 'A list of names, or one string with commas between, such as `"de,nl"`'),
            ("`Progress`", "A function of a step's name, the units done and the units in all"),
            ("`Warn`", "A function of a line of text. The default is `warnings.warn`"),
        ),
    )
    yield "## mvso_kg.Outcome"
    yield inspect.getdoc(mvso_kg.Outcome) or ""
    for name, call in api_calls().items():
        yield f"## {name}"
        yield f"```text\n{_signature(call)}\n```"
        yield inspect.getdoc(call) or ""


PAGES: dict[str, Callable[[], Iterable[str]]] = {
    "model.md": model,
    "catalogue.md": catalogue,
    "checks.md": checks,
    "commands.md": commands,
    "api.md": api,
}


def page(name: str) -> str:
    return "\n\n".join(filter(None, [_NOTICE, *PAGES[name]()])) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        (DOCS / name).write_text(page(name), encoding="utf-8")
