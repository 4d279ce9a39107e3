"""Commands that check a graph and hand it to others."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

import mvso_kg
from mvso_kg.cli.options import (
    PATH,
    cli,
    format_option,
    graph_argument,
    languages_option,
    one_of,
    output_option,
)
from mvso_kg.cli.output import cell, password_prompt, print_rows, showing_progress, tell

if TYPE_CHECKING:
    import polars as pl

_ROWS_A_CODE = {"error": 50, "warning": 50, "info": 6}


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
    help="Only some of core, lexicon, emotions and mappings.",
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


@cli.command()
@click.argument("targets", type=PATH, nargs=-1, required=True, metavar="GRAPH|FILE...")
@click.option("--shapes", type=PATH, multiple=True, help="Your own SHACL shapes, beside ours.")
@click.option("--engine", type=one_of("shacl", "pyshacl"), help="Default: shacl, the fast one.")
@format_option()
def validate(
    targets: tuple[Path, ...], shapes: tuple[Path, ...], engine: str | None, format: str
) -> None:
    """Check a graph or RDF files. Exits with 1 if there is an error."""
    report = mvso_kg.validate(targets, shapes=shapes, engine=engine)
    if format == "table":
        _print_by_code(report.findings)
    else:
        print_rows(report.findings, format)
    counts = ", ".join(f"{name}: {report.count(name):,}" for name in ("error", "warning", "info"))
    tell(f"{'Passed' if report.passes() else 'Failed'} ({counts})")
    if not report.passes():
        sys.exit(1)


def _print_by_code(findings: "pl.DataFrame") -> None:
    groups = findings.group_by("severity", "code", "message", "remedy", maintain_order=True)
    for (severity, code, message, remedy), rows in groups:
        print(f"{severity} {cell(code)} ({rows.height:,}): {cell(message)}")
        if remedy:
            print(f"Remedy: {cell(remedy)}")
        shown = rows["label", "value", "focus"].head(_ROWS_A_CODE[severity])
        print_rows(shown if shown["value"].count() else shown.drop("value"), "table")
        if rest := rows.height - shown.height:
            print(f"and {rest:,} more, which --format csv lists")
        print()
