"""Provenance: a row for each run of a stage, which its edges name."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, TypeVar

import polars as pl

from mvso_kg.base.files import digest
from mvso_kg.store.schema import TABLES
from mvso_kg.store.transaction import Transaction

Settings = TypeVar("Settings")


def record_run(
    graph: Transaction,
    stage: str,
    method: str,
    inputs: str,
    settings: Any = None,
    model: str | None = None,
    revision: str | None = None,
) -> str:
    """Store a run and give its id. It holds no clock time, so the same work has the same id."""
    parameters = (
        dict(settings) if isinstance(settings, dict) else asdict(settings) if settings else {}
    )
    row = {
        "stage": stage,
        "method": method,
        "seed": parameters.pop("seed", None),
        "parameters": json.dumps(parameters, sort_keys=True) if parameters else None,
        "model": model,
        "revision": revision,
        "inputs": inputs,
    }
    row["id"] = f"{stage}-{digest(*row.values(), length=8)}"
    graph.upsert("runs", pl.DataFrame([row], schema=TABLES["runs"].columns))
    return str(row["id"])


def last_run(runs: pl.DataFrame, stage: str) -> dict[str, Any]:
    """The run of a stage that a graph has only one of, or nothing."""
    return next(runs.filter(stage=stage).iter_rows(named=True), {})


def settings_of(runs: pl.DataFrame, stage: str, method: str, kind: type[Settings]) -> Settings:
    """The settings that the graph's runs of this method had, or else the defaults."""
    stored = json.loads(last_run(runs.filter(method=method), stage).get("parameters") or "{}")
    return kind(**{name: value for name, value in stored.items() if hasattr(kind, name)})


def forget_runs(graph: Transaction, stage: str) -> None:
    graph["runs"] = graph["runs"].filter(pl.col("stage") != stage)


def _named_runs(graph: Transaction, names: Iterable[str]) -> pl.Expr:
    base = graph.base()  # edits have no runs of their own
    tables = (
        graph.photos.scan(name) if TABLES[name].is_by_photo else base[name].lazy() for name in names
    )
    named = pl.concat(rows.select("run").unique() for rows in tables).collect(engine="streaming")
    return pl.col("id").is_in(named.to_series().implode())


def costly_runs(graph: Transaction) -> pl.DataFrame:
    """The runs of tables that a restore may leave as they are."""
    costly = [name for name, table in TABLES.items() if table.costly]
    return graph["runs"].filter(_named_runs(graph, costly))


def forget_unused_runs(graph: Transaction) -> None:
    """Drop the runs whose edges were all replaced. The source and the encoder always stay."""
    in_use = _named_runs(graph, (name for name, table in TABLES.items() if "run" in table.columns))
    graph["runs"] = graph["runs"].filter(in_use | pl.col("stage").is_in(["source", "embed"]))
