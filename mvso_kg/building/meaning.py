"""Stores what a graph's ANPs mean: their readings, the senses that those use, and their English."""

from collections.abc import Iterable

import polars as pl
from polars import col

from mvso_kg.base.progress import Progress
from mvso_kg.mapping.views import english_translations
from mvso_kg.methods.senses.dictionary import Dictionary
from mvso_kg.methods.senses.english import english_of
from mvso_kg.methods.senses.guessing import References
from mvso_kg.methods.senses.hierarchy import meanings
from mvso_kg.methods.senses.links import sense_links
from mvso_kg.methods.senses.reading import Reading
from mvso_kg.methods.space import Space
from mvso_kg.models.text.cache import remembered
from mvso_kg.models.text.encoder import Encoder
from mvso_kg.readers.lexicon import OTHER
from mvso_kg.readers.ontology import lexicon_languages, shipped_lexicon, shipped_ontology
from mvso_kg.store.schema import BY_CURATOR, BY_ENCODER, BY_LEXICON, BY_TRANSLATOR, TABLES
from mvso_kg.store.transaction import Transaction

_WEAKEST_FIRST = (BY_ENCODER, BY_CURATOR, BY_LEXICON)
"""A reading has the first of these origins that one of its words has."""


def lexicon_of(graph: Transaction, languages: Iterable[str]) -> pl.DataFrame:
    """The rows for these languages. A form in the user's lexicon hides the same form in ours."""
    codes = {code for language in languages for code in (language, language.partition("-")[0])}
    given = usable_entries(graph["lexicon"]).filter(col("language").is_in(codes))
    parts = [given.drop("position")]
    for code in sorted(codes.intersection(lexicon_languages())):
        ours = shipped_lexicon(code).drop("line")
        parts.append(ours.join(given, on=["language", "form"], how="anti", maintain_order="left"))
    return pl.concat(parts, how="diagonal")


def usable_entries(lexicon: pl.DataFrame) -> pl.DataFrame:
    """A user's rows with the sense that each ILI id names, less those whose sense we lack."""
    senses = shipped_ontology().senses
    by_ili = dict(senses["ili", "id"].drop_nulls().rows())
    parts = dict(senses["id", "part_of_speech"].rows())
    named = col("ili").replace_strict(by_ili, default=None, return_dtype=pl.String)
    rows = lexicon.with_columns(
        sense=pl.coalesce("sense", named), ili=pl.when(col("sense").is_null()).then("ili")
    )
    part = col("sense").replace_strict(parts, default=None, return_dtype=pl.String)
    rows = rows.filter(part.is_not_null() | (col("part_of_speech") == OTHER))
    return rows.with_columns(col("part_of_speech").fill_null(part))


def dictionary_of(graph: Transaction) -> Dictionary:
    lexicon = lexicon_of(graph, graph["anps"]["language"].unique())
    return Dictionary(lexicon, shipped_ontology().senses)


def references(encoder: Encoder, progress: Progress) -> References:
    """The words of our lexicon as vectors, which are kept for the user's other graphs."""
    lexicon = pl.concat(map(shipped_lexicon, lexicon_languages()))
    return References.of(
        lexicon, shipped_ontology().senses, lambda texts: remembered(encoder, texts, progress)
    )


def with_roles(guessed: pl.DataFrame, readings: Iterable[Reading]) -> pl.DataFrame:
    """Each `anp` with the `adjective` and `noun` of its reading, or else the classifier's."""
    roles = [(one.anp, one.adjective.word, one.noun.word) for one in readings if one.adjective]
    return guessed.update(pl.DataFrame(roles, guessed.schema, orient="row"), on="anp")


def readings_table(readings: Iterable[Reading], run: str | None) -> pl.DataFrame:
    rows = []
    for reading in readings:
        choices = [choice for choice in (reading.adjective, reading.noun) if choice]
        glosses = [choice.english for choice in choices if choice.english]
        is_glossed = len(glosses) == len(choices)
        origins = [choice.origin if choice.english else BY_ENCODER for choice in choices]
        rows.append(
            {
                "anp": reading.anp,
                "kind": reading.kind,
                "adjective_sense": reading.adjective and reading.adjective.sense,
                "noun_sense": reading.noun.sense,
                "gloss": " ".join(glosses) if is_glossed else None,
                "confidence": round(min(choice.confidence for choice in choices), 4),
                "origin": min(origins, key=_WEAKEST_FIRST.index),
                "run": run,
            }
        )
    return pl.DataFrame(rows, TABLES["readings"].columns)


def store_senses(graph: Transaction) -> None:
    """Copy in the senses that the readings use, with the heads of their classes."""
    ontology, readings = shipped_ontology(), graph["readings"]
    used = pl.concat([readings["adjective_sense"], readings["noun_sense"]]).drop_nulls().implode()
    heads = ontology.senses.filter(col("id").is_in(used))["adjective_class"].implode()
    senses = ontology.senses.filter(col("id").is_in(used) | col("id").is_in(heads))
    is_adjective = col("part_of_speech") == "adjective"
    senses = TABLES["senses"].conform(
        senses.with_columns(pl.when(is_adjective).then("adjective_class"))
    )
    # A reading that is kept may have a sense that the ontology has dropped since.
    dropped = graph["senses"].filter(col("id").is_in(used)).join(senses, on="id", how="anti")
    is_classed = col("adjective_class").is_in(senses["id"].implode())
    graph["senses"] = pl.concat(
        [senses, dropped.with_columns(pl.when(is_classed).then("adjective_class"))]
    )
    is_stored = col("sense", "opposite").is_in(senses["id"].implode())
    graph["opposites"] = ontology.opposites.filter(pl.all_horizontal(is_stored))


def store_english(graph: Transaction) -> None:
    english = english_of(graph["anps"], graph["translations"], graph["readings"])
    # RDF does not say which translations a model made, but it does say so of the English.
    by_model = graph["english"].filter(origin=BY_TRANSLATOR)
    graph["english"] = english.update(by_model, on=["anp", "english"])


def all_english(graph: Transaction) -> pl.DataFrame:
    """Each `anp` with each of its translations into `english`, in lower case."""
    tables = (graph[name].lazy() for name in ("anps", "translations", "english"))
    return english_translations(*tables).select("anp", "english").sort("anp", "english").collect()


def links_by_senses(graph: Transaction, space: Space) -> pl.DataFrame:
    meant = meanings(graph["readings"], shipped_ontology())
    english = english_of(graph["anps"], graph["translations"].clear(), graph["readings"])
    return sense_links(meant.join(english["anp", "english"], on="anp", how="left"), space)
