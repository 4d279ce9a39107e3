"""From source files to a graph."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from mvso_kg.errors import InputError
from mvso_kg.mapping.namespaces import checked_base_iri
from mvso_kg.pipeline import steps
from mvso_kg.pipeline.history import record_departures
from mvso_kg.pipeline.runs import forget_unused_runs, last_run
from mvso_kg.progress import Progress
from mvso_kg.readers.mvso import read_source
from mvso_kg.sample import sample_folder
from mvso_kg.store.schema import LEXICON, NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.transaction import Transaction, writing

SAMPLE = "illustrative, model-labelled sample"


@dataclass(frozen=True)
class BuildSummary:
    anps: int
    languages: int
    noun_clusters: int
    subclusters: int
    links: int
    encoded: int
    """How many strings had no stored vector."""
    notes: tuple[str, ...]


def build(
    source: Path | None, folder: Path, encoder: str | None, base_iri: str | None, progress: Progress
) -> BuildSummary:
    base_iri = base_iri and checked_base_iri(base_iri)
    progress("Reading", 0, 1)
    content = read_source(source or sample_folder())
    with writing(folder, progress, create=True) as graph:
        if not source and last_run(graph["runs"], "source").get("method", SAMPLE) != SAMPLE:
            raise InputError(
                "with no SOURCE the sample would replace this graph's data."
                " Name the source, or choose another folder",
                folder,
            )
        graph.base_iri = base_iri or graph.base_iri
        steps.store_source(graph, content, "MVSO layout" if source else SAMPLE)
        embedded = steps.embed_anps(graph, encoder, progress)
        progress("Finding nouns", 0, 1)
        steps.find_words(graph, embedded)
        progress("Matching", 0, 1)
        space = steps.space_of(graph, embedded)
        steps.link_matches(graph, embedded, space)
        progress("Clustering", 0, 1)
        steps.build_hierarchy(graph, embedded, space)
        progress("Writing", 0, 1)
        record_departures(graph)
        forget_unused_runs(graph)
        about = () if source else (f"This is the bundled {SAMPLE}, not MVSO.",)
        return _summary(graph, embedded.encoded, (*about, *content.notes))


def _summary(graph: Transaction, encoded: int, notes: tuple[str, ...]) -> BuildSummary:
    outliers = graph["sentiments"].filter(pl.col("value").abs() > 2, source=LEXICON)
    remarks = {
        "Sentiment scores outside -2 to 2, kept as they are": outliers.height,
        "Pairs of spelling variants, linked and kept apart": graph["variants"].height,
        "Identifiers deprecated by this build": graph["retired"]
        .join(graph.before.read("retired"), on="id", how="anti")
        .height,
    }
    return BuildSummary(
        anps=graph["anps"].height,
        languages=graph["anps"]["language"].n_unique(),
        noun_clusters=graph["clusters"].filter(level=NOUN_CLUSTER).height,
        subclusters=graph["clusters"].filter(level=SUBCLUSTER).height,
        links=graph["matches"].n_unique(["anp", "other"]),
        encoded=encoded,
        notes=(*notes, *(f"{what}: {count:,}" for what, count in remarks.items() if count)),
    )
