"""The property graph in NetworkX."""

from collections.abc import Collection
from typing import Any, BinaryIO

import networkx as nx

from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.property_graph import edge_frames, node_frames

CONCEPT_LABELS = ("ANP", "Subcluster", "NounCluster")


def _present(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value is not None}


def to_networkx(
    projection: Projection, labels: Collection[str] | None = None
) -> "nx.MultiDiGraph[str]":
    """Nodes are keyed by id and have a `kind`; edges are keyed by their `type`."""
    network: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    nodes = {k: rows for k, rows in node_frames(projection).items() if not labels or k in labels}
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


def write_graphml(projection: Projection, file: BinaryIO) -> None:
    """For Gephi. Unless modules were chosen, only concepts: hubs such as emotions ruin a layout."""
    network = (
        to_networkx(projection.ontology(), CONCEPT_LABELS)
        if projection.is_whole
        else to_networkx(projection)
    )
    for node, attributes in network.nodes(data=True):
        attributes.setdefault("label", attributes.get("text", node))
    for n, (_, _, attributes) in enumerate(network.edges(data=True)):
        attributes |= {"id": f"e{n}", "weight": attributes.get("score", 1.0)}
    nx.write_graphml_xml(network, file, edge_id_from_attribute="id")
