"""Lays `noun` and `sense` edits over the words, readings and links, and places their ANPs."""

from dataclasses import dataclass, replace

import polars as pl
from polars import col

from mvso_kg.base.files import digest
from mvso_kg.base.words import words
from mvso_kg.building.curation.edits import NO_ADJECTIVE, Edit
from mvso_kg.building.hierarchy import ids_by_meaning, is_by_senses
from mvso_kg.building.meaning import dictionary_of, links_by_senses, readings_table, store_senses
from mvso_kg.building.steps import EMBEDDING, SENSES, Steps
from mvso_kg.building.tables import store_words
from mvso_kg.methods.senses.hierarchy import meanings, sense_hierarchy
from mvso_kg.methods.senses.reading import Choice, Reading, read_anps
from mvso_kg.readers.ontology import shipped_ontology
from mvso_kg.store.partition import current_partition
from mvso_kg.store.schema import BY_CURATOR, NOUN_CLUSTER, OTHER_PHRASE, PAIR, SUBCLUSTER, WHOLE
from mvso_kg.store.transaction import Transaction


@dataclass(frozen=True)
class Placing:
    """Where the edited ANPs belong now, and what `Fit` needs to know of that."""

    destinations: pl.DataFrame
    evidence: pl.DataFrame
    meanings: pl.DataFrame | None = None


def reread(graph: Transaction, edits: list[Edit], steps: Steps) -> Placing:
    """`steps` are the base's, whose vectors are only read."""
    nouns = {edit.subject: str(edit.value) for edit in edits if edit.action == "noun"}
    _set_nouns(graph, nouns)
    edited = graph["readings"].filter(col("anp").is_in([edit.subject for edit in edits]))["anp"]
    unmoved = Placing(
        current_partition(graph).clear(),
        graph["memberships"]["anp", "confidence", "origin"].clear(),
    )
    if edited.is_empty():
        return unmoved

    rows = graph["anps"].join(graph["words"], left_on="id", right_on="anp", maintain_order="left")
    rows = rows.with_columns(is_noun_fixed=col("id").is_in(list(nouns)))
    readings = _with_senses(list(read_anps(rows, dictionary_of(graph))), edits)
    wanted = set(edited)
    readings = [
        replace(one, can_be_guessed=one.can_be_guessed and one.anp in wanted) for one in readings
    ]
    guessed = steps.with_guesses(readings)
    graph.upsert("readings", readings_table((one for one in guessed if one.anp in wanted), None))
    store_senses(graph)
    _relink(graph, edited, steps)
    return _placed(graph, edited) if is_by_senses(graph) else unmoved


def _set_nouns(graph: Transaction, nouns: dict[str, str]) -> None:
    rows = []
    for id, language, key in (
        graph["anps"].filter(col("id").is_in(list(nouns)))["id", "language", "key"].rows()
    ):
        others = words(key, language)
        others.remove(nouns[id])
        rows.append((id, next(iter(others), None), nouns[id]))
    if rows:
        chosen = pl.DataFrame(
            rows, dict.fromkeys(("anp", "adjective", "noun"), pl.String), orient="row"
        )
        store_words(graph, graph["words"].update(chosen, on="anp", include_nulls=True))


def _with_senses(readings: list[Reading], edits: list[Edit]) -> list[Reading]:
    labels = dict(shipped_ontology().senses["id", "label"].rows())
    by_anp = {reading.anp: reading for reading in readings}
    for edit in edits:
        if edit.action == "sense" and edit.subject in by_anp:
            for sense in str(edit.value).split():
                if sense in labels or sense == NO_ADJECTIVE:  # the ontology may have dropped it
                    by_anp[edit.subject] = _with_sense(by_anp[edit.subject], sense, labels)
    return list(by_anp.values())


def _with_sense(reading: Reading, sense: str, labels: dict[str, str]) -> Reading:
    if reading.kind == OTHER_PHRASE:  # its English was for both words
        reading = replace(reading, kind=WHOLE, noun=Choice(reading.noun.word))
    if sense == NO_ADJECTIVE:
        return replace(reading, kind=WHOLE, adjective=None)
    chosen = Choice(reading.noun.word, sense, labels[sense], 1.0, BY_CURATOR)
    if sense.endswith(".n"):
        return replace(reading, noun=chosen)
    return replace(reading, kind=PAIR, adjective=chosen)


def _relink(graph: Transaction, edited: pl.Series, steps: Steps) -> None:
    if EMBEDDING in graph["matches"]["method"]:
        return
    is_redone = pl.any_horizontal(col("anp", "other").is_in(edited.implode()))
    links = links_by_senses(graph, steps.space).filter(is_redone)
    others = graph["matches"].filter(~(is_redone & (col("method") == SENSES)))
    graph["matches"] = pl.concat(
        [others, links.with_columns(method=pl.lit(SENSES))], how="diagonal"
    )


def _placed(graph: Transaction, edited: pl.Series) -> Placing:
    ontology, ids = shipped_ontology(), ids_by_meaning(graph)
    readings = graph["readings"].filter(col("anp").is_in(edited.implode()))
    no_pairs = readings.select("anp", other="anp").clear()
    moved, meant = sense_hierarchy(meanings(readings, ontology), no_pairs, ontology)
    # An ANP that still lacks a sense stands alone, in a cluster that is named after it.
    alone = "s-by-" + pl.lit(pl.Series([digest(anp) for anp in moved["anp"]]))
    subcluster = pl.when(col(SUBCLUSTER).str.starts_with("#")).then(alone).otherwise(SUBCLUSTER)
    moved = moved.with_columns(subcluster.alias(SUBCLUSTER))
    moved = moved.with_columns(col(SUBCLUSTER, NOUN_CLUSTER).replace(ids))
    return Placing(
        moved,
        readings["anp", "confidence", "origin"],
        meant.with_columns(col("name").replace(ids)),
    )
