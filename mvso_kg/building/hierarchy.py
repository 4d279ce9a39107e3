"""Makes a partition of the ANPs the graph's hierarchy, with lasting ids and labels."""

from dataclasses import dataclass

import polars as pl
from polars import col

from mvso_kg.mapping.views import display_labels
from mvso_kg.methods.cluster_ids import inherit_ids
from mvso_kg.methods.labels import computed_labels, labels_with_a_source, members_of
from mvso_kg.methods.senses.hierarchy import MEANING, name_of_meaning
from mvso_kg.readers.ontology import ontology_checksum, shipped_ontology
from mvso_kg.store.partition import placements
from mvso_kg.store.schema import DEFAULT, NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.transaction import Transaction


@dataclass(frozen=True)
class Fit:
    """What a method says about the partition that it made."""

    run: str | None
    evidence: pl.DataFrame
    """Each `anp` that it placed, with a `confidence` and an `origin`."""
    clustering: str | None = None
    """The name of a whole new hierarchy. Without one, only some ANPs were placed."""
    meanings: pl.DataFrame | None = None
    """For a hierarchy by senses, each cluster's `name` with what it means."""
    inherits_ids: bool = True
    """Whether a cluster may take over the id of one that had most of its members."""


def is_by_senses(graph: Transaction) -> bool:
    return graph["clusters"]["topic"].count() > 0


def has_earlier_ontology(clusters: pl.DataFrame, runs: pl.DataFrame) -> bool:
    """Whether a hierarchy by senses was fitted with other files than today's in `ontology/`."""
    fits = runs.join(clusters, left_on="id", right_on="run", how="semi")
    return (fits["parameters"].str.json_path_match("$.ontology") != ontology_checksum()).any()


def unnamed(partition: pl.DataFrame) -> pl.DataFrame:
    """A clustering's own numbers, as names that no id can equal."""
    levels = (SUBCLUSTER, NOUN_CLUSTER)
    return partition.select("anp", *(pl.format(f"#{x}{{}}", col(x)).alias(x) for x in levels))


def ids_by_meaning(graph: Transaction) -> dict[str, str]:
    """The id of the graph's cluster for each name of a meaning."""
    return dict(graph["clusters"].select(name_of_meaning(), "id").drop_nulls().rows())


def store_hierarchy(graph: Transaction, partition: pl.DataFrame, fit: Fit | None = None) -> None:
    """`partition` has each `anp` with its `subcluster` and `noun_cluster`, as ids or other names.

    Unless it is a whole new fit, it amends the hierarchy, whose labels and provenance then stay as
    far as they can.
    """
    is_new = bool(fit and fit.clustering)
    placed, ids = _with_ids(graph, partition, fit)
    graph["clusters"] = _clusters(graph, placed, ids, fit)
    used_themes = graph["clusters"]["theme"].drop_nulls().implode()
    if fit and fit.meanings is not None:
        ours = shipped_ontology().themes
        graph["themes"] = (
            ours
            if is_new
            else pl.concat([graph["themes"], ours.join(graph["themes"], on="id", how="anti")])
        )
    graph["themes"] = graph["themes"].filter(col("id").is_in(used_themes))

    evidence = graph["memberships"]["anp", "confidence", "origin"]
    if fit:
        evidence = pl.concat([evidence, fit.evidence]).unique("anp", keep="last")
    name = (fit and fit.clustering) or graph["memberships"]["clustering"].first() or DEFAULT
    memberships = placed.select("anp", cluster=SUBCLUSTER, clustering=pl.lit(name))
    graph["memberships"] = memberships.join(evidence, on="anp", how="left")
    if is_new:
        graph["departed"] = graph["departed"].clear()
        graph["baked"] = graph["baked"].filter(~col("action").is_in(["move", "merge"]))

    members = members_of(placed, graph.__getitem__)
    labels = computed_labels(members, graph["clusters"], graph["matches"])
    if not is_new and not is_by_senses(graph):
        lasting = labels_with_a_source(graph["labels"], members)
        labels = pl.concat([labels, lasting]).unique(["cluster", "language"], keep="last")
    if has_earlier_ontology(graph["clusters"], graph["runs"]):  # its names stay until a new fit
        kept = graph["labels"].filter(col("cluster").is_in(graph["clusters"]["id"].implode()))
        labels = pl.concat([kept, labels.join(kept, on="cluster", how="anti")])
    graph["labels"] = labels


def _with_ids(
    graph: Transaction, partition: pl.DataFrame, fit: Fit | None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The partition with ids for names, and each `name` with its `id`."""
    old = placements(graph["memberships"], graph["clusters"])
    taken = {*graph["clusters"]["id"], *graph["retired"]["id"]}
    anchors = _anchors(graph, old) if fit and fit.clustering and fit.meanings is not None else None
    if fit and not fit.inherits_ids:
        anchors = old.select("anp", id="anp").clear()
    placed, ids = partition.select("anp"), []
    for level in (SUBCLUSTER, NOUN_CLUSTER):
        groups = partition.select("anp", group=level)
        identities = inherit_ids(old.select("anp", id=level), groups, taken, level[0], anchors)
        placed = placed.join(identities.members.rename({"id": level}), on="anp")
        ids.append(identities.members.join(groups, on="anp").select("id", name="group").unique())
        graph.upsert("successions", identities.successions)
    return placed, pl.concat(ids)


def _anchors(graph: Transaction, old: pl.DataFrame) -> pl.DataFrame:
    """The members that gave each cluster its label. Its id goes to no cluster without them.

    A cluster that has a meaning has no anchors, as its id goes only with that meaning.
    """
    tables = (graph[name].lazy() for name in ("anps", "memberships", "clusters", "labels"))
    shown = display_labels(*tables).collect().select("id", shown="label")
    members = members_of(old, graph.__getitem__)
    rows = pl.concat(
        [
            members.select("anp", id=SUBCLUSTER, gave="label"),
            members.select("anp", id=NOUN_CLUSTER, gave="noun"),
        ]
    ).join(shown, on="id")
    gave_it = (col("shown").str.split(", ").list.first() == col("gave")).fill_null(False)
    meaningless = graph["clusters"].filter(name_of_meaning().is_null())
    anchors = rows.filter(gave_it | ~gave_it.any().over("id"))
    return anchors.join(meaningless, on="id", how="semi").select("id", "anp")


def _clusters(
    graph: Transaction, placed: pl.DataFrame, ids: pl.DataFrame, fit: Fit | None
) -> pl.DataFrame:
    lower = placed.select(id=SUBCLUSTER, level=pl.lit(SUBCLUSTER), parent=NOUN_CLUSTER)
    upper = placed.select(id=NOUN_CLUSTER, level=pl.lit(NOUN_CLUSTER))
    facts = graph["clusters"].select("id", "run", *MEANING)
    if fit and fit.clustering:
        facts = facts.clear()
    if fit and fit.meanings is not None:
        meant = fit.meanings.join(ids, on="name").with_columns(run=pl.lit(fit.run, pl.String))
        facts = pl.concat([facts, meant.select(facts.columns)]).unique("id", keep="first")
    clusters = pl.concat([lower, upper], how="diagonal").unique().join(facts, on="id", how="left")
    return clusters.with_columns(col("run").fill_null(pl.lit(fit and fit.run, pl.String)))
