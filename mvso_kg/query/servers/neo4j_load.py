"""Makes a Neo4j database hold a graph, by writing only what differs.

Each batch is a transaction that compares before it writes, so a second load changes nothing and
a killed one is completed by the next. Labels, types and property names come from the mapping;
the user's text travels only as parameters.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import neo4j
import polars as pl

from mvso_kg.base.errors import ServerError
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.base.resources import shipped
from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.property_graph import EDGE_MARK, NODE_MARK, edge_frames, node_frames
from mvso_kg.mapping.terms import Edge, Node
from mvso_kg.query.servers import bolt
from mvso_kg.query.servers.address import Address

BATCH = 20_000
CHANGES = ("created", "updated", "deleted", "deprecated")
_EDGE_FACTS = "RETURN DISTINCT elementId(r), type(r), keys(r)"
_BY_ELEMENT = "UNWIND $ids AS id MATCH (a)-[r]->(b) WHERE elementId(r) = id"

_TARGETS = [target for entry in ENTRIES for target in entry.targets]
_NODES = {node.label: node for node in _TARGETS if isinstance(node, Node)}
_EDGES = {edge.type: edge for edge in _TARGETS if isinstance(edge, Edge)}


def _node(variable: str, id: str) -> str:
    """With a hint, since the planner's statistics lag behind a load and would choose a scan."""
    return f"MATCH ({variable}:{NODE_MARK} {{id: {id}}}) USING INDEX {variable}:{NODE_MARK}(id)"


def load_neo4j(projection: Projection, address: Address, progress: Progress) -> Outcome:
    with bolt.session(address, writing=True) as session:
        nodes = node_frames(projection)
        by_type = defaultdict(list)
        for edge, rows in edge_frames(projection, nodes):
            by_type[edge.type].append(rows)
        edges = {name: pl.concat(frames) for name, frames in by_type.items()}
        load = _Load(session, progress)
        load.create_schema()
        before = load.counts()
        for label in _NODES.keys() & before:
            load.remove_stale_nodes(label, nodes.get(label))
        for label, rows in nodes.items():
            load.write_nodes(label, rows, is_first=not before)
        for name in _EDGES:
            rows = edges.get(name, pl.DataFrame(schema={"start_id": str, "end_id": str}))
            load.create_edges(name, load.mend_edges(name, rows) if before[name] else rows)

        after = load.counts()
        for name, rows in (nodes | edges).items():
            if after[name] != rows.height:
                raise ServerError(
                    f"{address} holds {after[name]:,} {name} where the graph has {rows.height:,}."
                    " Was something else writing? Load again"
                )
    counts = {
        "nodes": sum(rows.height for rows in nodes.values()),
        "relationships": sum(rows.height for rows in edges.values()),
    }
    changes = {name: load.changes[name] for name in CHANGES}
    made = _counted(+load.changes) or "none"
    return Outcome(f"Loaded {_counted(counts)} into {address}. Changes: {made}.", counts | changes)


