"""Commands that export, check, compare and release."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.cli.options import (
    FORMAT_OPTION,
    Graph,
    Languages,
    Overwrite,
    lower_case,
    modules_option,
    output_option,
)
from mvso_kg.cli.output import cell, print_rows, showing_progress, tell

if TYPE_CHECKING:
    import polars as pl

_ROWS_A_CODE = {"error": 50, "warning": 50, "info": 6}

Shapes = Annotated[
    tuple[Path, ...], Option(metavar="FILE", help="Your own SHACL shapes, beside ours.")
]
Engine = Annotated[
    Literal["shacl", "pyshacl"] | None,
    Option(case_sensitive=False, help="What runs the shapes.", show_default="shacl, the fast one"),
]
FailOn = Annotated[
    Literal["error", "warning", "info"],
    Option(case_sensitive=False, help="The mildest severity that fails."),
]


def export(
    graph: Graph,
    output: Annotated[
        Path | None, output_option("PATH", "Where to write, if not to standard output.")
    ] = None,
    format: Annotated[
        str | None,
        Option(
            "-f",
            "--format",
            metavar="NAME",
            help="turtle, skos, ntriples, jsonld, rdfxml, graphml, sssom or neo4j-csv.",
            show_default="by the file's name",
        ),
    ] = None,
    modules: Annotated[tuple[str, ...], modules_option("Only")] = (),
    languages: Languages = (),
    name_uploaders: Annotated[
        bool, Option("--name-uploaders", help="Give uploaders' names, not pseudonyms.")
    ] = False,
    replace: Overwrite = False,
) -> None:
    """Write the graph as RDF, GraphML, SSSOM or files for Neo4j's importer."""
    target = output if output and str(output) != "-" else sys.stdout.buffer
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).export(
            target,
            format,
            modules=modules,
            languages=languages,
            name_uploaders=name_uploaders,
            replace=replace,
            progress=progress,
        )
    if target is output:
        tell(outcome.summary)
    if lower_case(format) == "neo4j-csv":
        print(f"With Neo4j stopped, run: {shlex.quote(f'{output}/import.sh')}")


def validate(
    targets: Annotated[
        list[Path],
        Argument(metavar="GRAPH|RELEASE|FILE", help="Several RDF files are taken together."),
    ],
    shapes: Shapes = (),
    engine: Engine = None,
    fail_on: FailOn = defaults.FAIL_ON,
    format: Annotated[Literal["table", "csv", "json", "html", "shacl"], FORMAT_OPTION] = "table",
    afresh: Annotated[
        bool, Option("--afresh", help="Run every shape, even where a graph is unchanged.")
    ] = False,
    all_advice: Annotated[
        bool, Option("--all-advice", help="List SKOS advice everywhere that it applies.")
    ] = False,
) -> None:
    """Check a graph, a release or RDF files. Exits with 1 if it fails."""
    with showing_progress() as progress:
        report = mvso_kg.validate(
            targets,
            shapes=shapes,
            engine=engine,
            afresh=afresh,
            all_advice=all_advice,
            progress=progress,
        )
    if format == "table":
        _print_by_code(report.findings)
    elif format in ("html", "shacl"):
        sys.stdout.write(report.to_html(fail_on) if format == "html" else report.to_shacl())
    else:
        print_rows(report.findings, format)
    for line in (*report.notes, str(report.coverage), report.verdict(fail_on)):
        tell(line)
    sys.exit(0 if report.passes(fail_on) else 1)


def release(
    graph: Graph,
    version: Annotated[str, Argument(metavar="VERSION", help="Its name, such as 1.0.")],
    output: Annotated[Path, output_option("DIR", "A new folder for this version.")],
    previous: Annotated[tuple[Path, ...], Option(metavar="DIR", help="The release before.")] = (),
    title: Annotated[str | None, Option(help="The data set's title.")] = None,
    creators: Annotated[
        tuple[str, ...], Option("--creator", metavar="NAME", help="May be repeated.")
    ] = (),
    license: Annotated[
        str | None,
        Option("--license", "--licence", metavar="URL", help="None is stated unless you give one."),
    ] = None,
    date: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help="None is stated unless you give one.")
    ] = None,
    shapes: Shapes = (),
    engine: Engine = None,
    fail_on: FailOn = defaults.FAIL_ON,
) -> None:
    """Validate and publish a version. Exits with 1, and writes nothing, if it fails."""
    from mvso_kg.release.validation.report import ValidationFailed

    try:
        with showing_progress() as progress:
            outcome = mvso_kg.open(graph).release(
                version,
                output,
                title=title,
                creators=creators,
                license=license,
                date=date,
                previous=previous,
                shapes=shapes,
                engine=engine,
                fail_on=fail_on,
                progress=progress,
            )
    except ValidationFailed as failure:
        _print_by_code(failure.report.findings)
        tell(f"{failure}. Nothing was published.")
        sys.exit(1)
    for note in outcome.notes:
        tell(note)
    print(outcome.summary)


def diff(
    old: Annotated[Path, Argument(metavar="OLD", help="The earlier version.")],
    new: Annotated[Path, Argument(metavar="NEW", help="The later version.")],
    format: Annotated[Literal["table", "csv", "json", "markdown"], FORMAT_OPTION] = "table",
) -> None:
    """List what changed between two graphs, releases or RDF files.

    GRAPH@3 is revision 3 of a graph.
    """
    from mvso_kg.release.diff.markdown import markdown

    changes = mvso_kg.diff(old, new)
    if format == "markdown":
        sys.stdout.write(markdown(changes))
    elif format == "table":
        print_rows(changes.select(*changes.drop("subject"), "subject"), format)
    else:
        print_rows(changes, format)


def _print_by_code(findings: "pl.DataFrame") -> None:
    groups = findings.group_by("severity", "code", "message", "remedy", maintain_order=True)
    for (severity, code, message, remedy), rows in groups:
        print(f"{severity} {cell(code)} ({rows.height:,}): {cell(message)}")
        if remedy:
            print(f"Remedy: {cell(remedy)}")
        shown = rows["label", "value", "path", "focus"].head(_ROWS_A_CODE[severity])
        print_rows(shown.select(column for column in shown if column.count()), "table")
        if rest := rows.height - shown.height:
            print(f"and {rest:,} more, which --format csv lists")
        print()
