"""The finish of `language-groups`: k-means under the cosine, which no query can express."""

from typing import Any

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.errors import QueryError

_MOST_GROUPS = 6
_STARTS = 50


def language_groups(rows: pl.DataFrame, parameters: dict[str, Any]) -> pl.DataFrame:
    """From each `language`'s number of `anps` in each `subcluster`."""
    from scipy.cluster.vq import kmeans, vq

    rows = rows.filter(col("anps").sum().over("language") >= parameters["min_anps"])
    sizes = rows.group_by("language").agg(col("anps").sum()).sort("language")
    if sizes.height < 2:
        raise QueryError(
            f"fewer than two languages have {parameters['min_anps']} such ANPs (min_anps)"
        )
    at = [rows[name].rank("dense").to_numpy() - 1 for name in ("language", "subcluster")]
    spread = np.zeros([places.max() + 1 for places in at])
    spread[at[0], at[1]] = rows["anps"]
    spread /= np.linalg.norm(spread, axis=1, keepdims=True)
    points = np.transpose(
        np.linalg.qr(spread.T, mode="r")
    )  # the same cosines in as many columns as languages
    groups = []
    for k in range(2, min(_MOST_GROUPS, sizes.height) + 1):
        found = sizes.with_columns(k=k, group=vq(points, kmeans(points, k, _STARTS, rng=0)[0])[0])
        grouped = found.group_by("k", "group", maintain_order=True).agg(
            languages="language", anps=col("anps").sum()
        )
        groups.append(
            grouped.with_columns(col("k").cast(pl.Int64), group=pl.int_range(1, pl.len() + 1))
        )
    return pl.concat(groups)
