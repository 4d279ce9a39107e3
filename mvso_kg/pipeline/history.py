"""Keeps every identifier that a graph ever had: one that leaves is retired, never deleted."""

import polars as pl

from mvso_kg.mapping.views import display_labels
from mvso_kg.store.transaction import Transaction


def record_departures(graph: Transaction) -> None:
    """Retire the ANPs and clusters that this transaction drops, and revive those it brings back."""
    before = graph.before
    tables = map(before.scan, ("anps", "memberships", "clusters", "labels"))
    labels = display_labels(*tables).collect().rename({"label_language": "language"})
    clusters = before.read("clusters").join(labels, on="id", how="left")
    anps = before.read("anps").with_columns(level=pl.lit("anp"))
    columns = graph["retired"].columns
    known = pl.concat([graph["retired"], anps.select(columns), clusters.select(columns)])
    live = pl.concat([graph["anps"].select("id"), graph["clusters"].select("id")])
    graph["retired"] = known.join(live, on="id", how="anti").unique("id", keep="first")
    graph["successions"] = graph["successions"].join(graph["retired"], on="id", how="semi")
