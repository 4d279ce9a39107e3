"""The one view of a concept, which `show`, `search` and the explorer's pages share."""

import polars as pl
from polars import col

from mvso_kg.mapping import views
from mvso_kg.store.schema import LEXICON
from mvso_kg.store.snapshot import Snapshot


def cluster_labels(graph: Snapshot) -> pl.DataFrame:
    tables = map(graph.scan, ("anps", "memberships", "clusters", "labels"))
    labels = views.display_labels(*tables).collect()
    themes = views.theme_nodes(graph.scan("themes")).select(theme="id", theme_label="label")
    return (
        graph.read("clusters")
        .join(labels, on="id")
        .join(themes.collect(), on="theme", how="left")
        .select("id", "level", "parent", "label", "theme", "theme_label")
    )


def placed_concepts(graph: Snapshot, anps: pl.DataFrame) -> pl.DataFrame:
    """These ANPs with their English, words, scores and clusters."""
    clusters = cluster_labels(graph)
    emotions = graph.scan("emotions").filter(col("anp").is_in(anps["id"].implode()))
    tables = graph.scan("words"), graph.scan("sentiments"), emotions, graph.scan("memberships")
    lower = clusters.select(subcluster="id", subcluster_label="label", noun_cluster="parent")
    upper = clusters.select("theme", "theme_label", noun_cluster="id", noun_cluster_label="label")
    return (
        views.concepts(anps.lazy(), *tables, graph.scan("counts"), graph.scan("english"))
        .collect()
        .drop("adjective_id", "noun_id", "run", "clustering")
        .rename(
            {
                "cluster": "subcluster",
                "confidence": "membership_confidence",
                "origin": "membership_origin",
            }
        )
        .join(lower, on="subcluster", how="left")
        .join(upper, on="noun_cluster", how="left")
    )


def detailed_concepts(graph: Snapshot, anps: pl.DataFrame) -> pl.DataFrame:
    """As `placed_concepts`, with `iri`, `emotions`, `senses`, `matches` and `variants`."""
    is_wanted = col("anp").is_in(anps["id"].implode())
    scores = graph.scan("sentiments").filter(source=LEXICON).select(id="anp", sentiment="value")
    english = graph.scan("english").select("english", id="anp")
    others = (
        graph.scan("anps")
        .join(scores, on="id", how="left")
        .join(english, on="id", how="left")
        .with_columns(other="id")
    )
    links = views.both_ways(views.links(graph.scan("matches"))).join(others, on="other")
    variants = views.both_ways(graph.scan("variants")).join(others, on="other")

    emotion = pl.struct("emotion", "value").sort_by(-col("value"), "emotion")
    evidence = ("score", "method", "confidence", "origin")
    link = pl.struct("language", "key", "label", "english", *evidence, "sentiment", "id", "run")
    sense = pl.struct(
        "role", "id", "label", "definition", "ili", "wikidata", "confidence", "origin"
    )
    details = {
        "emotions": (graph.scan("emotions"), emotion),
        "senses": (_senses(graph), sense.sort_by("role")),
        "matches": (links, link.sort_by("language", -col("score"), "key")),
        "variants": (variants, col("key").sort()),
    }
    concepts = placed_concepts(graph, anps)
    for name, (rows, listed) in details.items():
        lists = rows.filter(is_wanted).group_by(id="anp").agg(listed.alias(name)).collect()
        concepts = concepts.join(lists, on="id", how="left").with_columns(col(name).fill_null([]))
    return concepts.with_columns(iri=pl.lit(f"{graph.base_iri}concept/") + col("id"))


def _senses(graph: Snapshot) -> pl.LazyFrame:
    """Each `anp` with a sense, and whether its `role` there is adjective or noun."""
    uses = (
        graph.scan("readings").select(
            "anp", "confidence", "origin", id=f"{role}_sense", role=pl.lit(role)
        )
        for role in ("adjective", "noun")
    )
    return pl.concat(uses).join(graph.scan("senses"), on="id")
