"""Stores workers' answers, and the verdicts that follow from all that the graph has."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.building.anp_lookup import with_anps
from mvso_kg.methods.verdicts import FEWEST_JUDGEMENTS, graded, verdicts
from mvso_kg.readers.judgements import RATINGS, read_judgements
from mvso_kg.store.schema import CROWD, TABLES
from mvso_kg.store.transaction import Transaction


def add_answers(kind: str, graph: Transaction, files: Sequence[Path]) -> tuple[int, list[str]]:
    """A worker's later answer replaces their earlier one, so a file can be added twice."""
    notes, count = [], 0
    _keep_published_verdicts(graph)
    for file in files:
        rows, unknown = _resolved(graph, read_judgements(file, kind), kind)
        if rows.is_empty():
            raise InputError("no answer is about an ANP of this graph", file)
        if unknown.height:
            key, line = unknown["key", "line"].row(0)
            notes.append(
                f"{file}: left out {unknown.height:,} rows that name no ANP,"
                f" such as {key!r} (line {line})"
            )
        graph.upsert("judgements", rows)
        count += rows.height
    answers = graded(graph["judgements"].filter(kind=kind), kind)
    found = verdicts(answers, kind)
    earlier = graph["verdicts"].filter(kind=kind)
    _store_verdicts(graph, kind, found)
    if lost := earlier.join(graph["verdicts"], on=["anp", "kind"], how="anti").height:
        notes.append(f"{lost:,} earlier verdicts are withdrawn, as too few of their workers pass.")
    return count, [*notes, *_account(answers, found, kind)]


def _keep_published_verdicts(graph: Transaction) -> None:
    unanswered = graph["verdicts"].join(graph["judgements"], on=["anp", "kind"], how="anti")
    graph.upsert("published_verdicts", unanswered)


def renew_verdicts(graph: Transaction, published: pl.DataFrame) -> None:
    """After verdicts or answers have come from another graph."""
    _keep_published_verdicts(graph)
    graph.upsert("published_verdicts", published)
    for kind in FEWEST_JUDGEMENTS:
        answers = graded(graph["judgements"].filter(kind=kind), kind)
        _store_verdicts(graph, kind, verdicts(answers, kind))


def _store_verdicts(graph: Transaction, kind: str, found: pl.DataFrame) -> None:
    """A verdict that came without its answers stands until the graph has as many of its own.

    The two are not pooled, since the same answers may be in both.
    """
    published = graph["published_verdicts"].filter(kind=kind)
    both = pl.concat([published, TABLES["verdicts"].conform(found)])
    best = both.sort("judgements", maintain_order=True).unique("anp", keep="last")
    graph["verdicts"] = pl.concat([graph["verdicts"].filter(col("kind") != kind), best])
    if kind == RATINGS:
        judged = graph["judgements"].filter(kind=kind)["anp"].drop_nulls().implode()
        is_redone = col("anp").is_in(judged) & (col("source") == CROWD)
        graph["sentiments"] = graph["sentiments"].filter(~is_redone)
        graph.upsert("sentiments", best.select("anp", source=pl.lit(CROWD), value="mean"))


def _resolved(graph: Transaction, rows: pl.DataFrame, kind: str) -> list[pl.DataFrame]:
    """The rows about an ANP or a test question, and the others."""
    questions = graph["questions"].filter(kind=kind).select("language", "key", asked="expected")
    rows = rows.with_columns(with_anps(rows, graph["anps"]), kind=pl.lit(kind))
    # The graph has no use for who a worker is.
    names = {name: digest(name.casefold()) for name in rows["worker"].unique()}
    rows = rows.join(questions, on=["language", "key"], how="left", maintain_order="left")
    rows = rows.with_columns(
        col("worker").replace(names),
        expected=pl.coalesce("expected", "asked"),
        subject=pl.coalesce("anp", "key"),
    )
    is_known = col("anp").is_not_null() | col("expected").is_not_null()
    return [rows.filter(is_known), rows.filter(~is_known)]


def _account(answers: pl.DataFrame, found: pl.DataFrame, kind: str) -> list[str]:
    workers = answers.group_by("language", "worker").agg(col("is_trusted").first())
    untested = answers.filter(col("expected").is_null().all().over("language"))["language"]
    short = answers["anp"].drop_nulls().n_unique() - found.height
    notes = [
        f"{workers['is_trusted'].sum():,} of {workers.height:,} workers count. The others got under"
        " 7 in 10 of the test questions right, or answered none.",
        f"{found.height:,} ANPs have {FEWEST_JUDGEMENTS[kind]} or more judgements that count, and"
        f" {short:,} need more.",
    ]
    if len(untested):
        notes.append(f"No test question was answered in {', '.join(untested.unique().sort())}.")
    return notes
