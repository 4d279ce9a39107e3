"""Which pairs of adjacent words are an adjective with its noun."""

import polars as pl

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_code
from mvso_kg.base.progress import Progress, silent
from mvso_kg.models.tagger.methods import TAGGERS, judge
from mvso_kg.models.text.encoder import model_name

__all__ = ["TAGGERS", "tag_pairs"]

_COLUMNS = ["language", "first", "second"]


def tag_pairs(
    pairs: pl.DataFrame,
    tagger: str = defaults.TAGGER,
    encoder: str = defaults.ENCODER,
    progress: Progress = silent,
) -> pl.DataFrame:
    """The rows of `language`, `first` and `second`, with `is_anp`, `noun` and `tagger` added.

    A row's answer depends neither on its letter case nor on the other rows.
    """
    if tagger not in TAGGERS:
        raise InputError(f"{tagger!r} is no tagger. Use one of: {', '.join(TAGGERS)}")
    if absent := [column for column in _COLUMNS if column not in pairs.columns]:
        raise InputError(f"the word pairs lack a column: {', '.join(absent)}")

    rows = pairs.select(pl.col(_COLUMNS).cast(pl.String).fill_null("")).with_row_index("row")
    codes = {name: language_code(name).split("-")[0] for name in rows["language"].unique().sort()}
    rows = rows.with_columns(pl.col("language").replace(codes))
    schema = {"row": pl.UInt32, "noun": pl.String, "tagger": pl.String}
    parts = [pl.DataFrame(schema=schema)]
    for (language,), group in rows.group_by("language", maintain_order=True):
        judged = judge(group, str(language), tagger, model_name(encoder), progress)
        parts.append(judged.select(*schema))
    answers = pl.concat(parts).sort("row")
    return pairs.with_columns(
        is_anp=answers["noun"].is_not_null().cast(pl.Int64),
        noun=answers["noun"],
        tagger=answers["tagger"],
    )
