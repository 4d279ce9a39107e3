"""Commands about a graph's edits and its history."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.cli.options import DryRun, Format, Graph, Languages, Overwrite, output_option
from mvso_kg.cli.output import print_outcome, print_rows, showing_progress


def review(
    graph: Graph,
    output: Annotated[
        Path | None, output_option("FILE", "Write the sheet to this .csv or .tsv file.")
    ] = None,
    limit: Annotated[int, Option(min=0, help="The most rows. 0 is all.")] = defaults.REVIEW_ROWS,
    languages: Languages = (),
    format: Format = "table",
    replace: Overwrite = False,
) -> None:
    """List the doubtful senses, memberships and links, as a sheet of edits.

    In the column accept, put yes to make a row's edit, or no to confirm what the graph has. Then
    give the sheet to `add GRAPH edits`.
    """
    with showing_progress() as progress:
        rows = mvso_kg.open(graph).review(
            output, limit=limit, languages=languages, replace=replace, progress=progress
        )
    if output is None:
        print_rows(rows, format)
    else:
        print(f"Wrote {rows.height:,} rows to {output}. In the column accept, put yes or no.")


def edits(graph: Graph, format: Format = "csv") -> None:
    """Print the edits, as `add GRAPH edits` reads them."""
    print_rows(mvso_kg.open(graph).edits(), format)


def log(
    graph: Graph,
    keep: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help=f"Drop all but the latest N revisions. A graph keeps {defaults.KEPT_REVISIONS}.",
        ),
    ] = None,
    format: Format = "table",
) -> None:
    """List the graph's revisions: each command, and what it changed."""
    opened = mvso_kg.open(graph)
    if keep is not None:
        with showing_progress() as progress:
            print_outcome(opened.drop_history(keep, progress=progress), format)
    print_rows(opened.log(), format)


def revert(
    graph: Graph,
    revision: Annotated[
        int | None,
        Argument(metavar="REVISION", help="Its number in `log`. Leave it out for the one before."),
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Go back to an earlier revision, as a new one."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).revert(revision, dry_run=dry_run, progress=progress)
    print_outcome(outcome)
