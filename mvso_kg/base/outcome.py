"""What a call that writes has to tell."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Outcome:
    """The result of every call that writes to a graph, a file or a server.

    - `summary`: what was done, in a line.
    - `counts`: the summary's figures, by name.
    - `notes`: what else the caller should know, such as rows that were left out.
    - `report`: a table, from the calls that say they give one.
    """

    summary: str
    counts: dict[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    report: "pl.DataFrame | None" = None
