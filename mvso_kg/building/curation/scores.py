"""Edits of an ANP's sentiment or emotions."""

import math
import re

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.building.curation.edits import Edit
from mvso_kg.store.schema import LEXICON
from mvso_kg.store.transaction import Transaction


def number_of(text: str) -> float:
    try:
        number = float(text.replace("−", "-").replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"{text!r} is not a finite number")
    return number


def emotions_of(text: str) -> dict[str, float]:
    """All 24, with 0 for those that the text leaves out.

    >>> emotions_of("Joy 0.75; trust 0,25")["trust"]
    0.25
    """
    scores = dict.fromkeys(EMOTIONS, 0.0)
    for part in filter(str.strip, text.lower().split(";")):
        found = re.fullmatch(r"\s*([a-z]+)[\s=:]+(\S+)\s*", part)
        if not found or found[1] not in scores:
            raise InputError(
                f"{part.strip()!r} is not an emotion with its score, as in `joy 0.7; trust 0.3`"
            )
        scores[found[1]] = number_of(found[2])
    return scores


def emotions_text(scores: dict[str, float]) -> str:
    return "; ".join(f"{name} {scores[name]!r}" for name in EMOTIONS if scores.get(name))


def emotion_checksums(emotions: pl.DataFrame) -> pl.DataFrame:
    """A number for each `anp` that changes with its scores, and so shows a change made in RDF."""
    weights = {name: place for place, name in enumerate(EMOTIONS, 1)}
    weight = col("emotion").replace_strict(weights, default=0, return_dtype=pl.Int64)
    # Whole millionths add up alike in any order.
    millionths = (col("value") * 1e6).round().cast(pl.Int64, strict=False) * weight
    return emotions.group_by("anp").agg(checksum=millionths.sum() / 1e6)


def apply_score_edits(graph: Transaction, edits: list[Edit]) -> None:
    values = [(e.subject, float(str(e.value))) for e in edits if e.action == "sentiment"]
    if values:
        given = graph["sentiments"].filter(source=LEXICON).select("anp", "given")
        rows = pl.DataFrame(values, ["anp", "value"], orient="row").join(
            given, on="anp", how="left"
        )
        graph.upsert("sentiments", rows.with_columns(source=pl.lit(LEXICON)))
    felt = [
        (edit.subject, *score)
        for edit in edits
        if edit.action == "emotions"
        for score in emotions_of(str(edit.value)).items()
    ]
    if felt:
        rows = pl.DataFrame(felt, ["anp", "emotion", "value"], orient="row")
        graph.upsert("emotions", rows)
        graph.upsert("emotion_checksums", emotion_checksums(rows))
