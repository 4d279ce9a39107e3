"""One table of every embedding, kind of link and clustering against every measure."""

from collections.abc import Iterator
from functools import reduce
from operator import add
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.arrays import Rows
from mvso_kg.base.errors import InputError
from mvso_kg.base.folding import squashed
from mvso_kg.base.progress import Progress
from mvso_kg.building.anp_lookup import known_rows, with_anps
from mvso_kg.building.clustering import hierarchy_as_grouping
from mvso_kg.building.evaluation import measures
from mvso_kg.building.steps import EMBEDDING, Steps
from mvso_kg.mapping.views import both_ways
from mvso_kg.methods.embedding import Embedding
from mvso_kg.methods.embedding_links import MatchSettings
from mvso_kg.methods.senses.hierarchy import meanings
from mvso_kg.readers.gold import read_gold
from mvso_kg.readers.ontology import shipped_ontology
from mvso_kg.store.schema import DEFAULT
from mvso_kg.store.spans import spans
from mvso_kg.store.transaction import Transaction, reading

LEAST = {"pairs": 100, "clusters": 30, "ANPs": 100}
LEAST_COVERAGE = 0.5
"""Below either of these, a figure is shown and not ranked."""
_HIGHER_IS_BETTER = (
    "best English match",
    "pair shares a cluster",
    "links that share a meaning",
    "subcluster purity",
    "noun cluster purity",
)


class Score(NamedTuple):
    measure: str
    kind: str
    name: str
    value: float | None
    n: int
    unit: str
    coverage: float
    """The share of what could be measured that this row covers."""
    language: str = "all"
    clusters: int | None = None


def evaluate(folder: Path, gold: Path | None, source: str, progress: Progress) -> pl.DataFrame:
    graph = reading(folder)
    if (scores := graph["sentiments"].filter(source=source)).is_empty():
        raise InputError(f"the graph has no sentiment from the source {source}")
    anps = graph["anps"].select("language", "key", anp="id").with_row_index("row")
    seen, answers = _co_occurrence(graph, anps), _answers(graph, gold) if gold else None
    first, second = seen.pairs()
    visual = seen.distances(first, second)
    found: list[Score] = []
    steps = Steps(graph, None, progress)
    for name in (DEFAULT, *graph["embeddings"]["embedding"].unique().sort()):
        if not len(first):
            found.append(Score("relatedness error", "embedding", name, None, 0, "pairs", 0))
        if len(first) or answers is not None:
            progress(f"Measuring {name}", 0, 1)
            embedding = steps.embedding(name)
            found += _relatedness(name, embedding, anps, first, second, visual)
            if answers is not None:
                found.append(
                    _best_match(
                        "embedding", name, _nearest_english(embedding, anps, answers), answers
                    )
                )
    meant = _meanings(graph)
    links = _links_of_each_method(steps) if meant.height else graph["matches"]
    found += _link_precision(links, meant)
    if answers is not None:
        found += _links(links, answers)
    groupings = graph["groupings"].partition_by("clustering", as_dict=True)
    clusterings = {
        (graph["memberships"]["clustering"][0],): hierarchy_as_grouping(graph)
    } | groupings
    for (title,), members in clusterings.items():
        count = members["number"].n_unique()
        rows = _clustering(str(title), members.join(anps, on="anp"), scores, seen, answers)
        found += (score._replace(clusters=count) for score in rows)
        found += _purities(str(title), members, meant)
    return _ranked(found)


def _ranked(found: list[Score]) -> pl.DataFrame:
    types = {"value": pl.Float64, "coverage": pl.Float64, "clusters": pl.Int64}
    table = pl.DataFrame(
        found, Score._fields, schema_overrides=types, orient="row", infer_schema_length=None
    )
    is_enough = (col("n") >= col("unit").replace_strict(LEAST)) & (
        col("coverage") >= LEAST_COVERAGE
    )
    error = pl.when(col("measure").is_in(_HIGHER_IS_BETTER)).then(-col("value")).otherwise("value")
    rank = pl.when(is_enough).then(error.round(9)).rank("min").over("measure", "language")
    return (
        table.with_columns(rank=rank.cast(pl.Int64))
        .sort(
            "measure", col("language") != "all", "language", "rank", "kind", "name", nulls_last=True
        )
        .select(
            "measure",
            "language",
            "kind",
            "name",
            "clusters",
            "value",
            "rank",
            "n",
            "unit",
            "coverage",
        )
    )


