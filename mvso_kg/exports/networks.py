"""The property graph in NetworkX."""

from typing import Any

import networkx as nx

from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.property_graph import edge_frames, node_frames


def _present(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value is not None}


def to_networkx(projection: Projection) -> "nx.MultiDiGraph[str]":
    """Nodes are keyed by id and have a `kind`; edges are keyed by their `type`."""
    network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    nodes = node_frames(projection)
    for kind, rows in nodes.items():
        network.add_nodes_from(
            (row.pop("id"), {"kind": kind, **_present(row)}) for row in rows.iter_rows(named=True)
        )
    for edge, rows in edge_frames(projection, nodes):
        network.add_edges_from(
            (
                row.pop("start_id"),
                row.pop("end_id"),
                edge.type,
                {"type": edge.type, **_present(row)},
            )
            for row in rows.iter_rows(named=True)
        )
    return network
