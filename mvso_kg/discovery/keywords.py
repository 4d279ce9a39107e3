"""The keywords that stand for Plutchik's emotions. Those in `keywords.csv` are model-labelled."""

from collections.abc import Collection
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_name
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.readers.keywords import read_keywords


def emotion_keywords(languages: Collection[str], own: Path | None, needed: bool) -> pl.DataFrame:
    """language, emotion, keyword. A user's table replaces ours for the languages that it has."""
    rows = read_keywords(Path(__file__).with_name("keywords.csv"))
    if own:
        given = read_keywords(own)
        for (code,), of_language in given.group_by("language", maintain_order=True):
            if lacking := [name for name in EMOTIONS if name not in of_language["emotion"]]:
                raise InputError(
                    f"{language_name(code)} has no keyword for {', '.join(lacking)}", own
                )
        if not set(given["language"]) & set(languages):
            raise InputError("none of its languages is chosen. Add one with --languages", own)
        rows = pl.concat([rows.join(given, on="language", how="anti"), given])
    for code in sorted(set(languages) - set(rows["language"])) if needed else ():
        raise InputError(
            f"{language_name(code)} has no emotion keywords. Give some with --keywords"
        )
    return rows.filter(col("language").is_in(list(languages)))
