"""A lexicon's rows, arranged for looking words up."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl
from polars import col

from mvso_kg.base.folding import folded
from mvso_kg.base.words import words


@dataclass(frozen=True)
class Entry:
    """One sense of a word."""

    lemma: str
    part_of_speech: str
    sense: str | None
    english: str
    theme: str | None
    cues: frozenset[str]
    """Lemmas, and themes with an @ before them. With any, it applies only beside one of them."""
    is_foreign: bool
    """Whether it is another language's word, which speakers of this one use in tags."""
    is_proposal: bool
    """Whether it came from a wordnet, which does not say which of a word's senses is usual."""


class Dictionary:
    """The words of some languages. A form's earlier rows are its more usual senses."""

    def __init__(self, lexicon: pl.DataFrame, senses: pl.DataFrame) -> None:
        known = senses.select("label", "theme", sense="id")
        rows = lexicon.join(known, on="sense", how="left", maintain_order="left").with_columns(
            col("lemma").fill_null(col("form")),
            english=pl.coalesce("english", "label", "form"),
            plain=folded(col("form")),
        )
        self._exact: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._plain: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for row in rows.iter_rows(named=True):
            language = row["language"]
            entry = Entry(
                lemma=spelt(row["lemma"], language),
                part_of_speech=row["part_of_speech"],
                sense=row["sense"],
                english=row["english"],
                theme=row["theme"],
                cues=frozenset(words(row["cues"], language) if row["cues"] else ()),
                is_foreign=row.get("borrowed_from") is not None,
                is_proposal=row["ili"] is not None,
            )
            self._exact[language, spelt(row["form"], language)].append(entry)
            self._plain[language, row["plain"]].append(entry)

    def entries(self, language: str, form: str, plain: str) -> list[Entry]:
        """Those of this very form, or else of one that differs in accents. pt-BR also has pt's."""
        for code in (language, language.partition("-")[0]):
            if found := self._exact.get((code, form)) or self._plain.get((code, plain)):
                return found
        return []


def spelt(text: str, language: str) -> str:
    """As the dictionary holds a form: in lower case, with spaces between its words."""
    return " ".join(words(text, language))
