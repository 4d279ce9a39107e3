"""A projection as frames of nodes and relationships, for Ladybug, Neo4j and NetworkX."""

from collections.abc import Iterator

import polars as pl

from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.terms import Edge, Iri, Node

NODE_MARK = "MVSO"
EDGE_MARK = "mvso"
"""In Neo4j, a label and a property that tell what we loaded from what others added."""


def property_graph(projection: Projection) -> Iterator[tuple[str | Edge, pl.DataFrame]]:
    """Frames of nodes by their label, and of edges, a part at a time. A label can come again."""
    concepts: dict[str, pl.DataFrame] = {}
    for part in projection.parts():
        nodes = node_frames(part)
        yield from nodes.items()
        yield from edge_frames(part, concepts | nodes)
        concepts = concepts or {label: nodes[label] for label in nodes.keys() & {"ANP"}}


def node_frames(projection: Projection) -> dict[str, pl.DataFrame]:
    """By label: `id`, then the properties."""
    frames = {}
    for node, entry in projection.targets(Node):
        columns = [pl.col("id"), *map(pl.col, node.properties.split())]
        if node.iri:
            iri = Iri(node.iri)
            columns.append((pl.lit(projection.prefixes[iri.prefix]) + iri.local()).alias("iri"))
        frames[node.label] = projection.rows(entry).select(columns).sort("id")
    return frames


def edge_frames(
    projection: Projection, nodes: dict[str, pl.DataFrame]
) -> Iterator[tuple[Edge, pl.DataFrame]]:
    """`start_id`, `end_id`, then the properties, for the edges whose two ends are in `nodes`."""
    for edge, entry in projection.targets(Edge):
        if edge.start[0] not in nodes or edge.end[0] not in nodes:
            continue
        rows = projection.rows(entry).lazy()
        for label, column in (edge.start, edge.end):
            rows = rows.join(nodes[label].lazy(), left_on=column, right_on="id", how="semi")
        ends = pl.col(edge.start[1]).alias("start_id"), pl.col(edge.end[1]).alias("end_id")
        yield (
            edge,
            rows.select(*ends, *edge.properties.split()).sort("start_id", "end_id").collect(),
        )
