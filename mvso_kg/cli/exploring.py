"""Commands that ask a graph questions."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

import mvso_kg
from mvso_kg.cli.concept_page import concept_page
from mvso_kg.cli.options import Format, GraphPath, Languages, RowFormat
from mvso_kg.cli.output import print_rows
from mvso_kg.errors import InputError

app = Typer()

_MOST_PAGES = 6


@app.command()
def show(
    graph: GraphPath,
    text: Annotated[str, Argument(help="An ANP's label, key or IRI, or a cluster's id.")],
    languages: Languages = None,
    format: Format = RowFormat.table,
) -> None:
    """Print a concept: its sentiment, emotions, clusters and matches."""
    rows = mvso_kg.open(graph).show(text, languages=languages or ())
    if format != "table":
        print_rows(rows, format)
    elif rows.height > _MOST_PAGES:
        print_rows(
            rows["language", "label", "sentiment", "top_emotion", "subcluster_label"], format
        )
    else:
        print("\n\n".join(map(concept_page, rows.iter_rows(named=True))))


@app.command()
def search(
    graph: GraphPath,
    text: Annotated[str, Argument(help="Words in any language.")],
    languages: Languages = None,
    limit: Annotated[int, Option("--limit", "-n", min=1, help="How many to list.")] = 10,
    format: Format = RowFormat.table,
) -> None:
    """Find concepts by meaning."""
    print_rows(mvso_kg.open(graph).search(text, languages=languages or (), limit=limit), format)


@app.command()
def query(
    graph: GraphPath,
    name: Annotated[str | None, Argument(help="A named query. Leave out to list them.")] = None,
    sparql: Annotated[str | None, Option(help="Your own SPARQL, or a .rq file.")] = None,
    cypher: Annotated[str | None, Option(help="Your own Cypher, or a .cypher file.")] = None,
    parameter: Annotated[
        list[str] | None, Option("--parameter", "-p", metavar="KEY=VALUE", help="May repeat.")
    ] = None,
    engine: Annotated[str | None, Option(help="cypher (the default) or sparql.")] = None,
    format: Format = RowFormat.table,
) -> None:
    """Run a named query, or your own SPARQL or Cypher."""
    if sum(choice is not None for choice in (name, sparql, cypher)) > 1:
        raise InputError("give only one of a query's name, --sparql and --cypher")
    opened = mvso_kg.open(graph)
    given = dict(map(_key_and_value, parameter or ()))
    typed = {key: _typed(value) for key, value in given.items()}
    if sparql is not None:
        rows = opened.sparql(_text(sparql), typed, engine=engine or "sparql")
    elif cypher is not None:
        rows = opened.cypher(_text(cypher), typed, engine=engine or "cypher")
    elif name is not None:
        rows = opened.query(name, given, engine=engine or "cypher")
    else:
        rows = opened.queries()
    print_rows(rows, format)


def _key_and_value(parameter: str) -> tuple[str, str]:
    key, equals, value = parameter.partition("=")
    if not equals:
        raise InputError(f"a parameter is KEY=VALUE, not {parameter!r}")
    return key.strip(), value


def _typed(value: str) -> Any:
    """The user's own queries declare no types, so what looks like a number is one."""
    if re.fullmatch(r"-?(0|[1-9]\d{0,17})", value):
        return int(value)
    return float(value) if re.fullmatch(r"-?\d*\.\d+", value) else value


def _text(query: str) -> str:
    if re.fullmatch(r"[^\n{(]+\.(rq|sparql|cypher|cql)", query):
        from mvso_kg.readers.text import read_text

        return read_text(Path(query)).content
    return query
