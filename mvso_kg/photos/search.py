"""Finds a graph's photos from text in any language."""

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.errors import InputError, QueryError
from mvso_kg.methods.flags import is_blocked
from mvso_kg.models.vision.siglip import siglip
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import spans


def search_photos(graph: Snapshot, text: str, limit: int) -> pl.DataFrame:
    """The nearest photos, with the cosine as `score`."""
    if not text.strip():
        raise InputError("give some text to search for")
    if is_blocked(text):
        raise InputError("this text reads as sexual and about a minor, so no photo is searched for")
    if not graph.rows("features"):
        raise QueryError("searching photos needs `mvso-kg detect GRAPH`")
    query = siglip().text_vectors([text.replace("_", " ")], keep=False)[0]
    found = []
    for span in spans(graph):
        rows = span.of(graph.scan("features"))
        vectors = np.frombuffer(b"".join(rows["features"]), "<f2").reshape(-1, len(query))
        scores = pl.Series((vectors.astype(np.float32) @ query).astype(float).round(4))
        found.append(rows.select("image", score=scores).sort(-col("score"), "image").head(limit))
    best = pl.concat(found).sort(-col("score"), "image").head(limit)
    for table in ("images", "impressions"):
        facts = graph.scan(table).filter(col("image").is_in(best["image"].implode())).collect()
        best = best.join(facts, on="image", how="left", maintain_order="left")
    return best.select("score", "title", "sentiment", "emotion", "file", "url", "image")
