"""Commands that ask a graph questions, or load it into a server that answers them."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.cli.concept_page import concept_page
from mvso_kg.cli.options import (
    Format,
    Graph,
    Languages,
    modules_option,
)
from mvso_kg.cli.output import (
    password_prompt,
    print_outcome,
    print_rows,
    showing_progress,
    tell,
)

_MOST_PAGES = 6


def show(
    graph: Graph,
    text: Annotated[
        list[str],
        Argument(metavar="TEXT", help="An ANP's label, key, IRI or English, or a cluster's id."),
    ],
    languages: Languages = (),
    format: Format = "table",
) -> None:
    """Print a concept: its English, senses, sentiment, emotions, clusters and matches."""
    rows = mvso_kg.open(graph).show(" ".join(text), languages=languages)
    if format != "table":
        print_rows(rows, format)
    elif rows.height > _MOST_PAGES:
        print_rows(
            rows["language", "label", "english", "sentiment", "top_emotion", "subcluster_label"],
            format,
        )
    else:
        print("\n\n".join(map(concept_page, rows.iter_rows(named=True))))


def search(
    graph: Graph,
    text: Annotated[list[str], Argument(metavar="TEXT", help="Words in any language.")],
    languages: Languages = (),
    photos: Annotated[
        bool, Option("--photos", help="Find photos. This is for after detect.")
    ] = False,
    limit: Annotated[
        int, Option("-n", "--limit", min=1, help="How many to list.")
    ] = defaults.SEARCH_LIMIT,
    format: Format = "table",
) -> None:
    """Find concepts or photos by meaning."""
    opened, query = mvso_kg.open(graph), " ".join(text)
    if photos and languages:
        raise InputError("--languages chooses among concepts, and photos have no language")
    rows = (
        opened.search_photos(query, limit=limit)
        if photos
        else opened.search(query, languages=languages, limit=limit)
    )
    print_rows(rows, format)


def query(
    graph: Graph,
    name: Annotated[str | None, Argument(metavar="NAME", help="A named query.")] = None,
    sparql: Annotated[
        str | None, Option(metavar="QUERY", help="Your own SPARQL, or a .rq file.")
    ] = None,
    cypher: Annotated[
        str | None, Option(metavar="QUERY", help="Your own Cypher, or a .cypher file.")
    ] = None,
    parameters: Annotated[
        tuple[str, ...], Option("-p", "--parameter", metavar="KEY=VALUE", help="May be repeated.")
    ] = (),
    engine: Annotated[
        str | None,
        Option(
            metavar="cypher|sparql|URL",
            help="An embedded engine, or a server.",
            show_default=f"{defaults.QUERY_ENGINE} for a named query",
        ),
    ] = None,
    modules: Annotated[
        tuple[str, ...],
        modules_option("What your own query needs, so that the rest is not loaded:"),
    ] = (),
    format: Format = "table",
) -> None:
    """Run a named query, or your own SPARQL or Cypher.

    With GRAPH alone, list the named queries.
    """
    if sum(choice is not None for choice in (name, sparql, cypher)) > 1:
        raise InputError("give only one of a query's name, --sparql and --cypher")
    if modules and sparql is None and cypher is None:
        raise InputError("--modules is for your own query. A named one knows what it needs")
    opened = mvso_kg.open(graph, ask_password=password_prompt())
    given = dict(map(_key_and_value, parameters))
    typed = {key: _typed(value) for key, value in given.items()}
    if sparql is not None:
        rows = opened.sparql(_text(sparql), typed, engine=engine or "sparql", modules=modules)
    elif cypher is not None:
        rows = opened.cypher(_text(cypher), typed, engine=engine or "cypher", modules=modules)
    elif name is not None:
        rows = opened.query(name, given, engine=engine or defaults.QUERY_ENGINE)
    else:
        rows = opened.queries().drop(["note"] if format == "table" else [])
    print_rows(rows, format)
    if name and (note := opened.queries().filter(name=name)["note"].item()):
        tell(note)


def load(
    graph: Graph,
    url: Annotated[
        str,
        Argument(metavar="URL", help="Neo4j (neo4j://...) or a SPARQL Graph Store (http://...)."),
    ],
) -> None:
    """Load the graph into Neo4j or a SPARQL Graph Store.

    The password comes from NEO4J_PASSWORD or SPARQL_PASSWORD, or else a prompt.
    """
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph, ask_password=password_prompt()).load(url, progress=progress)
    print_outcome(outcome)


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
