"""Links between ANPs of different languages that translate each other."""

import numpy as np
import polars as pl
from polars import col

from mvso_kg.methods.embedding_links import MatchSettings, match
from mvso_kg.methods.senses.guessing import HIGHEST_CONFIDENCE
from mvso_kg.methods.space import Space
from mvso_kg.store.schema import BY_CURATOR, BY_ENCODER, BY_LEXICON, OTHER_PHRASE

_SAME_MEANING = MatchSettings(threshold=0.85, margin=0.0)
"""What it takes for vectors alone to join two ANPs that lack senses."""
_NEAR_SYNONYM_SIMILARITY = 0.7
_SAME_ENGLISH_SHARE = 0.2
"""Of a score, so that *casas viejas* ranks "old houses" above "old house" and "old home"."""


def sense_links(meant: pl.DataFrame, space: Space) -> pl.DataFrame:
    """Each link once: `anp`, `other`, its `score`, `confidence` and `origin`.

    `meant` is from `meanings`, with each ANP's `english`. Two ANPs are linked when their words have
    the same senses.
    """
    in_one_subcluster = _pairs(meant.filter("is_complete"), ["adjective_class", "noun_sense"])
    pairs = _described(
        pl.concat([in_one_subcluster, alike_without_senses(meant, space)]), meant, space
    )
    pairs = pairs.filter(col("language") != col("language_right"))
    has_same_senses = col("adjective_sense").eq_missing(col("adjective_sense_right"))
    same = pairs.filter(has_same_senses)
    near = _closest_near_synonyms(pairs.filter(~has_same_senses), same)

    by_vectors = ~has_same_senses | (~col("is_complete") & (col("origin") == BY_ENCODER))
    origins = pl.concat_list("origin", "origin_right")
    return pl.concat([same, near]).select(
        "anp",
        "other",
        "score",
        confidence=pl.when(by_vectors)
        .then(pl.min_horizontal("score", HIGHEST_CONFIDENCE))
        .otherwise(pl.min_horizontal("confidence", "confidence_right")),
        origin=pl.when(by_vectors | origins.list.contains(BY_ENCODER))
        .then(pl.lit(BY_ENCODER))
        .when(origins.list.contains(BY_CURATOR))
        .then(pl.lit(BY_CURATOR))
        .otherwise(pl.lit(BY_LEXICON)),
    )


def _described(pairs: pl.DataFrame, meant: pl.DataFrame, space: Space) -> pl.DataFrame:
    """With the encoder's `similarity`, the `score`, and each end's reading and `language`."""
    first, second = (
        space.ids.search_sorted(pairs[end]).to_numpy().astype(np.intp) for end in ("anp", "other")
    )
    scores = space.similarity(first, second).astype(np.float64).clip(0, 1).round(4)
    languages = pl.DataFrame({"anp": space.ids, "language": space.languages})
    facts = meant.select("anp", "adjective_sense", "english", "confidence", "origin", "is_complete")
    facts = facts.join(languages, on="anp")
    rows = pairs.with_columns(similarity=scores).join(facts, on="anp")
    rows = rows.join(facts, left_on="other", right_on="anp")
    has_same_english = col("english").str.to_lowercase() == col("english_right").str.to_lowercase()
    bonus = _SAME_ENGLISH_SHARE * has_same_english.fill_null(False)
    return rows.with_columns(score=((1 - _SAME_ENGLISH_SHARE) * col("similarity") + bonus).round(4))


def _closest_near_synonyms(near: pl.DataFrame, same: pl.DataFrame) -> pl.DataFrame:
    """Languages cut a class differently: *mura antiche* is also "old wall".

    So an ANP with no link into a larger language gets one to its closest near-synonym there, if
    the encoder finds them close.
    """
    is_from_anp = col("language") < col("language_right")
    direction = {
        "source": pl.when(is_from_anp).then("anp").otherwise("other"),
        "into": pl.max_horizontal("language", "language_right"),
    }
    unlinked = near.with_columns(**direction).join(
        same.select(**direction), on=["source", "into"], how="anti"
    )
    best = unlinked.filter(col("score") == col("score").max().over("source", "into"))
    return best.filter(col("similarity") >= _NEAR_SYNONYM_SIMILARITY).drop("source", "into")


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
