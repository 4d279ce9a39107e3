"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option


def output_option(metavar: str, help: str) -> Any:
    return Option("-o", "--output", metavar=metavar, help=help)


def modules_option(lead: str) -> Any:
    names = "core, lexicon, emotions, mappings, clusterings, portraits, images and detections"
    return Option("-m", "--modules", "--module", metavar="NAMES", help=f"{lead} some of {names}.")


def lower_case(name: str | None) -> str | None:
    """For a name that the library checks against its own table."""
    return name and name.lower()


FORMAT_OPTION = Option("-f", "--format", case_sensitive=False, help="How to print.")

Graph = Annotated[Path, Argument(metavar="GRAPH", help="A graph folder.")]
Format = Annotated[Literal["table", "csv", "json"], FORMAT_OPTION]
Languages = Annotated[
    tuple[str, ...],
    Option(
        "-l",
        "--languages",
        "--language",
        metavar="CODES",
        help="Only these languages, such as de,nl.",
    ),
]
Source = Annotated[
    Literal["lexicon", "crowd"], Option(case_sensitive=False, help="Whose sentiment.")
]
Overwrite = Annotated[
    bool, Option("--replace", help="Overwrite a file that is not ours, or that was edited.")
]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="For random choices.")]
Scheduler = Annotated[
    str | None,
    Option(
        "--cluster", metavar="ADDRESS", help="A Dask scheduler whose workers see the same files."
    ),
]
Delay = Annotated[float, Option(min=0, max=3600, help="Seconds between requests to a host.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would change, and write nothing.")]
ReplaceSupplied = Annotated[
    bool,
    Option(
        "--replace",
        help="Take these files in place of what the graph has, even if that drops what was"
        " supplied or deprecates over a tenth of the ANPs.",
    ),
]
