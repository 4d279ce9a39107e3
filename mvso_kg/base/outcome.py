"""What a command that changed a graph has to tell."""

from dataclasses import dataclass, field

import polars as pl


@dataclass(frozen=True)
class Outcome:
    summary: str
    counts: dict[str, int] = field(default_factory=dict)
    """The summary's figures, by name."""
    notes: tuple[str, ...] = ()
    report: pl.DataFrame | None = None
