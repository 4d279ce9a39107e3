"""Stores the tables that users bring."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.errors import InputError
from mvso_kg.identifiers import percent_encoded
from mvso_kg.pipeline.curating import add_edits, lapsed_edits
from mvso_kg.pipeline.resolving import known_rows
from mvso_kg.progress import Progress
from mvso_kg.readers.counts import read_counts
from mvso_kg.readers.translations import read_translations
from mvso_kg.readers.vso import read_vso
from mvso_kg.store.transaction import Transaction, writing


@dataclass(frozen=True)
class Addition:
    rows: int
    notes: tuple[str, ...] = ()


def add(folder: Path, kind: str, files: Sequence[Path], progress: Progress) -> Addition:
    if kind not in _KINDS:
        raise InputError(f"cannot add {kind!r}. Choose from {', '.join(_KINDS)}")
    with writing(folder, progress) as graph:
        return _KINDS[kind](graph, files)


def store_translations(graph: Transaction, rows: pl.DataFrame) -> None:
    """They replace the earlier translations of the same ANPs."""
    english = col("english").str.normalize("NFC").str.to_lowercase().str.replace_all(r"[\s_]+", " ")
    graph["translations"] = graph["translations"].join(rows, on="anp", how="anti")
    graph.upsert("translations", rows.with_columns(english.str.strip_chars()))


def _translations(graph: Transaction, files: Sequence[Path]) -> Addition:
    rows, notes = known_rows(graph["anps"], files, read_translations)
    store_translations(graph, rows)
    return Addition(rows.height, notes)


def _counts(graph: Transaction, files: Sequence[Path]) -> Addition:
    rows, notes = known_rows(graph["anps"], files, read_counts)
    graph.upsert("counts", rows.with_columns(source=pl.lit("table")))
    return Addition(rows.height, notes)


def _vso(graph: Transaction, files: Sequence[Path]) -> Addition:
    rows = pl.concat(map(read_vso, files)).unique("key", keep="last")
    graph["vso"] = rows.with_columns(
        id=pl.Series([f"vso.{percent_encoded(k)}" for k in rows["key"]])
    )
    return Addition(rows.height)


def _edits(graph: Transaction, files: Sequence[Path]) -> Addition:
    return Addition(add_edits(graph, files), lapsed_edits(graph))


_KINDS: dict[str, Callable[[Transaction, Sequence[Path]], Addition]] = {
    "translations": _translations,
    "counts": _counts,
    "vso": _vso,
    "edits": _edits,
}
