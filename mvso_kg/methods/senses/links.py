"""Links between ANPs of different languages that translate each other."""

import numpy as np
import polars as pl
from polars import col

from mvso_kg.methods.embedding_links import MatchSettings, match
from mvso_kg.methods.space import Space
from mvso_kg.store.schema import BY_CURATOR, BY_ENCODER, BY_LEXICON, OTHER_PHRASE

_SAME_MEANING = MatchSettings(threshold=0.85, margin=0.0)
"""What it takes for vectors alone to join two ANPs that lack senses."""
_NO_PAIRS = dict.fromkeys(("anp", "other"), pl.String)


def sense_links(meant: pl.DataFrame, space: Space) -> pl.DataFrame:
    """Each link once: `anp`, `other`, the encoder's `score`, and its `confidence` and `origin`.

    `meant` is from `meanings`. Two ANPs are linked when their words have the same senses.
    """
    same = _pairs(meant.filter("is_complete"), ["adjective_sense", "noun_sense"])
    pairs = pl.concat([same, alike_without_senses(meant, space)])
    rows = [space.ids.search_sorted(pairs[end]).to_numpy().astype(np.intp) for end in _NO_PAIRS]
    scores = space.similarity(*rows).astype(np.float64).clip(0, 1).round(4)
    is_foreign = space.languages[rows[0]] != space.languages[rows[1]]

    facts = meant.select("anp", "confidence", "origin", "is_complete")
    origins = pl.concat_list("origin", "origin_right")
    return (
        pairs.with_columns(score=scores)
        .filter(is_foreign)
        .join(facts, on="anp")
        .join(facts, left_on="other", right_on="anp")
        .select(
            "anp",
            "other",
            "score",
            confidence=pl.when(~col("is_complete") & (col("origin") == BY_ENCODER))
            .then("score")
            .otherwise(pl.min_horizontal("confidence", "confidence_right")),
            origin=pl.when(origins.list.contains(BY_ENCODER))
            .then(pl.lit(BY_ENCODER))
            .when(origins.list.contains(BY_CURATOR))
            .then(pl.lit(BY_CURATOR))
            .otherwise(pl.lit(BY_LEXICON)),
        )
    )


def alike_without_senses(meant: pl.DataFrame, space: Space) -> pl.DataFrame:
    """Pairs of ANPs that lack a sense and still mean the same, as `anp` and `other`."""
    phrases = _pairs(meant.filter(kind=OTHER_PHRASE), ["gloss"])
    unknown = meant.filter(~col("is_complete"), col("kind") != OTHER_PHRASE)
    if unknown.height < 2:
        return phrases
    known_parts = unknown.select("anp", "adjective_sense", "noun_sense")
    close = match(space, _SAME_MEANING).select("anp", other="match").join(known_parts, on="anp")
    agreeing = close.join(
        known_parts.rename({"anp": "other"}),
        on=["other", "adjective_sense", "noun_sense"],
        nulls_equal=True,
    )
    return pl.concat([phrases, agreeing.select("anp", "other")])


def _pairs(rows: pl.DataFrame, same: list[str]) -> pl.DataFrame:
    ends = rows.select("anp", *same)
    both = ends.join(ends.rename({"anp": "other"}), on=same, nulls_equal=True)
    return both.filter(col("anp") < col("other")).select("anp", "other")
