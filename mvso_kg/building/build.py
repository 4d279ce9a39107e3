"""From source files, a release or RDF to a graph."""

from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest, require_outside_graphs
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.building.changing import Changing, changing, refuse_mass_deprecation
from mvso_kg.building.completing import complete
from mvso_kg.building.restore import is_published, read_published, restore
from mvso_kg.building.supplied import store_source_scores
from mvso_kg.building.tables import store_listed_anps
from mvso_kg.mapping.namespaces import checked_base_iri
from mvso_kg.readers.mvso import Source, read_source
from mvso_kg.readers.sample import sample_folder
from mvso_kg.store.runs import forget_runs, last_run, record_run
from mvso_kg.store.schema import LEXICON, NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.transaction import Transaction

SAMPLE = "illustrative, model-labelled sample"


def build(
    source: Path | None, folder: Path, encoder: str | None, base_iri: str | None, progress: Progress
) -> Outcome:
    base_iri = base_iri and checked_base_iri(base_iri)
    require_outside_graphs(folder)
    progress("Reading", 0, 1)
    content = (
        read_published(source)
        if source and is_published(source)
        else read_source(source or sample_folder())
    )
    with changing(folder, progress, encoder, create=True) as change:
        base, steps = change.base, change.steps
        if not source and last_run(base["runs"], "source").get("method", SAMPLE) != SAMPLE:
            raise InputError(
                "with no SOURCE the sample would replace this graph's data."
                " Name the source, or choose another folder",
                folder,
            )
        if not source:
            change.notes.append(f"This is the bundled {SAMPLE}, not MVSO.")
        change.notes += content.notes
        if isinstance(content, Source):
            _store_source(base, content, "MVSO layout" if source else SAMPLE)
            refuse_mass_deprecation(base)
            change.notes += complete(steps, reads_senses=True, has_chosen_encoder=bool(encoder))
        else:
            restore(change, content, has_chosen_encoder=bool(encoder))
        if base_iri:
            change.rebase(base_iri)
        progress("Writing", 0, 1)
    return _outcome(change, folder)


def _store_source(base: Transaction, source: Source, method: str) -> None:
    """The source's ANPs are the graph's, beside those that were added to it."""
    anps = store_source_scores(base, source)
    if base.intent.replace:
        is_unscored = col("anp").is_in(anps.filter(col("sentiment").is_null())["id"].implode())
        base["sentiments"] = base["sentiments"].filter(~(is_unscored & (col("source") == LEXICON)))
        unfelt = anps.join(source.emotions, on=["language", "key"], how="anti")
        for name in ("emotions", "emotion_checksums"):
            base[name] = base[name].join(unfelt, on="anp", how="anti")
    added = base["anps"].join(base["added"], left_on="id", right_on="anp", how="semi")
    listed = pl.concat(rows.select("id", "language", "key") for rows in (anps, added))
    store_listed_anps(base, listed.unique())
    forget_runs(base, "source")
    record_run(base, "source", method, digest(source.anps.write_csv(), source.emotions.write_csv()))


def _outcome(change: Changing, folder: Path) -> Outcome:
    graph, steps, notes = change.seen, change.steps, tuple(change.notes)
    outliers = graph["sentiments"].filter(col("value").abs() > 2, source=LEXICON)
    retired = change.newly_deprecated()
    unread = graph["readings"].filter(col("gloss").is_null())
    remarks = {
        "Sentiment scores outside -2 to 2, kept as they are": outliers.height,
        "ANPs with a word that has no sense, which `add GRAPH lexicon` can give": unread.height,
        "Pairs of spelling variants, linked and kept apart": graph["variants"].height,
        "Triples that we do not model, kept as they are": graph["extras"].height,
        "Identifiers now deprecated": retired.height if graph.before.tables else 0,
    }
    counts = {
        "anps": graph["anps"].height,
        "languages": graph["anps"]["language"].n_unique(),
        "noun_clusters": graph["clusters"].filter(level=NOUN_CLUSTER).height,
        "subclusters": graph["clusters"].filter(level=SUBCLUSTER).height,
        "links": graph["matches"].n_unique(["anp", "other"]),
        "encoded": steps.encoded,
    }
    summary = (
        "Built {folder}: {anps:,} ANPs in {languages} languages, {subclusters:,} subclusters,"
        " {noun_clusters:,} noun clusters, {links:,} links. Encoded {encoded:,} new strings."
    ).format(folder=folder, **counts)
    notes += tuple(f"{what}: {count:,}" for what, count in remarks.items() if count)
    return Outcome(summary, counts, notes)
