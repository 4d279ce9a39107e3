"""Commands that hand a graph to others."""

import shlex
import sys
from pathlib import Path

import click

import mvso_kg
from mvso_kg.cli.options import (
    cli,
    graph_argument,
    languages_option,
    output_option,
)
from mvso_kg.cli.output import password_prompt, showing_progress, tell


@cli.command()
@graph_argument
@output_option("PATH", "Where to write. Default: standard output.", required=False)
@click.option(
    "-f",
    "--format",
    help="turtle, skos, ntriples, jsonld, rdfxml, graphml, sssom or neo4j-csv."
    " Default: by the file's name.",
)
@click.option(
    "-m",
    "--modules",
    "--module",
    multiple=True,
    metavar="NAMES",
    help="Only some of core, lexicon, emotions, mappings, clusterings, portraits, images and"
    " detections.",
)
@languages_option
def export(
    graph: Path,
    output: Path | None,
    format: str | None,
    modules: tuple[str, ...],
    languages: tuple[str, ...],
) -> None:
    """Write the graph as RDF, GraphML, SSSOM or files for Neo4j's importer."""
    target = output if output and str(output) != "-" else sys.stdout.buffer
    mvso_kg.open(graph).export(target, format, modules=modules, languages=languages)
    if target is output:
        tell(f"Wrote {output}")
    if (format or "").lower() == "neo4j-csv":
        print(f"With Neo4j stopped, run: {shlex.quote(f'{output}/import.sh')}")


@cli.command()
@graph_argument
@click.argument("url")
def load(graph: Path, url: str) -> None:
    """Load the graph into Neo4j (neo4j://...) or a SPARQL Graph Store (http://...).

    The password comes from NEO4J_PASSWORD or SPARQL_PASSWORD, or else a prompt.
    """
    with showing_progress() as progress:
        loaded = mvso_kg.open(graph, ask_password=password_prompt()).load(url, progress=progress)
    print(f"Loaded {_counted(loaded.counts)} into {loaded.place}.")
    if loaded.changes is not None:
        print(f"Changes: {_counted(loaded.changes) or 'none'}.")


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())