def _numbers(column: pl.Series) -> Rows:
    return column.to_numpy().astype(np.intp)


def _co_occurrence(graph: Transaction, anps: pl.DataFrame) -> measures.CoOccurrence:
    spellings = _numbers(anps.select(squashed(col("key")).rank("dense")).to_series())
    parts = (
        span.of(graph.photos.scan("tags")).join(anps, on="anp") for span in spans(graph.photos)
    )
    return reduce(
        add,
        (
            measures.CoOccurrence.of(
                _numbers(tags["image"].rank("dense")), _numbers(tags["row"]), spellings
            )
            for tags in parts
        ),
    )


def _relatedness(
    name: str,
    embedding: Embedding,
    anps: pl.DataFrame,
    first: Rows,
    second: Rows,
    visual: np.ndarray,
) -> Iterator[Score]:
    """Over all pairs, and over those within each language."""
    place = _numbers(
        anps["anp"].replace_strict(embedding.ids, range(len(embedding.ids)), default=-1)
    )
    covered = (place[first] >= 0) & (place[second] >= 0)
    errors = np.full(len(first), np.nan)
    errors[covered] = measures.relatedness_errors(
        embedding.phrases, place[first[covered]], place[second[covered]], visual[covered]
    )
    languages = anps["language"]
    pairs = pl.DataFrame(
        {"error": errors, "language": languages[first], "other": languages[second]}
    )
    within = pairs.filter(col("language") == col("other"))
    both = pl.concat([pairs.with_columns(language=pl.lit("all")), within]).fill_nan(None)
    error = col("error")
    for language, value, n, total in (
        both.group_by("language").agg(error.mean(), n=error.count(), total=pl.len()).rows()
    ):
        yield Score("relatedness error", "embedding", name, value, n, "pairs", n / total, language)


def _answers(graph: Transaction, gold: Path) -> pl.DataFrame:
    """Each `anp` with each English ANP that is right for it, as `other`."""
    rows, _ = known_rows(graph["anps"], [gold], read_gold)
    english = with_anps(rows.with_columns(language=pl.lit("en")), graph["anps"], key="english")
    if (answers := rows.select("anp", other=english).drop_nulls().unique()).is_empty():
        raise InputError("no row names an English ANP of this graph", gold)
    return answers


def _nearest_english(
    embedding: Embedding, anps: pl.DataFrame, answers: pl.DataFrame
) -> pl.DataFrame:
    """For the ANPs that the embedding covers, together with one of their answers."""
    ids = embedding.ids
    english = ids.is_in(anps.filter(language="en")["anp"].implode()).arg_true().to_numpy()
    reachable = answers.filter(col("other").is_in(ids.implode()))["anp"]
    asked = ids.is_in(reachable.implode()).arg_true().to_numpy()
    targets = embedding.phrases[english].T
    nearest = [
        english[row]
        for start in range(0, len(asked), 512)
        for row in (embedding.phrases[asked[start : start + 512]] @ targets).argmax(axis=1)
    ]
    return pl.DataFrame({"anp": ids[asked], "other": ids[np.array(nearest, np.intp)]})


def _best_match(kind: str, name: str, chosen: pl.DataFrame, answers: pl.DataFrame) -> Score:
    right = chosen.join(answers, on=["anp", "other"], how="semi").height
    value, total = right / chosen.height if chosen.height else None, answers["anp"].n_unique()
    return Score(
        "best English match", kind, name, value, chosen.height, "ANPs", chosen.height / total
    )


