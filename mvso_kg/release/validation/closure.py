"""Reachability over frames of edges from `s` to `o`."""

from collections import defaultdict

import polars as pl

_PAIR = {"s": pl.String, "o": pl.String}
_QUICK_ROUNDS = 8


def on_a_cycle(edges: pl.DataFrame) -> pl.DataFrame:
    """The edges that lie on a cycle."""
    for _ in range(_QUICK_ROUNDS):  # a shallow, sound hierarchy is peeled to nothing
        edges = edges.filter(
            pl.col("s").is_in(edges["o"].implode()), pl.col("o").is_in(edges["s"].implode())
        )
        if edges.is_empty():
            return edges
    import networkx as nx

    components = nx.strongly_connected_components(nx.DiGraph(edges.rows()))
    component = {node: n for n, nodes in enumerate(components) for node in nodes}
    return pl.DataFrame(
        [(s, o) for s, o in edges.rows() if component[s] == component[o]], _PAIR, orient="row"
    )


def connected_pairs(edges: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs whose `o` can be reached from their `s`."""
    onward = defaultdict(list)
    for start, end in edges.iter_rows() if pairs.height else ():
        onward[start].append(end)
    found = []
    for start, ends in pairs.group_by("s").agg("o").iter_rows():
        reached: set[str] = set()
        frontier = set(onward[start])
        while frontier:
            reached |= frontier
            frontier = {after for node in frontier for after in onward[node]} - reached
        found += [(start, end) for end in reached.intersection(ends)]
    return pl.DataFrame(found, _PAIR, orient="row")
