"""Commands that ask a graph questions."""

import re
from pathlib import Path
from typing import Any

import click

import mvso_kg
from mvso_kg.base.errors import InputError
from mvso_kg.cli.concept_page import concept_page
from mvso_kg.cli.options import (
    COUNT,
    cli,
    format_option,
    graph_argument,
    languages_option,
    modules_option,
)
from mvso_kg.cli.output import password_prompt, print_rows, tell

_MOST_PAGES = 6


@cli.command()
@graph_argument
@click.argument("text", nargs=-1, required=True)
@languages_option
@format_option()
def show(graph: Path, text: tuple[str, ...], languages: tuple[str, ...], format: str) -> None:
    """Print a concept: its sentiment, emotions, clusters and matches.

    TEXT is an ANP's label, key or IRI, or a cluster's id.
    """
    rows = mvso_kg.open(graph).show(" ".join(text), languages=languages)
    if format != "table":
        print_rows(rows, format)
    elif rows.height > _MOST_PAGES:
        print_rows(
            rows["language", "label", "sentiment", "top_emotion", "subcluster_label"], format
        )
    else:
        print("\n\n".join(map(concept_page, rows.iter_rows(named=True))))


@cli.command()
@graph_argument
@click.argument("text", nargs=-1, required=True)
@languages_option
@click.option("--photos", is_flag=True, help="Find photos. This is for after detect.")
@click.option("-n", "--limit", type=COUNT, default=10, help="How many to list.")
@format_option()
def search(
    graph: Path,
    text: tuple[str, ...],
    languages: tuple[str, ...],
    photos: bool,
    limit: int,
    format: str,
) -> None:
    """Find concepts or photos by meaning, from TEXT in any language."""
    opened, query = mvso_kg.open(graph), " ".join(text)
    if photos and languages:
        raise InputError("--languages chooses among concepts, and photos have no language")
    rows = (
        opened.search_photos(query, limit=limit)
        if photos
        else opened.search(query, languages=languages, limit=limit)
    )
    print_rows(rows, format)


@cli.command()
@graph_argument
@click.argument("name", required=False)
@click.option("--sparql", metavar="QUERY", help="Your own SPARQL, or a .rq file.")
@click.option("--cypher", metavar="QUERY", help="Your own Cypher, or a .cypher file.")
@click.option("-p", "--parameter", multiple=True, metavar="KEY=VALUE", help="May be repeated.")
@click.option("--engine", metavar="cypher|sparql|URL", help="Default for named queries: cypher.")
@modules_option("What your own query needs, so that the rest is not loaded:")
@format_option()
def query(
    graph: Path,
    name: str | None,
    sparql: str | None,
    cypher: str | None,
    parameter: tuple[str, ...],
    engine: str | None,
    modules: tuple[str, ...],
    format: str,
) -> None:
    """Run a named query, or your own SPARQL or Cypher.

    With GRAPH alone, list the named queries.
    """
    if sum(choice is not None for choice in (name, sparql, cypher)) > 1:
        raise InputError("give only one of a query's name, --sparql and --cypher")
    if modules and sparql is None and cypher is None:
        raise InputError("--modules is for your own query. A named one knows what it needs")
    opened = mvso_kg.open(graph, ask_password=password_prompt())
    given = dict(map(_key_and_value, parameter))
    typed = {key: _typed(value) for key, value in given.items()}
    if sparql is not None:
        rows = opened.sparql(_text(sparql), typed, engine=engine or "sparql", modules=modules)
    elif cypher is not None:
        rows = opened.cypher(_text(cypher), typed, engine=engine or "cypher", modules=modules)
    elif name is not None:
        rows = opened.query(name, given, engine=engine or "cypher")
    else:
        rows = opened.queries().drop(["note"] if format == "table" else [])
    print_rows(rows, format)
    if name and (note := opened.queries().filter(name=name)["note"].item()):
        tell(note)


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
