"""How well the encoder stands in for a lexicon. The graph with all lexicons is the reference."""

from pathlib import Path
from unittest.mock import patch

import polars as pl
from polars import col

from benchmarks.harness import real_graph

WITHHELD = ("it", "de", "zh", "tr")


def without_lexicon(graph: Path, language: str) -> dict[str, float]:
    """Shares of the language's ANPs, with its lexicon hidden from every step."""
    from mvso_kg.base.progress import silent
    from mvso_kg.building.steps import Steps
    from mvso_kg.readers.ontology import lexicon_languages
    from mvso_kg.store.transaction import reading

    steps = Steps(reading(graph), None, silent)
    truth = steps.meanings()
    others = [code for code in lexicon_languages() if code != language]
    with patch("mvso_kg.building.meaning.lexicon_languages", return_value=others):
        steps.read_anps()
    guessed = steps.meanings()

    senses, meaning = ["adjective_sense", "noun_sense"], ["adjective_class", "noun_sense"]
    english = truth.filter("is_complete", col("anp").str.starts_with("en."))

    def in_english(rows: pl.DataFrame, columns: list[str]) -> pl.Expr:
        found = rows.filter("is_complete").join(english, on=columns, how="semi", nulls_equal=True)
        return col("anp").is_in(found["anp"].implode())

    rows = truth.join(guessed, on="anp").filter(col("anp").str.starts_with(f"{language}."))
    is_noun_right = col("noun_sense") == col("noun_sense_right")
    is_right = is_noun_right & col("adjective_class").eq_missing(col("adjective_class_right"))
    is_right = is_right.fill_null(False) & col("is_complete_right")
    has_noun = col("noun_sense_right").is_not_null()
    figures = {
        "translated that join": is_right.filter(in_english(truth, senses)),
        "loners that join": in_english(guessed, meaning).filter(~in_english(truth, meaning)),
        "given both senses": col("is_complete_right"),
        "of those, in the right subcluster": is_right.filter(col("is_complete_right")),
        "given a noun cluster": has_noun,
        "of those, in the right one": (col("topic") == col("topic_right")).filter(has_noun),
    }
    return rows.select(share.mean().alias(name) for name, share in figures.items()).row(
        0, named=True
    )


def run() -> None:
    for language in WITHHELD:
        figures = without_lexicon(real_graph(), language)
        print(f"{language} withheld: " + "; ".join(f"{k} {v:.2f}" for k, v in figures.items()))
