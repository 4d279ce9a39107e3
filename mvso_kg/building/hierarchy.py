"""Makes a partition of the ANPs the graph's hierarchy, with lasting ids and labels."""

import polars as pl
from polars import col

from mvso_kg.building.curation.applying import annotations, curated_labels
from mvso_kg.building.curation.edits import edits_of
from mvso_kg.building.curation.tree import Tree
from mvso_kg.methods.cluster_ids import inherit_ids
from mvso_kg.methods.labels import labels_with_a_source, noun_cluster_labels, subcluster_labels
from mvso_kg.store.partition import placements
from mvso_kg.store.schema import DEFAULT, NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.transaction import Transaction


def unnamed(partition: pl.DataFrame) -> pl.DataFrame:
    """A clustering's own numbers, as names that no id can equal."""
    levels = (SUBCLUSTER, NOUN_CLUSTER)
    return partition.select("anp", *(pl.format(f"#{x}{{}}", col(x)).alias(x) for x in levels))


def store_hierarchy(
    graph: Transaction, partition: pl.DataFrame, run: str | None, clustering: str | None = None
) -> None:
    """`partition` has each `anp` with its `subcluster` and `noun_cluster`, as ids or other names.

    With a `clustering` it is a new fit. Without, it amends the hierarchy, whose labels and
    provenance then stay as far as they can.
    """
    old = placements(graph["memberships"], graph["clusters"])
    taken = {*graph["clusters"]["id"], *graph["retired"]["id"]}
    placed = partition.select("anp")
    for level in (SUBCLUSTER, NOUN_CLUSTER):
        identities = inherit_ids(
            old.select("anp", id=level), partition.select("anp", group=level), taken, level[0]
        )
        placed = placed.join(identities.members.rename({"id": level}), on="anp")
        graph.upsert("successions", identities.successions)

    lower = placed.select(id=SUBCLUSTER, level=pl.lit(SUBCLUSTER), parent=NOUN_CLUSTER)
    upper = placed.select(id=NOUN_CLUSTER, level=pl.lit(NOUN_CLUSTER))
    runs = graph["clusters"]["id", "run"].head(0 if clustering else graph["clusters"].height)
    clusters = pl.concat([lower, upper], how="diagonal").unique().join(runs, on="id", how="left")
    graph["clusters"] = clusters.with_columns(col("run").fill_null(pl.lit(run, pl.String)))
    name = clustering or graph["memberships"]["clustering"].first() or DEFAULT
    graph["memberships"] = placed.select("anp", cluster=SUBCLUSTER, clustering=pl.lit(name))

    members = placed.join(graph["anps"], left_on="anp", right_on="id")
    members = members.join(graph["words"], on="anp", how="left")
    labels = pl.concat([subcluster_labels(members, graph["matches"]), noun_cluster_labels(members)])
    if not clustering:
        lasting = labels_with_a_source(graph["labels"], members)
        labels = pl.concat([labels, lasting]).unique(["cluster", "language"], keep="last")
    tree, edits = Tree(placed), edits_of(graph["edits"])
    graph["labels"] = curated_labels(labels, tree, edits)
    graph["annotations"] = annotations(tree, edits)
