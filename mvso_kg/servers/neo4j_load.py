"""Makes a Neo4j database hold a graph, by writing only what differs.

Each batch is a transaction that compares before it writes, so a second load changes nothing and
a killed one is completed by the next. Labels, types and property names come from the mapping;
the user's text travels only as parameters.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import neo4j
import polars as pl

from mvso_kg.errors import ServerError
from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.property_graph import EDGE_MARK, NODE_MARK, edge_frames, node_frames
from mvso_kg.mapping.terms import Edge, Node
from mvso_kg.progress import Progress
from mvso_kg.resources import shipped
from mvso_kg.servers import bolt
from mvso_kg.servers.address import Address
from mvso_kg.servers.summary import LoadSummary

BATCH = 20_000
_EDGE_FACTS = "RETURN DISTINCT elementId(r), type(r), keys(r)"
_BY_ELEMENT = "UNWIND $ids AS id MATCH (a)-[r]->(b) WHERE elementId(r) = id"

_TARGETS = [target for entry in ENTRIES for target in entry.targets]
_NODES = {node.label: node for node in _TARGETS if isinstance(node, Node)}
_EDGES = {edge.type: edge for edge in _TARGETS if isinstance(edge, Edge)}


def load_neo4j(projection: Projection, address: Address, progress: Progress) -> LoadSummary:
    with bolt.session(address, writing=True) as session:
        nodes = node_frames(projection)
        by_type = defaultdict(list)
        for edge, rows in edge_frames(projection, nodes):
            by_type[edge.type].append(rows)
        edges = {name: pl.concat(frames) for name, frames in by_type.items()}
        schema = (shipped("loaders") / "neo4j/schema.cypher").read_text("utf-8")
        for statement in filter(str.strip, schema.split(";\n")):
            session.run(statement).consume()

        load = _Load(session, progress)
        for label in _NODES:
            load.remove_stale_nodes(label, nodes.get(label))
        for label, rows in nodes.items():
            load.write_nodes(label, rows)
        for name in _EDGES:
            load.write_edges(
                name, edges.get(name, pl.DataFrame(schema={"start_id": str, "end_id": str}))
            )

        for name, rows in (nodes | edges).items():
            if (found := load.count(name)) != rows.height:
                raise ServerError(
                    f"{address} holds {found:,} {name} where the graph has {rows.height:,}."
                    " Was something else writing? Load again"
                )
    counts = {
        "nodes": sum(rows.height for rows in nodes.values()),
        "relationships": sum(rows.height for rows in edges.values()),
    }
    return LoadSummary(str(address), counts, dict(+load.changes))


@dataclass
class _Load:
    session: neo4j.Session
    progress: Progress
    changes: Counter[str] = field(default_factory=Counter)

    def run(self, query: str, **parameters: Any) -> list[list[Any]]:
        return self.session.execute_write(lambda work: work.run(query, parameters).values())

    def count(self, name: str) -> int:
        """How many nodes with this label, or relationships of this type, are the graph's."""
        ours = (
            f"(x:{NODE_MARK}:{name})"
            if name in _NODES
            else f"()-[x:{name}]->() WHERE x.{EDGE_MARK}"
        )
        return int(self.run(f"MATCH {ours} RETURN count(x)")[0][0])

    def remove_stale_nodes(self, label: str, wanted: pl.DataFrame | None) -> None:
        """Delete them, unless others added a property, a label or a relationship."""
        [[present]] = self.run(f"MATCH (n:{NODE_MARK}:{label}) RETURN collect(n.id)")
        stale = sorted(set(present).difference(() if wanted is None else wanted["id"]))
        for start in range(0, len(stale), BATCH):
            chosen = f"UNWIND $ids AS id MATCH (n:{NODE_MARK} {{id: id}})"
            ids = stale[start : start + BATCH]
            ours = f"{chosen}-[r]-() WHERE r.{EDGE_MARK} {_EDGE_FACTS}"
            self.remove_edges(self.run(ours, ids=ids))
            facts = f"{chosen} RETURN id, keys(n), size(labels(n)) > 2 OR EXISTS {{ (n)--() }}"
            kept = {
                id
                for id, keys, is_used in self.run(facts, ids=ids)
                if is_used or not all(map(_NODES[label].declares, keys))
            }
            self.run(f"{chosen} DELETE n", ids=list(set(ids) - kept))
            self.changes["deleted"] += len(ids) - len(kept)
            self.run(
                f"{chosen} REMOVE n:{label} SET n:Deprecated, n.deprecated = true", ids=list(kept)
            )
            self.changes["deprecated"] += len(kept)

    def write_nodes(self, label: str, wanted: pl.DataFrame) -> None:
        read = (
            f"UNWIND $ids AS id MATCH (n:{NODE_MARK}:{label} {{id: id}}) RETURN id, properties(n)"
        )
        write = (
            f"UNWIND $rows AS row MERGE (n:{NODE_MARK} {{id: row.id}})"
            f" REMOVE n:Deprecated, n.deprecated SET n:{label}, n += row"
        )
        for n, batch in enumerate(wanted.iter_slices(BATCH)):
            self.progress(f"Loading {label}", n * BATCH, wanted.height)
            present = dict(self.run(read, ids=batch["id"].to_list()))
            rows = []
            for row in batch.iter_rows(named=True):
                new = {key: value for key, value in row.items() if value is not None}
                old = {
                    k: v for k, v in present.get(row["id"], {}).items() if _NODES[label].declares(k)
                }
                if new != old:
                    rows.append(dict.fromkeys(old) | row)  # a null removes a property
                    self.changes["updated" if old else "created"] += 1
            if rows:
                self.run(write, rows=rows)

    def write_edges(self, name: str, wanted: pl.DataFrame) -> None:
        if self.count(name):
            wanted = self.mend_edges(name, wanted)
        properties = wanted.columns[2:]
        values = "".join(f", {key}: ${key}[i]" for key in properties)
        create = (
            "UNWIND range(0, size($start_id) - 1) AS i"
            f" MATCH (a:{NODE_MARK} {{id: $start_id[i]}}) MATCH (b:{NODE_MARK} {{id: $end_id[i]}})"
            f" CREATE (a)-[:{name} {{{EDGE_MARK}: true{values}}}]->(b)"
        )
        for n, batch in enumerate(wanted.iter_slices(BATCH)):
            self.progress(f"Loading {name}", n * BATCH, wanted.height)
            self.run(create, **batch.to_dict(as_series=False))
        self.changes["created"] += wanted.height

    def mend_edges(self, name: str, wanted: pl.DataFrame) -> pl.DataFrame:
        """Update or remove the relationships that are there, and return those that are not."""
        properties = wanted.columns[2:]
        values = "".join(f", r.{key}" for key in properties)
        read = (
            f"UNWIND $ids AS id MATCH (:{NODE_MARK} {{id: id}})-[r:{name}]->(b) WHERE r.{EDGE_MARK}"
            f" RETURN collect([elementId(r), id, b.id{values}])"
        )
        [[present]] = self.run(
            f"MATCH (a)-[r:{name}]->() WHERE r.{EDGE_MARK} RETURN collect(DISTINCT a.id)"
        )
        has_edges = pl.col("start_id").is_in(present)
        absent = [wanted.filter(~has_edges)]
        step = max(1, BATCH * len(present) // max(wanted.height, len(present)))
        for start in range(0, len(present), step):
            self.progress(f"Comparing {name}", start, len(present))
            ids = present[start : start + step]
            rows = {row[:2]: row for row in wanted.filter(pl.col("start_id").is_in(ids)).rows()}
            stale, changed = [], []
            for element, *old in self.run(read, ids=ids)[0][0]:
                if (new := rows.pop((old[0], old[1]), None)) is None:
                    stale.append(element)
                elif list(new) != old:
                    changed.append([element, dict(zip(properties, new[2:], strict=True))])
            absent.append(pl.DataFrame(list(rows.values()), wanted.schema, orient="row"))
            if changed:
                update = (
                    "UNWIND $rows AS row MATCH ()-[r]->() WHERE elementId(r) = row[0]"
                    " SET r += row[1]"
                )
                self.run(update, rows=changed)
                self.changes["updated"] += len(changed)
            if stale:
                self.remove_edges(self.run(f"{_BY_ELEMENT} {_EDGE_FACTS}", ids=stale))
        return pl.concat(absent)

    def remove_edges(self, edges: list[list[Any]]) -> None:
        """One with others' properties becomes a DEPRECATED, which no query of ours follows."""
        ours = {name: {EDGE_MARK, *edge.properties.split()} for name, edge in _EDGES.items()}
        kept = {id for id, name, keys in edges if name not in ours or set(keys) - ours[name]}
        if kept:
            self.run(
                f"{_BY_ELEMENT} CREATE (a)-[d:DEPRECATED]->(b)"
                f" SET d = properties(r), d.{EDGE_MARK} = null, d.former_type = type(r) DELETE r",
                ids=list(kept),
            )
        if gone := [id for id, _, _ in edges if id not in kept]:
            self.run(f"{_BY_ELEMENT} DELETE r", ids=gone)
        self.changes.update(deprecated=len(kept), deleted=len(gone))
