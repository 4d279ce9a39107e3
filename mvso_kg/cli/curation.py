"""Commands about a graph's edits and its history."""

from typing import Annotated

from typer import Argument, Option

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.cli.options import DryRun, Format, Graph
from mvso_kg.cli.output import print_outcome, print_rows, showing_progress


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