def _meanings(graph: Transaction) -> pl.DataFrame:
    """The ANPs whose words have senses, with the `meaning` and `topic` that those give."""
    meant = meanings(graph["readings"], shipped_ontology()).filter("is_complete")
    meaning = pl.concat_str("adjective_class", "noun_sense", separator=" ", ignore_nulls=True)
    return meant.select("anp", "topic", meaning=meaning)


def _links_of_each_method(steps: Steps) -> pl.DataFrame:
    """The stored links, and those of whichever of senses and embedding the graph lacks."""
    stored = steps.graph["matches"]
    if EMBEDDING in stored["method"]:
        steps.link_by_senses()
    else:
        steps.link_by_embedding(MatchSettings())
    both = pl.concat([stored, steps.graph["matches"]])
    return both.unique(["anp", "other", "method"], keep="first")


def _link_precision(links: pl.DataFrame, meant: pl.DataFrame) -> Iterator[Score]:
    ends = links.join(meant, on="anp").join(meant, left_on="other", right_on="anp")
    for (method,), rows in ends.group_by("method"):
        share = rows.filter(meaning=col("meaning_right")).height / rows.height
        coverage = rows.height / links.filter(method=method).height
        yield Score(
            "links that share a meaning",
            "links",
            str(method),
            share,
            rows.height,
            "pairs",
            coverage,
        )


def _purities(name: str, members: pl.DataFrame, meant: pl.DataFrame) -> Iterator[Score]:
    """With senses as the reference, so the hierarchy by senses is pure by definition."""
    for measure, cluster, reference in (
        ("subcluster purity", "number", "meaning"),
        ("noun cluster purity", "parent", "topic"),
    ):
        rows = members.join(meant, on="anp").drop_nulls(cluster)
        if rows.height:
            value = measures.purity(rows[cluster], rows[reference])
            score = Score(
                measure, "clustering", name, value, rows.height, "ANPs", rows.height / meant.height
            )
            yield score._replace(clusters=members[cluster].n_unique())


def _links(matches: pl.DataFrame, answers: pl.DataFrame) -> Iterator[Score]:
    """An ANP with no link counts as wrong."""
    links = both_ways(matches.lazy()).filter(col("other").str.starts_with("en.")).collect()
    for (method,), rows in links.group_by("method"):
        best = rows.sort(-col("score"), "other").unique("anp", keep="first")
        chosen = answers.select("anp").unique().join(best, on="anp", how="left")
        yield _best_match("links", str(method), chosen, answers)


def _clustering(
    name: str,
    members: pl.DataFrame,
    scores: pl.DataFrame,
    seen: measures.CoOccurrence,
    answers: pl.DataFrame | None,
) -> Iterator[Score]:
    scored = members.join(scores, on="anp")
    sentiment, clusters = measures.sentiment_consistency(scored)
    by_sentiment = Score(
        "sentiment consistency",
        "clustering",
        name,
        sentiment,
        clusters,
        "clusters",
        min(1, scored.height / scores.height),
    )
    rows = _numbers(members["row"])
    semantic, clusters = measures.semantic_consistency(seen, rows, _numbers(members["number"]))
    coverage = seen.co_occurs()[rows].sum() / max(seen.co_occurs().sum(), 1)
    by_meaning = Score(
        "semantic consistency", "clustering", name, semantic, clusters, "clusters", float(coverage)
    )
    yield from (by_sentiment, by_meaning)
    yield by_meaning._replace(
        measure="combined consistency",
        value=None if semantic is None or sentiment is None else (semantic + sentiment) / 2,
        n=min(by_meaning.n, by_sentiment.n),
        coverage=min(by_meaning.coverage, by_sentiment.coverage),
    )
    if answers is not None:
        place = members.select("anp", "number")
        pairs = answers.join(place, on="anp").join(place, left_on="other", right_on="anp")
        together = pairs.group_by("anp").agg((col("number") == col("number_right")).any())
        value, total = together.select(col("number").mean()).item(), answers["anp"].n_unique()
        yield Score(
            "pair shares a cluster",
            "clustering",
            name,
            value,
            together.height,
            "ANPs",
            together.height / total,
        )
