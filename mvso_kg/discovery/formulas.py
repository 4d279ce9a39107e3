"""The 2015 paper's formulas."""

import polars as pl


def anp_sentiment(adjective: pl.Expr, noun: pl.Expr) -> pl.Expr:
    """Eq. 1. Where the signs differ, a neutral noun included, the adjective stands alone."""
    return pl.when(adjective.sign() == noun.sign()).then(adjective + noun).otherwise(adjective)


def emotion_probability(together: pl.Expr, keywords: pl.Expr, smoothing: float) -> pl.Expr:
    """Eq. 2, over one ANP's 24 rows. `together` sums the photos shared with each keyword.

    Unsmoothed it gives zeros, or 0/0 for an ANP that meets no keyword.
    """
    mean = together / keywords + smoothing
    return mean / mean.sum()
