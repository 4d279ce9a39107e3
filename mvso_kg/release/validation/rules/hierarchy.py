"""The shape of the hierarchy, and the links across it."""

import polars as pl
from polars import DataFrame, col

from mvso_kg.release.validation.closure import components, connected_pairs, cycles, on_a_cycle
from mvso_kg.release.validation.rules.rule import as_literal, rule
from mvso_kg.release.validation.rules.vocabulary import (
    MAPPINGS,
    RELATIONS,
    Vocabulary,
    among,
    both_ways,
    nodes_of,
    reversed_pairs,
)

_ASSOCIATIONS = "skos:related skos:relatedMatch"


@rule(
    "hierarchy-cycle",
    "error",
    "A concept is its own ancestor",
    "Remove one link of this chain, both as skos:broader and as skos:narrower",
)
def _cycle(data: Vocabulary) -> DataFrame:
    chain = col("chain").list.join(" under ").str.replace_all("[<>]", "")
    return cycles(data.hierarchy).select("s", o=as_literal(chain))


@rule(
    "skos-s27",
    "error",
    "skos:related joins a concept to its ancestor",
    "Remove the skos:related, in both directions",
)
def _related_to_an_ancestor(data: Vocabulary) -> DataFrame:
    return connected_pairs(data.hierarchy, both_ways(data.links(_ASSOCIATIONS)))


@rule("self-link", "warning", "A concept is related or mapped to itself", "Remove the link")
def _self_link(data: Vocabulary) -> DataFrame:
    return data[f"{RELATIONS} {MAPPINGS}"].filter(col("s") == col("o")).unique()


@rule(
    "redundant-parent",
    "info",
    "A concept's parent is also an ancestor of another of its parents",
    "Remove the link to this parent, in both directions",
)
def _redundant_parent(data: Vocabulary) -> DataFrame:
    several = data.live(data.parents).filter(col("s").is_duplicated())
    if several.is_empty():
        return several
    acyclic = data.parents.join(on_a_cycle(data.parents), on=["s", "o"], how="anti")
    several = several.join(acyclic, on=["s", "o"], how="semi")
    pairs = several.select(child="s", s="o").join(several.select(child="s", o="o"), on="child")
    implied = connected_pairs(acyclic, pairs.select("s", "o").unique())
    return pairs.join(implied, on=["s", "o"]).select(s="child", o="o").unique()


@rule(
    "only-transitive",
    "warning",
    "A skos:broaderTransitive or skos:narrowerTransitive follows from no chain of direct links",
    "State skos:broader and skos:narrower instead: the transitive properties are for inference",
)
def _only_transitive(data: Vocabulary) -> DataFrame:
    stated = data.live(data.transitive)
    return stated.join(connected_pairs(data.parents, stated), on=["s", "o"], how="anti")


@rule(
    "related-siblings",
    "info",
    "skos:related joins two concepts that share a parent or a child",
    "Remove it in both directions, unless it says more than the hierarchy does",
)
def _related_siblings(data: Vocabulary) -> DataFrame:
    related = both_ways(data.links(_ASSOCIATIONS)).filter(col("s") < col("o"))
    related = data.live(related).filter(~among("o", data.deprecated))
    return pl.concat(
        related.join(edges.rename({"o": "shared"}), on="s")
        .join(edges.select(o="s", shared="o"), on=["o", "shared"], how="semi")
        .select("s", "o")
        for edges in (data.hierarchy, reversed_pairs(data.hierarchy))
    ).unique()


@rule(
    "unrelated-concept",
    "info",
    "A concept is related to no other, and is not a top concept",
    "Give it a skos:broader, a skos:related or a skos:topConceptOf",
)
def _unrelated(data: Vocabulary) -> DataFrame:
    placed = nodes_of(data.related_nodes, both_ways(data.links(MAPPINGS)), data.entry_points)
    return data.advised.filter(~among("s", placed))


@rule(
    "disconnected-cluster",
    "info",
    "A group of concepts is linked neither to the rest nor to a top concept",
    "Put its root under another concept, or make that a top concept",
)
def _disconnected(data: Vocabulary) -> DataFrame:
    links = data.about_advised(both_ways(data.links(f"{RELATIONS} {MAPPINGS}")))
    groups = components(links.filter(among("o", data.concepts), col("s") != col("o")))
    if groups["component"].n_unique() < 2:
        return links.clear()
    anchored = among("s", data.entry_points) | among("s", data.mvso_concepts)
    adrift = groups.filter(~anchored.any().over("component"))
    sizes = adrift.group_by("component").agg(col("s").min(), size=pl.len())
    return sizes.select("s", o=as_literal(pl.format("{} concepts", "size")))
