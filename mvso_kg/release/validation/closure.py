"""Reachability over frames of edges from `s` to `o`."""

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


def cycles(edges: pl.DataFrame) -> pl.DataFrame:
    """For each knot of cycles, its first node `s` and the shortest `chain` from there and back."""
    found = []
    if (knotted := on_a_cycle(edges)).height:
        import networkx as nx

        graph = nx.DiGraph(knotted.sort("s", "o").rows())
        for start in map(min, nx.strongly_connected_components(graph)):
            before, distance = nx.predecessor(graph, start, return_seen=True)
            chain = [start, min(graph.predecessors(start), key=distance.__getitem__)]
            while chain[-1] != start:
                chain.append(before[chain[-1]][0])
            found.append((start, chain[::-1]))
    return pl.DataFrame(found, {"s": pl.String, "chain": pl.List(pl.String)}, orient="row")


def components(edges: pl.DataFrame) -> pl.DataFrame:
    """Each node `s` with the number of its `component`, whichever way the edges point."""
    found = []
    if edges.height:
        import networkx as nx

        groups = nx.connected_components(nx.Graph(edges.rows()))
        found = [(node, n) for n, nodes in enumerate(groups) for node in nodes]
    return pl.DataFrame(found, {"s": pl.String, "component": pl.Int64}, orient="row")


def onward_from(edges: pl.DataFrame) -> dict[str, list[str]]:
    return dict(edges.group_by("s").agg("o").iter_rows())


def reached_from(onward: dict[str, list[str]], start: str) -> set[str]:
    """The nodes that are one or more steps on."""
    reached: set[str] = set()
    frontier = set(onward.get(start, ()))
    while frontier:
        reached |= frontier
        frontier = {after for node in frontier for after in onward.get(node, ())} - reached
    return reached


def connected_pairs(edges: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs whose `o` can be reached from their `s`."""
    onward = onward_from(edges) if pairs.height else {}
    found = [
        (start, end)
        for start, ends in onward_from(pairs).items()
        for end in reached_from(onward, start).intersection(ends)
    ]
    return pl.DataFrame(found, _PAIR, orient="row")
