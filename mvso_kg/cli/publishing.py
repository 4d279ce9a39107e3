"""Commands that hand a graph to others."""

import shlex
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

import mvso_kg
from mvso_kg.cli.options import (
    COUNT,
    PATH,
    cli,
    given,
    graph_argument,
    languages_option,
    modules_option,
    output_option,
    source_option,
)
from mvso_kg.cli.output import password_prompt, print_outcome, showing_progress, tell


@cli.command()
@graph_argument
@output_option("PATH", "Where to write. Default: standard output.", required=False)
@click.option(
    "-f",
    "--format",
    help="turtle, skos, ntriples, jsonld, rdfxml, graphml, sssom or neo4j-csv."
    " Default: by the file's name.",
)
@modules_option("Only")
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
    with showing_progress() as progress:
        chosen = {"modules": modules, "languages": languages}
        mvso_kg.open(graph).export(target, format, progress=progress, **chosen)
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


@cli.command()
@graph_argument
@output_option("FILE", "The page to write.")
@click.option("--figures", type=PATH, metavar="DIR", help="Also save each figure as SVG and PNG.")
@source_option
def report(graph: Path, output: Path, **options: Any) -> None:
    """Write one self-contained page with the papers' tables and figures."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).report(output, progress=progress, **given(options))
    print_outcome(outcome)


@cli.command()
@graph_argument
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 8000. 0 takes a free one.")
@click.option("--host", help="The address to listen on. Default: 127.0.0.1, this machine alone.")
@click.option(
    "--allow-host", "allow_hosts", multiple=True, metavar="NAME", help="A name that it goes by."
)
@click.option(
    "--seconds", type=click.FloatRange(0, min_open=True), help="A query's time. Default: 30."
)
@click.option("--rows", type=COUNT, help="A query's rows. Default: 100000.")
@click.option("--megabytes", type=COUNT, help="A query's memory. Default: 1024.")
@click.option("--workers", type=COUNT, help="Queries at once. Default: 4.")
@click.option("--upload-megabytes", type=COUNT, help="A photo's size. Default: 25.")
def serve(graph: Path, **options: Any) -> None:
    """Run the explorer, with a SPARQL endpoint at /sparql and a JSON API. It is read-only."""
    with ExitStack() as starting:
        progress = starting.enter_context(showing_progress())

        def ready(url: str) -> None:
            starting.close()
            print(f"Serving {graph} at {url} until Ctrl-C", flush=True)

        mvso_kg.open(graph).serve(progress=progress, ready=ready, **given(options))


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())
