"""Two languages side by side, through the subclusters that both have."""

from typing import Any

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.query.lookup.concept_pages import ConceptPages
from mvso_kg.store.languages import known_language
from mvso_kg.store.schema import CROWD, LEXICON

_SCORES = {LEXICON: "sentiment", CROWD: "crowd"}


def compare(concept_pages: ConceptPages, first: str, second: str, source: str) -> dict[str, Any]:
    """`shared` has the widest gap in mean sentiment first."""
    first, second = (known_language(concept_pages.languages, name) for name in (first, second))
    if first == second:
        raise InputError("choose two different languages")
    if source not in _SCORES:
        raise InputError(f"the source is {' or '.join(_SCORES)}")
    sides = [
        concept_pages.frame.filter(language=code)
        .group_by(id="subcluster", label="subcluster_label")
        .agg(
            col(_SCORES[source]).mean().alias(side),
            col("label").alias(f"{side}_anps"),
            col("english").alias(f"{side}_english"),
        )
        for side, code in (("first", first), ("second", second))
    ]
    both = sides[0].join(sides[1].drop("label"), on="id")
    scored = both.with_columns(gap=col("first") - col("second")).drop_nulls("gap")
    correlation = scored.select(pl.corr("first", "second").fill_nan(None)).item()
    return {
        "languages": [
            {"language": code, "anps": concept_pages.languages[code], "subclusters": side.height}
            for code, side in zip((first, second), sides, strict=True)
        ],
        "source": source,
        "subclusters": both.height,
        "correlation": correlation if scored.height > 2 else None,
        "shared": scored.sort(-col("gap").abs(), "id").to_dicts(),
    }
