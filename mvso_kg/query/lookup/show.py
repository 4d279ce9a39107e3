"""Everything that the graph says about the concepts that some text names."""

from collections.abc import Collection
from difflib import get_close_matches

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.folding import folded
from mvso_kg.mapping import views
from mvso_kg.store.languages import known_languages
from mvso_kg.store.schema import LEXICON
from mvso_kg.store.snapshot import Snapshot


def names(text: str) -> pl.Expr:
    """Whether a row's label is this text, whatever its case, accents and spacing."""
    squashed = (folded(side).str.replace_all(" ", "") for side in (col("label"), pl.lit(text)))
    return next(squashed) == next(squashed)


def cluster_labels(graph: Snapshot) -> pl.DataFrame:
    tables = map(graph.scan, ("anps", "memberships", "clusters", "labels"))
    labels = views.display_labels(*tables).collect()
    return graph.read("clusters").join(labels, on="id").select("id", "level", "parent", "label")


def placed_concepts(graph: Snapshot, anps: pl.DataFrame) -> pl.DataFrame:
    """These ANPs with their words, scores and clusters."""
    clusters = cluster_labels(graph)
    emotions = graph.scan("emotions").filter(col("anp").is_in(anps["id"].implode()))
    tables = graph.scan("words"), graph.scan("sentiments"), emotions, graph.scan("memberships")
    lower = clusters.select(subcluster="id", subcluster_label="label", noun_cluster="parent")
    upper = clusters.select(noun_cluster="id", noun_cluster_label="label")
    return (
        views.concepts(anps.lazy(), *tables, graph.scan("counts"))
        .collect()
        .drop("adjective_id", "noun_id", "run", "clustering")
        .rename({"cluster": "subcluster"})
        .join(lower, on="subcluster", how="left")
        .join(upper, on="noun_cluster", how="left")
    )


def show(graph: Snapshot, text: str, languages: Collection[str] = ()) -> pl.DataFrame:
    """A row for each ANP that has this key, label, id or IRI, or lies in the cluster that has."""
    everything = graph.read("anps")
    anps = _named(graph, everything, text, known_languages(graph, languages))
    others = everything.select("language", "key", "label", other="id")
    others = others.join(
        graph.read("sentiments").filter(source=LEXICON).select(other="anp", sentiment="value"),
        on="other",
        how="left",
    )
    links = views.both_ways(views.links(graph.scan("matches"))).collect().join(others, on="other")
    variants = views.both_ways(graph.scan("variants")).collect().join(others, on="other")
    details = {
        "emotions": (
            graph.scan("emotions").filter(col("anp").is_in(anps["id"].implode())).collect(),
            pl.struct("emotion", "value").sort_by(-col("value"), "emotion"),
        ),
        "matches": (
            links,
            pl.struct("language", "key", "label", "score", "method", "sentiment").sort_by(
                "language", -col("score"), "key"
            ),
        ),
        "variants": (variants, col("key").sort()),
    }
    shown = placed_concepts(graph, anps)
    for name, (rows, listed) in details.items():
        lists = (
            rows.join(anps, left_on="anp", right_on="id", how="semi")
            .group_by(id="anp")
            .agg(listed.alias(name))
        )
        shown = shown.join(lists, on="id", how="left").with_columns(col(name).fill_null([]))
    iri = pl.lit(f"{graph.base_iri}concept/") + col("id")
    return shown.with_columns(iri=iri).sort(col("key") != text, "language", "key")


def _named(graph: Snapshot, anps: pl.DataFrame, text: str, languages: list[str]) -> pl.DataFrame:
    if languages:
        anps = anps.filter(col("language").is_in(languages))
    name = text.strip().removeprefix(f"{graph.base_iri}concept/")
    spelt = (col("key") == name) | (pl.format("{}:{}", "language", "key") == name)
    if (found := anps.filter(spelt | (col("id") == name) | names(name))).height:
        return found
    clusters = graph.read("clusters").filter((col("id") == name) | (col("parent") == name))
    members = graph.read("memberships").join(clusters, left_on="cluster", right_on="id", how="semi")
    if (found := anps.join(members, left_on="id", right_on="anp", how="semi")).height:
        return found
    if graph.read("retired").filter(id=name).height:
        successors = ", ".join(graph.read("successions").filter(id=name)["successor"]) or "nothing"
        raise InputError(f"{name} is deprecated, and replaced by {successors}")
    near = get_close_matches(name.lower(), anps["label"].unique().sort().to_list(), 3, 0.7)
    hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
    raise InputError(f"no concept is called {text!r}.{hint} `mvso-kg search` looks by meaning")
