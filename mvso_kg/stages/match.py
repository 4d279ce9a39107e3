"""Links between ANPs of different languages that mean the same, or nearly."""

from dataclasses import dataclass

import polars as pl

from mvso_kg.stages.space import Space


@dataclass(frozen=True)
class MatchSettings:
    threshold: float = 0.85


def match(space: Space, settings: MatchSettings = MatchSettings()) -> pl.DataFrame:  # noqa: B008
    """Each link once, as `anp`, `match` and `score`, with `anp` the smaller id."""
    first, second = space.pairs(24)
    scores = space.similarity(first, second).astype(float).clip(0, 1).round(4)
    keep = (space.languages[first] != space.languages[second]) & (scores >= settings.threshold)
    return pl.DataFrame(
        {"anp": space.ids[first[keep]], "match": space.ids[second[keep]], "score": scores[keep]}
    )
