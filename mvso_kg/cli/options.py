"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class RowFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


GraphPath = Annotated[Path, Argument(metavar="GRAPH", help="A graph folder.")]
Format = Annotated[RowFormat, Option("--format", "-f", case_sensitive=False, help="How to print.")]
Languages = Annotated[
    list[str] | None,
    Option("--language", "--languages", "-l", help="Only these languages, such as de,nl."),
]
