"""Finds a graph's cross-language links again, by one method."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.building.changing import changing
from mvso_kg.building.hierarchy import store_hierarchy
from mvso_kg.building.meaning import all_english, store_english
from mvso_kg.building.steps import EMBEDDING, SENSES, Steps
from mvso_kg.methods.embedding_links import MatchSettings
from mvso_kg.methods.translation_links import pivot_matches
from mvso_kg.models.text.translator import Translator
from mvso_kg.store.languages import known_languages
from mvso_kg.store.partition import current_partition
from mvso_kg.store.runs import record_run
from mvso_kg.store.schema import BY_SOURCE
from mvso_kg.store.transaction import Transaction


@dataclass(frozen=True)
class Request:
    settings: MatchSettings | None
    translator: str | None
    languages: Collection[str]


def _by_senses(steps: Steps, request: Request) -> tuple[str, ...]:
    steps.link_by_senses()
    return ()


def _by_embedding(steps: Steps, request: Request) -> tuple[str, ...]:
    steps.link_by_embedding(request.settings or MatchSettings())
    return ()


def _by_translation(steps: Steps, request: Request) -> tuple[str, ...]:
    graph = steps.graph
    notes: tuple[str, ...] = ()
    if request.translator:
        languages = known_languages(graph.before, request.languages)
        notes = _translate(graph, request.translator, languages, steps.progress)
    if graph["translations"].is_empty() and graph["english"].is_empty():
        raise InputError("this needs `mvso-kg add GRAPH translations FILE`, or --translator")
    link_by_translation(graph)
    return notes


METHODS: dict[str, Callable[[Steps, Request], tuple[str, ...]]] = {
    SENSES: _by_senses,
    EMBEDDING: _by_embedding,
    "translation": _by_translation,
}
"""Each stores its links, and gives notes."""


def match(
    folder: Path,
    method: str | None,
    settings: MatchSettings | None,
    translator: str | None,
    languages: Collection[str],
    progress: Progress,
) -> Outcome:
    """With no method, a translator or settings tell which one is meant."""
    method = method or ("translation" if translator else EMBEDDING if settings else SENSES)
    if settings and method != EMBEDDING:
        raise InputError("--threshold and --margin are for the method embedding")
    if method not in METHODS:
        raise InputError(f"there is no method {method!r}. Choose from {', '.join(METHODS)}")
    if (translator and method != "translation") or (languages and not translator):
        raise InputError(
            "--translator is for the method translation, and --languages for a translator"
        )
    with changing(folder, progress) as change:
        change.notes += METHODS[method](change.steps, Request(settings, translator, languages))
    links = change.seen["matches"].filter(method=method).height
    return Outcome(f"{links:,} links by {method}.", {"links": links}, tuple(change.notes))


def store_translations(graph: Transaction, rows: pl.DataFrame) -> None:
    """They replace the earlier translations of the same ANPs."""
    english = col("english").str.normalize("NFC").str.to_lowercase().str.replace_all(r"[\s_]+", " ")
    graph["translations"] = graph["translations"].join(rows, on="anp", how="anti")
    graph.upsert("translations", rows.with_columns(english.str.strip_chars()))
    store_english(graph)
    store_hierarchy(graph, current_partition(graph))  # a subcluster may be called by its English


def link_by_translation(graph: Transaction) -> None:
    translations = graph["translations"]
    makers = graph["runs"].join(translations, left_on="id", right_on="run", how="semi")
    model, revision = (" ".join(makers[name]) or None for name in ("model", "revision"))
    rows = all_english(graph)
    run = record_run(graph, "match", "translation", digest(rows.write_csv()), None, model, revision)
    links = pivot_matches(graph["anps"], rows).with_columns(
        method=pl.lit("translation"), score=1.0, run=pl.lit(run)
    )
    links = _with_evidence(links, graph)
    graph["matches"] = pl.concat(
        [graph["matches"].filter(col("method") != "translation"), links], how="diagonal"
    )


def _with_evidence(links: pl.DataFrame, graph: Transaction) -> pl.DataFrame:
    """A link through English has the origin and confidence of the less certain of its two ends."""
    certainty = graph["readings"].select("anp", "origin", "confidence")
    ends = graph["english"].join(certainty, on=["anp", "origin"], how="left")
    ends = ends.select("origin", col("confidence").fill_null(1.0), end="anp")
    weaker = (
        links.with_columns(end=pl.concat_list("anp", "other"))
        .explode("end")
        .join(ends, on="end", how="left")
        .sort("confidence", col("origin") == BY_SOURCE, "origin", nulls_last=True)
    )
    return weaker.unique(["anp", "other"], keep="first", maintain_order=True).drop("end")


def refresh_translation_links(graph: Transaction) -> None:
    """Once a graph has such links, they follow its ANPs and translations."""
    if graph["runs"].filter(stage="match", method="translation").height:
        link_by_translation(graph)


def _translate(
    graph: Transaction, name: str, languages: list[str], progress: Progress
) -> tuple[str, ...]:
    """Only the ANPs that the user's own table does not translate."""
    given = graph["translations"].filter(col("run").is_null())
    anps = graph["anps"].rename({"id": "anp"}).join(given, on="anp", how="anti")
    anps = anps.filter(
        col("language").is_in(languages) if languages else col("language") != "en"
    ).sort("anp")
    model = Translator(name)
    run = record_run(
        graph, "translate", "model", digest(*anps["anp"]), None, model.name, model.revision
    )
    done = 0
    for (language,), rows in anps.group_by("language", maintain_order=True):
        english = pl.Series(
            model.translate(rows["label"].to_list(), str(language), progress), dtype=pl.String
        )
        rows = rows.with_columns(english=english, run=pl.lit(run)).drop_nulls("english")
        store_translations(graph, rows)
        done += rows.height
    return (
        f"Translated {done:,} ANPs, and left {anps.height - done:,} that the model cannot read.",
    )
