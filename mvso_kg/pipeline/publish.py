"""Makes a partition of the ANPs the graph's hierarchy, with lasting ids and labels."""

import polars as pl

from mvso_kg.stages.identity import inherit_ids
from mvso_kg.stages.labels import noun_cluster_labels, subcluster_labels
from mvso_kg.store.schema import NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.transaction import Transaction


def placements(memberships: pl.DataFrame, clusters: pl.DataFrame) -> pl.DataFrame:
    """Each `anp` with the ids of its `subcluster` and `noun_cluster`."""
    placed = memberships.join(clusters, left_on="cluster", right_on="id")
    return placed.select("anp", subcluster="cluster", noun_cluster="parent")


def publish_hierarchy(
    graph: Transaction, partition: pl.DataFrame, clustering: str, run: str
) -> None:
    """`partition` has each `anp` with any names for its `subcluster` and `noun_cluster`."""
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
    upper = placed.select(
        id=NOUN_CLUSTER, level=pl.lit(NOUN_CLUSTER), parent=pl.lit(None, pl.String)
    )
    graph["clusters"] = pl.concat([lower, upper]).unique().with_columns(run=pl.lit(run))
    graph["memberships"] = placed.select("anp", cluster=SUBCLUSTER, clustering=pl.lit(clustering))
    members = placed.join(graph["anps"], left_on="anp", right_on="id")
    members = members.join(graph["words"], on="anp", how="left")
    graph["labels"] = pl.concat(
        [subcluster_labels(members, graph["matches"]), noun_cluster_labels(members)]
    )
