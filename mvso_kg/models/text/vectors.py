"""Strings with their vectors, so that a rebuild encodes only what is new."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from mvso_kg.base.arrays import Floats, unit
from mvso_kg.base.errors import GraphError
from mvso_kg.base.progress import Progress, silent
from mvso_kg.models.text.encoder import Encoder


class Vectors:
    """A look-up over a frame of `text` and `vector`."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame
        self._rows = frame["vector"].to_numpy()
        self._row_of = {text: row for row, text in enumerate(frame["text"].to_list())}

    def __contains__(self, text: str) -> bool:
        return text in self._row_of

    def of(self, texts: Iterable[str]) -> Floats:
        """A unit row for each string."""
        try:
            rows = [self._row_of[text] for text in texts]
        except KeyError as error:
            raise GraphError(f"no vector is stored for {error}: build the graph again") from None
        return unit(self._rows[rows].astype(np.float32))


def embed(
    texts: Iterable[str],
    encoder: Encoder,
    known: Vectors | None = None,
    progress: Progress = silent,
) -> tuple[Vectors, int]:
    """The vectors of exactly these strings, sorted, and how many had to be encoded.

    `known` must come from the same model. New vectors are rounded to half precision at once, so
    stages see the same numbers before and after storing.
    """
    wanted = sorted(set(texts))
    new = [text for text in wanted if known is None or text not in known]
    parts = []
    if known is not None:
        parts.append(known.frame.filter(pl.col("text").is_in(wanted)))
    if new or known is None:
        rows = encoder.encode(new, progress).astype(np.float16)
        parts.append(pl.DataFrame({"text": pl.Series(new, dtype=pl.String), "vector": rows}))
    return Vectors(pl.concat(parts, how="vertical_relaxed").sort("text")), len(new)
