"""Frames that arrive in pieces and are folded together."""

from collections.abc import Callable

import polars as pl

_FEWEST_ROWS = 1_000_000


class Total:
    """It folds once as much waits as is folded, so the work stays linear in the rows."""

    def __init__(self, fold: Callable[[pl.DataFrame], pl.DataFrame]) -> None:
        self._fold = fold
        self._frames: list[pl.DataFrame] = []

    def add(self, rows: pl.DataFrame) -> None:
        # A few strings of a batch would keep all of its text in memory, so they are copied out.
        self._frames.append(rows.with_columns(pl.col(pl.String) + ""))
        folded, *waiting = (frame.height for frame in self._frames)
        if sum(waiting) > max(folded, _FEWEST_ROWS):
            self.result()

    def result(self) -> pl.DataFrame:
        self._frames = [self._fold(pl.concat(self._frames))]
        return self._frames[0]


def sums(*keys: str) -> Total:
    return Total(lambda rows: rows.group_by(keys).sum())
