"""What a discovery writes: MVSO's layout, and beside it an account of how that came about."""

from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.languages import find_language, language_name
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.discovery.corpus import ANY
from mvso_kg.discovery.formulas import emotion_probability
from mvso_kg.discovery.settings import FILTERS, Settings
from mvso_kg.readers.layout import DISCOVERY_FOLDER, EMOTION_FOLDER, IMAGE_FOLDER, SENTIMENT_FOLDER

KEY = pl.format("{}_{}", "first", "second").alias("key")


def emotion_scores(
    anps: pl.DataFrame, together: pl.DataFrame, keywords: pl.DataFrame, smoothing: float
) -> pl.DataFrame:
    """`language`, `key`, `emotion` and `value`, for the languages that have keywords."""
    rows = (
        anps.select("number", "language", "key")
        .join(keywords.group_by("language", "emotion").len("keywords"), on="language")
        .join(together, on=["number", "emotion"], how="left")
        .sort("language", "key", col("emotion").cast(pl.Enum(EMOTIONS)))
    )
    value = emotion_probability(col("together").fill_null(0), col("keywords"), smoothing)
    return rows.select("language", "key", "emotion", value=value.over("number").round(12))


def funnel(
    anps: pl.DataFrame, rejected: pl.DataFrame, sizes: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """Table 2, with the number that each filter rejected. The last row has no language."""
    rows = []
    for code in (*settings.languages, None):
        out = rejected.filter(col("language").eq_missing(code))["filter"]
        kept = anps.filter(col("language").eq_missing(code)).height
        size = sizes.filter(col("scope").is_in([code, ANY]) | (code is None))
        if len(out) or kept:
            rows.append(
                {"language": code, "photos": size["photos"].sum(), "tags": size["tags"].sum()}
                | {"candidates": len(out) + kept}
                | {f"by_{name}": (out == name).sum() for name in FILTERS}
                | {"anps": kept}
            )
    counts = ("photos", "tags", "candidates", *(f"by_{name}" for name in FILTERS), "anps")
    return pl.DataFrame(rows, {"language": pl.String, **dict.fromkeys(counts, pl.Int64)})


def write_layout(
    folder: Path, anps: pl.DataFrame, emotions: pl.DataFrame, images: pl.DataFrame
) -> None:
    for (code,), rows in anps.group_by("language"):
        name = language_name(code).lower()
        name = f"{name if find_language(name) == code and len(name) != 3 else code}.csv"
        write_table(folder / SENTIMENT_FOLDER / name, rows["key", "sentiment"], header=False)
        if (felt := emotions.filter(language=code)).height:
            wide = felt.pivot("emotion", index="key", values="value").rename({"key": "ANP"})
            write_table(folder / EMOTION_FOLDER / f"ANP_emotion_mapping_{name}", wide)
        if (urls := images.filter(language=code).select(ANP="key", URL="url").drop_nulls()).height:
            write_table(folder / IMAGE_FOLDER / name, urls)


def write_account(folder: Path, tables: dict[str, pl.DataFrame], run: str) -> None:
    for name, rows in tables.items():
        write_table(folder / DISCOVERY_FOLDER / f"{name}.csv", rows)
    (folder / DISCOVERY_FOLDER / "run.json").write_text(run, "utf-8")


def write_table(path: Path, rows: pl.DataFrame, header: bool = True) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    spreadsheet_safe(rows).write_csv(path, include_header=header)
