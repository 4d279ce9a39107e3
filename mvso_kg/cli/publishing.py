"""Commands that check a graph and hand it to others."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

import mvso_kg
from mvso_kg.cli.options import Format, GraphPath, Languages, RowFormat
from mvso_kg.cli.output import cell, print_rows, tell

if TYPE_CHECKING:
    import polars as pl

app = Typer()


@app.command()
def export(
    graph: GraphPath,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file. Default: standard output.")
    ] = None,
    format: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            help="turtle, skos, ntriples, jsonld or rdfxml. Default: by the file's name.",
        ),
    ] = None,
    modules: Annotated[
        list[str] | None,
        Option("--module", "--modules", "-m", help="Only core, lexicon, emotions or mappings."),
    ] = None,
    languages: Languages = None,
) -> None:
    """Write the graph as RDF."""
    target = output if output and str(output) != "-" else sys.stdout.buffer
    mvso_kg.open(graph).export(target, format, modules=modules or (), languages=languages or ())
    if target is output:
        tell(f"Wrote {output}")


@app.command()
def validate(
    targets: Annotated[list[Path], Argument(metavar="GRAPH|FILE...", help="What to check.")],
    shapes: Annotated[list[Path] | None, Option(help="Your own SHACL shapes, beside ours.")] = None,
    engine: Annotated[str | None, Option(help="shacl (the default) or pyshacl.")] = None,
    format: Format = RowFormat.table,
) -> None:
    """Check a graph or RDF files. Exits with 1 if there is an error."""
    report = mvso_kg.validate(targets, shapes=shapes or (), engine=engine)
    if format == "table":
        _print_by_code(report.findings)
    else:
        print_rows(report.findings, format)
    counts = ", ".join(f"{name}: {report.count(name):,}" for name in ("error", "warning", "info"))
    tell(f"{'Passed' if report.passes() else 'Failed'} ({counts})")
    if not report.passes():
        raise Exit(1)


def _print_by_code(findings: "pl.DataFrame") -> None:
    groups = findings.group_by("severity", "code", "message", "remedy", maintain_order=True)
    for (severity, code, message, remedy), rows in groups:
        print(f"{severity} {cell(code)} ({rows.height:,}): {cell(message)}")
        if remedy:
            print(f"Remedy: {cell(remedy)}")
        print_rows(rows["label", "value", "focus"], "table")
        print()
