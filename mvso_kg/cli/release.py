"""Commands that check, compare and release."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import mvso_kg
from mvso_kg.cli.options import PATH, cli, format_option, graph_argument, one_of, output_option
from mvso_kg.cli.output import cell, print_rows, showing_progress, tell

if TYPE_CHECKING:
    import polars as pl

_ROWS_A_CODE = {"error": 50, "warning": 50, "info": 6}


def _check_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option(
            "--fail-on",
            type=one_of(*_ROWS_A_CODE),
            default="error",
            help="The mildest severity that fails.",
        ),
        click.option(
            "--engine", type=one_of("shacl", "pyshacl"), help="Default: shacl, the fast one."
        ),
        click.option(
            "--shapes", type=PATH, multiple=True, help="Your own SHACL shapes, beside ours."
        ),
    ):
        command = option(command)
    return command


@cli.command()
@click.argument("targets", type=PATH, nargs=-1, required=True, metavar="GRAPH|RELEASE|FILE...")
@_check_options
@format_option("html", "shacl")
def validate(targets: tuple[Path, ...], fail_on: str, format: str, **checks: Any) -> None:
    """Check a graph, a release or RDF files. Exits with 1 if it fails."""
    with showing_progress() as progress:
        report = mvso_kg.validate(targets, progress=progress, **checks)
    if format == "table":
        _print_by_code(report.findings)
    elif format in ("html", "shacl"):
        sys.stdout.write(report.to_html(fail_on) if format == "html" else report.to_shacl())
    else:
        print_rows(report.findings, format)
    tell(report.verdict(fail_on))
    sys.exit(0 if report.passes(fail_on) else 1)


@cli.command()
@graph_argument
@click.argument("version")
@output_option("DIR", "A new folder for this version.")
@click.option("--previous", type=PATH, multiple=True, metavar="DIR", help="The release before.")
@click.option("--title", help="The data set's title.")
@click.option("--creator", "creators", multiple=True, help="May be repeated.")
@click.option("--license", "--licence", metavar="URL", help="None is stated unless you give one.")
@click.option("--date", metavar="YYYY-MM-DD", help="None is stated unless you give one.")
@_check_options
def release(graph: Path, version: str, output: Path, **options: Any) -> None:
    """Validate and publish a version. Exits with 1, and writes nothing, if it fails."""
    from mvso_kg.release.validation.report import ValidationFailed

    try:
        with showing_progress() as progress:
            report = mvso_kg.open(graph).release(version, output, progress=progress, **options)
    except ValidationFailed as failure:
        _print_by_code(failure.report.findings)
        tell(f"{failure}. Nothing was published.")
        sys.exit(1)
    tell(report.verdict(options["fail_on"]))
    if not options["license"]:
        tell("The release states no licence. Give one with --license, if it is yours to give.")
    print(f"Released {version} in {output}")


@cli.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@format_option("markdown")
def diff(old: Path, new: Path, format: str) -> None:
    """List what changed between two graphs, releases or RDF files."""
    from mvso_kg.release.diff.markdown import markdown

    changes = mvso_kg.diff(old, new)
    if format == "markdown":
        sys.stdout.write(markdown(changes))
    else:
        print_rows(
            changes.select(*changes.drop("subject"), "subject") if format == "table" else changes,
            format,
        )


def _print_by_code(findings: "pl.DataFrame") -> None:
    groups = findings.group_by("severity", "code", "message", "remedy", maintain_order=True)
    for (severity, code, message, remedy), rows in groups:
        print(f"{severity} {cell(code)} ({rows.height:,}): {cell(message)}")
        if remedy:
            print(f"Remedy: {cell(remedy)}")
        shown = rows["label", "value", "focus"].head(_ROWS_A_CODE[severity])
        print_rows(shown.select(column for column in shown if column.count()), "table")
        if rest := rows.height - shown.height:
            print(f"and {rest:,} more, which --format csv lists")
        print()
