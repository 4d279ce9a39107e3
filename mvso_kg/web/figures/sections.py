"""What the report holds. A section whose input is absent says which it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import polars as pl

from mvso_kg.base.errors import QueryError
from mvso_kg.query.catalogue.answers import answer
from mvso_kg.query.catalogue.header import named_query
from mvso_kg.query.engines import connect
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.web.figures import maps, papers
from mvso_kg.web.figures.chord import chord
from mvso_kg.web.figures.style import Spec, spelt_out


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    query: str
    """A named query, or else a stored table."""
    figure: Callable[[pl.DataFrame], Spec] | None = None
    caption: str = ""
    """The query's purpose, unless this says otherwise."""


_STORED = {"banks": "`mvso-kg train`", "transfers": "`mvso-kg transfer`"}


def sections(graph: Snapshot) -> list[Section]:
    def bars(title: str, **fields: str) -> Callable[[pl.DataFrame], Spec]:
        return partial(papers.bars, fields=fields, title=title)

    return [
        Section("counts", "Size", "counts", papers.counts),
        Section("sentiment", "Sentiment", "sentiment-by-language", papers.sentiment_boxes),
        Section("emotions", "Emotions", "emotion-by-language", papers.emotion_heat_map),
        Section("alignment", "Shared subclusters", "alignment", papers.alignment),
        Section("exact-alignment", "Shared translations", "exact-alignment", papers.alignment),
        Section(
            "chord",
            "Shared subclusters, as ribbons",
            "alignment",
            chord,
            "A ribbon is as wide as the number of subclusters that two languages share, and has"
            " the smaller language's colour (2016, Fig. 3)",
        ),
        Section(
            "map",
            "Map of the subclusters",
            "concepts",
            lambda rows: maps.cluster_map(rows, maps.positions(graph)),
            "t-SNE of each subcluster's mean vector, drawn towards its noun cluster's, with the"
            " largest noun clusters named (2015, Fig. 7). Only short distances mean anything",
        ),
        Section("sign-shift", "Sign shift", "sign-shift", papers.sign_shift),
        Section("language-groups", "Language groups", "language-groups", papers.language_groups),
        Section("vso", "Overlap with VSO", "vso-overlap"),
        Section(
            "votes",
            "Crowd votes",
            "crowd-votes",
            bars("Share", accepted="Accepted", agreement="Agreement"),
        ),
        Section(
            "ratings", "Crowd ratings", "crowd-ratings", bars("From 1 to 5", rating="Mean rating")
        ),
        Section(
            "detectors",
            "Detector banks",
            "banks",
            lambda rows: bars("Accuracy", top1="Top-1", top5="Top-5")(
                spelt_out(rows).with_columns(language=pl.format("{} ({})", "language", "model"))
            ),
            "Accuracy on held-out photos (2015, Table 4)",
        ),
        Section(
            "transfer",
            "Sentiment across languages",
            "transfers",
            papers.transfer,
            "Each language's classifier on each language's photos, by layer (2015, Fig. 9)",
        ),
        Section(
            "portraits",
            "Portraits",
            "portraits-by-language",
            bars("Mean sentiment", face_sentiment="Face ANPs", sentiment="All ANPs"),
        ),
        Section("portrait-clusters", "Portrait clusters", "portrait-clusters"),
        Section(
            "portrait-groups",
            "Language groups, by portraits",
            "portrait-groups",
            papers.language_groups,
        ),
    ]


def rows_of(section: Section, graph: Snapshot, source: str) -> tuple[pl.DataFrame, str, str]:
    """Its rows, its caption, and how to read them."""
    if section.query in _STORED:
        if (rows := graph.read(section.query).drop("run")).is_empty():
            raise QueryError(f"it needs a run of {_STORED[section.query]}")
        return rows, section.caption, ""
    query = named_query(section.query)
    given = {"source": source} if "source" in query.parameters else {}
    if "basis" in query.parameters and not graph.rows("tags"):
        given["basis"] = "detections"
    if (rows := answer(graph, query.name, given, partial(connect, "cypher"))).is_empty():
        raise QueryError(f"{query.name} has no rows on this graph")
    facts = [f"{name} = {value}" for name, value in given.items()]
    facts += (
        rows["weighting"].unique().sort().replace("images", "weighted by images").to_list()
        if "weighting" in rows
        else []
    )
    caption = (section.caption or query.purpose) + f". Here: {', '.join(facts)}" * bool(facts)
    return rows, caption, "" if section.caption else query.note
