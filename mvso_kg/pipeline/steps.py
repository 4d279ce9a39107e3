"""The steps of a build. None after the first reads a sentiment or an emotion."""

from dataclasses import dataclass

import polars as pl

from mvso_kg.files import digest
from mvso_kg.identifiers import anp_id, word_id
from mvso_kg.pipeline.encoders import graph_encoder, stored_vectors
from mvso_kg.pipeline.publish import publish_hierarchy
from mvso_kg.pipeline.runs import forget_runs, record_run
from mvso_kg.progress import Progress
from mvso_kg.readers.mvso import Source
from mvso_kg.stages.hierarchy import HierarchySettings, hierarchy
from mvso_kg.stages.match import MatchSettings, match
from mvso_kg.stages.nouns import find_nouns
from mvso_kg.stages.space import Space, concept_space
from mvso_kg.stages.variants import spelling_variants
from mvso_kg.stages.words import label, texts_to_encode
from mvso_kg.store.schema import LEXICON
from mvso_kg.store.transaction import Transaction
from mvso_kg.text.encoder import Encoder
from mvso_kg.text.vectors import Vectors, embed


@dataclass(frozen=True)
class Embedded:
    vectors: Vectors
    encoder: Encoder
    encoded: int
    """How many strings were new."""

    def record(self, graph: Transaction, stage: str, method: str, settings: object = None) -> str:
        inputs = digest(*graph["anps"]["id"])
        model = self.encoder.name, self.encoder.revision
        return record_run(graph, stage, method, inputs, settings, *model)


def store_source(graph: Transaction, source: Source, method: str) -> None:
    keys = source.anps.select("language", "key").rows()
    anps = source.anps.with_columns(
        id=pl.Series([anp_id(*row) for row in keys]),
        label=pl.Series([label(key) for _, key in keys]),
    ).sort("id")
    scored = anps.select(anp="id", source=pl.lit(LEXICON), value="sentiment").drop_nulls()
    graph["anps"] = anps
    graph["sentiments"] = pl.concat(
        [graph["sentiments"].filter(pl.col("source") != LEXICON), scored]
    )
    graph["emotions"] = source.emotions.join(anps, on=["language", "key"]).rename({"id": "anp"})
    content = (graph[name].write_csv() for name in ("anps", "sentiments", "emotions"))
    forget_runs(graph, "source")
    record_run(graph, "source", method, digest(*content))


def embed_anps(graph: Transaction, choice: str | None, progress: Progress) -> Embedded:
    """Encode the strings that have no vector, with the graph's own encoder unless one is chosen."""
    encoder = graph_encoder(graph["runs"], choice)
    known = stored_vectors(graph.before, encoder)
    vectors, encoded = embed(texts_to_encode(graph["anps"]), encoder, known, progress)
    embedded = Embedded(vectors, encoder, encoded)
    graph["vectors"] = vectors.frame
    forget_runs(graph, "embed")
    embedded.record(graph, "embed", "encoder")
    return embedded


def with_word_ids(words: pl.DataFrame, anps: pl.DataFrame) -> pl.DataFrame:
    words = words.join(anps.select("language", anp="id"), on="anp")
    return words.with_columns(
        pl.Series(
            f"{part}_id",
            [word and word_id(code, part, word) for code, word in words["language", part].rows()],
            pl.String,
        )
        for part in ("adjective", "noun")
    )


def find_words(graph: Transaction, embedded: Embedded) -> None:
    anps = graph["anps"].select("id", "language", "key")
    words = with_word_ids(find_nouns(anps, embedded.vectors).rename({"id": "anp"}), anps)
    graph["words"] = words.with_columns(run=pl.lit(embedded.record(graph, "nouns", "classifier")))
    graph["variants"] = spelling_variants(anps)


def space_of(graph: Transaction, embedded: Embedded) -> Space:
    words = graph["words"].select("adjective", "noun", id="anp")
    anps = graph["anps"].select("id", "language", "key").join(words, on="id").sort("id")
    return concept_space(anps, embedded.vectors)


def link_matches(graph: Transaction, embedded: Embedded, space: Space) -> None:
    settings = MatchSettings()
    run = embedded.record(graph, "match", "embedding", settings)
    links = match(space, settings).rename({"match": "other"})
    graph["matches"] = links.with_columns(method=pl.lit("embedding"), run=pl.lit(run))


def build_hierarchy(graph: Transaction, embedded: Embedded, space: Space) -> None:
    settings = HierarchySettings()
    run = embedded.record(graph, "cluster", "ward", settings)
    publish_hierarchy(graph, hierarchy(space, settings), "default", run)