def _counted(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


@dataclass
class _Load:
    session: neo4j.Session
    progress: Progress
    changes: Counter[str] = field(default_factory=Counter)

    def run(self, query: str, **parameters: Any) -> list[list[Any]]:
        return self.session.execute_write(lambda work: work.run(query, parameters).values())

    def create_schema(self) -> None:
        schema = (shipped("loaders") / "neo4j/schema.cypher").read_text("utf-8")
        *definitions, wait = filter(str.strip, schema.split(";\n"))
        self.session.execute_write(lambda work: [work.run(text).consume() for text in definitions])
        self.run(wait)

    def counts(self) -> Counter[str]:
        """How many nodes of each label, and relationships of each type, are ours."""
        rows = self.run(
            f"MATCH (n:{NODE_MARK}) UNWIND labels(n) AS name RETURN name, count(*) AS found"
            " UNION ALL"
            f" MATCH ()-[r]->() WHERE r.{EDGE_MARK} RETURN type(r) AS name, count(*) AS found"
        )
        return Counter(dict(rows))

    def remove_stale_nodes(self, label: str, wanted: pl.DataFrame | None) -> None:
        """Delete them, unless others added a property, a label or a relationship."""
        [[present]] = self.run(f"MATCH (n:{NODE_MARK}:{label}) RETURN collect(n.id)")
        stale = sorted(set(present).difference(() if wanted is None else wanted["id"]))
        for start in range(0, len(stale), BATCH):
            chosen = f"UNWIND $ids AS id {_node('n', 'id')}"
            ids = stale[start : start + BATCH]
            ours = f"{chosen} MATCH (n)-[r]-() WHERE r.{EDGE_MARK} {_EDGE_FACTS}"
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

    def write_nodes(self, label: str, wanted: pl.DataFrame, is_first: bool) -> None:
        find = f"UNWIND $rows AS row {_node('n', 'row.id')}"
        read = f"UNWIND $ids AS id {_node('n', 'id')} RETURN id, [n:{label}, properties(n)]"
        is_ours = cache(_NODES[label].declares)
        for n, batch in enumerate(wanted.iter_slices(BATCH)):
            self.progress(f"Loading {label}", n * BATCH, wanted.height)
            present = {} if is_first else dict(self.run(read, ids=batch["id"].to_list()))
            created, updated = [], []
            for row in batch.iter_rows(named=True):
                new = {key: value for key, value in row.items() if value is not None}
                if row["id"] not in present:
                    created.append(new)
                    continue
                has_label, properties = present[row["id"]]
                old = {key: value for key, value in properties.items() if is_ours(key)}
                if new != old or not has_label:
                    updated.append(dict.fromkeys(old) | row)  # a null removes a property
            if created:
                self.run(
                    f"UNWIND $rows AS row CREATE (n:{NODE_MARK}:{label}) SET n = row", rows=created
                )
            if updated:
                self.run(
                    f"{find} REMOVE n:Deprecated, n.deprecated SET n:{label}, n += row",
                    rows=updated,
                )
            self.changes.update(created=len(created), updated=len(updated))

    def create_edges(self, name: str, wanted: pl.DataFrame) -> None:
        """Grouped by their start, which is then sent and looked up once."""
        values = "".join(f", {key}: ${key}[i][j]" for key in wanted.columns[2:])
        create = (
            f"UNWIND range(0, size($start_id) - 1) AS i {_node('a', '$start_id[i]')}"
            f" UNWIND range(0, size($end_id[i]) - 1) AS j {_node('b', '$end_id[i][j]')}"
            f" CREATE (a)-[:{name} {{{EDGE_MARK}: true{values}}}]->(b)"
        )
        for n, batch in enumerate(wanted.iter_slices(BATCH)):
            self.progress(f"Loading {name}", n * BATCH, wanted.height)
            grouped = batch.group_by("start_id", maintain_order=True).all()
            self.run(create, **grouped.to_dict(as_series=False))
        self.changes["created"] += wanted.height

    def mend_edges(self, name: str, wanted: pl.DataFrame) -> pl.DataFrame:
        """Update or remove the relationships that are there, and return those that are not."""
        properties = wanted.columns[2:]
        values = "".join(f", r.{key}" for key in properties)
        read = (
            f"UNWIND $ids AS id {_node('a', 'id')} MATCH (a)-[r:{name}]->(b) WHERE r.{EDGE_MARK}"
            f" RETURN collect([elementId(r), id, b.id{values}])"
        )
        [[present]] = self.run(
            f"MATCH (a)-[r:{name}]->() WHERE r.{EDGE_MARK} RETURN collect(DISTINCT a.id)"
        )
        has_edges = pl.col("start_id").is_in(present)
        absent = [wanted.filter(~has_edges)]
        step = max(1, BATCH * len(present) // max(1, wanted.height, len(present)))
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
