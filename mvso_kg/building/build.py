"""From source files, a release or RDF to a graph."""

from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.building.curation.storing import lapsed_edits, store_anps, store_matches
from mvso_kg.building.deprecation import record_departures
from mvso_kg.building.hierarchy import is_by_senses, store_hierarchy
from mvso_kg.building.matching import refresh_translation_links
from mvso_kg.building.meaning import store_english
from mvso_kg.building.photo_metadata import store_images
from mvso_kg.building.restore import is_published, read_published, restore
from mvso_kg.building.steps import Steps
from mvso_kg.mapping.namespaces import checked_base_iri
from mvso_kg.mapping.rdf.statements import rebased
from mvso_kg.readers.mvso import Source, read_source
from mvso_kg.readers.ontology import ontology_checksum
from mvso_kg.readers.sample import sample_folder
from mvso_kg.store.partition import current_partition
from mvso_kg.store.runs import forget_runs, forget_unused_runs, last_run, record_run
from mvso_kg.store.schema import LEXICON, NOUN_CLUSTER, SUBCLUSTER, TABLES
from mvso_kg.store.transaction import Transaction, writing

SAMPLE = "illustrative, model-labelled sample"
SMALL_CHANGE = 0.1
"""Up to this share of new ANPs are read and linked alone. With more, all ANPs are."""


def build(
    source: Path | None, folder: Path, encoder: str | None, base_iri: str | None, progress: Progress
) -> Outcome:
    base_iri = base_iri and checked_base_iri(base_iri)
    progress("Reading", 0, 1)
    content = (
        read_published(source)
        if source and is_published(source)
        else read_source(source or sample_folder())
    )
    with writing(folder, progress, create=True) as graph:
        if not source and last_run(graph["runs"], "source").get("method", SAMPLE) != SAMPLE:
            raise InputError(
                "with no SOURCE the sample would replace this graph's data."
                " Name the source, or choose another folder",
                folder,
            )
        if isinstance(content, Source):
            given = _store_source(graph, content, "MVSO layout" if source else SAMPLE)
        else:
            given = restore(graph, content)
        if base_iri:
            graph["extras"] = rebased(graph["extras"], graph.base_iri, base_iri)
            graph.base_iri = base_iri
        steps = Steps(graph, encoder, progress)
        is_other_encoder = bool(encoder) and _changes_encoder(steps)
        remarks = _complete(steps, is_other_encoder, isinstance(content, Source))
        if isinstance(content, Source):
            remarks += _follow_new_anps(graph, progress)
        progress("Writing", 0, 1)
        record_departures(graph)
        if isinstance(content, Source):
            forget_unused_runs(graph)
        about = () if source else (f"This is the bundled {SAMPLE}, not MVSO.",)
        return _outcome(
            steps, folder, (*about, *content.notes, *remarks, *lapsed_edits(graph, given))
        )


def _store_source(graph: Transaction, source: Source, method: str) -> set[str]:
    ids = pl.Series([anp_id(*row) for row in source.anps["language", "key"].rows()])
    anps = source.anps.with_columns(id=ids, anp=ids)
    scored = anps.select("anp", source=pl.lit(LEXICON), value="sentiment").drop_nulls()
    graph["sentiments"] = pl.concat([graph["sentiments"].filter(col("source") != LEXICON), scored])
    graph["emotions"] = source.emotions.join(anps, on=["language", "key"])
    store_anps(graph, anps)
    content = (graph[name].write_csv() for name in ("anps", "sentiments", "emotions"))
    forget_runs(graph, "source")
    record_run(graph, "source", method, digest(*content))
    return set(ids)


def _changes_encoder(steps: Steps) -> bool:
    last = last_run(steps.graph["runs"], "embed")
    return (last.get("model"), last.get("revision")) != (steps.encoder.name, steps.encoder.revision)


def _complete(steps: Steps, is_other_encoder: bool, is_source: bool) -> tuple[str, ...]:
    """Compute what the graph lacks. After a small change, nothing that it has is moved."""
    graph = steps.graph
    anps, placed = graph["anps"], current_partition(graph)
    newcomers = anps.join(placed, left_on="id", right_on="anp", how="anti")["id"]
    notes = _advice(graph)
    if is_other_encoder or len(newcomers) > SMALL_CHANGE * anps.height:
        steps.read_anps()
        steps.link_as_before()
        steps.place(newcomers)
        return notes
    lacks_senses = is_source and graph["readings"].height < anps.height
    if lacks_senses or graph["words"].height < anps.height:
        steps.read_anps(only=newcomers)
    if graph["english"].height:
        store_english(graph)
    if newcomers.is_empty():
        store_matches(graph, graph["matches"])
        store_hierarchy(graph, placed)
        return notes
    steps.link_as_before(newcomers)
    steps.place(newcomers)
    placing = f"Placed {len(newcomers):,} new ANPs and moved no other."
    return (placing, *notes)


def _advice(graph: Transaction) -> tuple[str, ...]:
    """What a rebuild leaves as it is, because it would change the graph's IRIs."""
    if graph["clusters"].is_empty():
        return ()
    if not is_by_senses(graph):
        return (
            "Kept the hierarchy, which rests on vectors. `mvso-kg cluster` gives the one by word"
            " senses, and `mvso-kg match` its links.",
        )
    runs = graph["runs"].filter(stage="senses")
    if (runs["parameters"].str.json_path_match("$.ontology") != ontology_checksum()).any():
        return ("Kept the senses from an earlier lexicon. `mvso-kg cluster` renews them.",)
    return ()


def _follow_new_anps(graph: Transaction, progress: Progress) -> tuple[str, ...]:
    """Recompute what is cheap, and report what is costly and has not seen the new ANPs."""
    new = graph["anps"].join(graph.before.read("anps"), on="id", how="anti").height
    if not new:
        return ()
    refresh_translation_links(graph)
    if graph.photos.rows("images"):
        store_images(graph, [], progress)
    stale = [
        table.costly
        for name, table in TABLES.items()
        if table.costly and table.anp_columns and graph.before.rows(name)
    ]
    return tuple(f"The stored {name} are kept, and lack the {new:,} new ANPs." for name in stale)


def _outcome(steps: Steps, folder: Path, notes: tuple[str, ...]) -> Outcome:
    graph = steps.graph
    outliers = graph["sentiments"].filter(col("value").abs() > 2, source=LEXICON)
    retired = graph["retired"].join(graph.before.read("retired"), on="id", how="anti")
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
