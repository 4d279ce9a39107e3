"""Keeps every identifier that a graph ever had: one that leaves is retired, never deleted."""

from collections.abc import Callable

import polars as pl

from mvso_kg.mapping.views import display_labels
from mvso_kg.store.schema import TABLES
from mvso_kg.store.transaction import Transaction


def identifiers(read: Callable[[str], pl.DataFrame]) -> pl.DataFrame:
    """The live ANPs and clusters, with the columns of `retired`."""
    tables = (read(name).lazy() for name in ("anps", "memberships", "clusters", "labels"))
    labels = display_labels(*tables).collect().rename({"label_language": "language"})
    clusters = read("clusters").join(labels, on="id", how="left")
    anps = read("anps").with_columns(level=pl.lit("anp"))
    return pl.concat(rows.select(*TABLES["retired"].columns) for rows in (anps, clusters))


def record_departures(graph: Transaction, before: Callable[[str], pl.DataFrame]) -> None:
    """Retire the ANPs and clusters that `before` has and the graph lacks, and revive the rest."""
    known = pl.concat([graph["retired"], before("retired"), identifiers(before)])
    live = pl.concat([graph["anps"].select("id"), graph["clusters"].select("id")])
    graph["retired"] = known.join(live, on="id", how="anti").unique("id", keep="first")
    ids = pl.concat([live, graph["retired"].select("id")])
    successions = graph["successions"].join(graph["retired"], on="id", how="semi")
    graph["successions"] = successions.join(ids, left_on="successor", right_on="id", how="semi")
