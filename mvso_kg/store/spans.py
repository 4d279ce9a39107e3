"""Tables by photo, a span of ids at a time.

Their rows are sorted by `image`, so Parquet's statistics let a reader skip all but one span.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import GraphError, one_line
from mvso_kg.store.snapshot import Snapshot

PHOTOS_A_SPAN = 50_000
_SAMPLING = 50


@dataclass(frozen=True)
class Span:
    low: str | None = None
    high: str | None = None

    def of(self, rows: pl.LazyFrame) -> pl.DataFrame:
        if self.low:
            rows = rows.filter(pl.col("image") >= self.low)
        if self.high:
            rows = rows.filter(pl.col("image") < self.high)
        try:
            return rows.collect()
        except (pl.exceptions.PolarsError, OSError) as error:
            raise GraphError(f"a table of photos is damaged ({one_line(error)})") from error


class Spill:
    """Rows that arrive in any order, kept on disk in sorted runs until they are read by span."""

    def __init__(self, folder: Path, name: str) -> None:
        self._stem = folder / name
        self._runs: list[Path] = []
        self._waiting: list[pl.DataFrame] = []
        self.samples: list[pl.Series] = []
        self.rows = 0

    def add(self, rows: pl.DataFrame) -> None:
        self._waiting.append(rows)
        self.rows += rows.height
        if sum(waiting.height for waiting in self._waiting) >= 8 * PHOTOS_A_SPAN:
            self.flush()

    def flush(self) -> None:
        if self._waiting:
            run = pl.concat(self._waiting).sort("image", maintain_order=True)
            self._runs.append(self._stem.with_suffix(f".{len(self._runs)}"))
            try:
                run.write_parquet(self._runs[-1], compression="lz4", row_group_size=4096)
            except pl.exceptions.PolarsError as error:
                raise GraphError(f"cannot write {self._runs[-1]}: {one_line(error)}") from error
            self.samples.append(
                run["image"].unique(maintain_order=True).gather_every(_SAMPLING).clone()
            )
            self._waiting.clear()

    def read(self, span: Span) -> pl.DataFrame:
        """Rows of one photo come in the order in which they were added."""
        self.flush()
        return span.of(pl.scan_parquet(self._runs, glob=False))


def spans(graph: Snapshot, arriving: Iterable[Spill] = ()) -> list[Span]:
    """Spans that cover every id. Without `arriving`, they depend on the graph's content alone."""
    stored = graph.scan("images").select("image").gather_every(_SAMPLING)
    samples = [Span().of(stored).to_series()]
    for spill in arriving:
        spill.flush()
        samples += spill.samples
    step = max(1, PHOTOS_A_SPAN // _SAMPLING)
    cuts = pl.concat(samples).sort().gather_every(step, offset=step).unique(maintain_order=True)
    return [Span(*ends) for ends in pairwise([None, *cuts, None])]
