"""Adding to a graph, and running its stages."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mvso_kg.api.arguments import AnyPath, AnyPaths, Names, listed, optional_path, paths
from mvso_kg.api.query import Exploring
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl

    from mvso_kg.base.outcome import Outcome


class Computing(Exploring):
    def add(self, kind: str, files: AnyPaths, *, progress: Progress = silent) -> "Outcome":
        """Store photos, votes, ratings, translations, counts, vso, edits or flags."""
        from mvso_kg.building.additions import add
        from mvso_kg.query.catalogue.inputs import has_input
        from mvso_kg.readers.judgements import RATINGS, VOTES

        outcome = add(self.path, kind, paths(files), progress)
        if kind in (VOTES, RATINGS) and has_input(self._snapshot(), kind):
            return replace(outcome, report=self.query(f"crowd-{kind}"))
        return outcome

    def tasks(
        self,
        kind: str,
        to: AnyPath,
        *,
        languages: Names = (),
        questions: AnyPath | None = None,
        seed: int = 0,
        progress: Progress = silent,
    ) -> "Outcome":
        """Write sheets for `votes` or `ratings`, and remember their test questions."""
        from mvso_kg.discovery.crowd.tasks import write_tasks

        return write_tasks(
            self.path, kind, Path(to), listed(languages), optional_path(questions), seed, progress
        )

    def embed(
        self,
        corpus: AnyPaths = (),
        *,
        vectors: AnyPath | None = None,
        encoder: str | None = None,
        name: str | None = None,
        concept: str | None = None,
        words: str | None = None,
        progress: Progress = silent,
        **skip_gram: Any,
    ) -> "Outcome":
        """Store an embedding: skip-gram on a corpus, a word2vec or GloVe file, or an encoder.

        `skip_gram` takes `window`, `anp_tokens`, `dimensions`, `min_count`, `epochs`, `workers`
        and `seed`.
        """
        from mvso_kg.building.embedding import embed
        from mvso_kg.methods.skipgram import SkipGramSettings

        sources = paths(corpus), optional_path(vectors), encoder
        return embed(
            self.path, *sources, name, concept, words, SkipGramSettings(**skip_gram), progress
        )

    def match(
        self,
        method: str | None = None,
        *,
        translator: str | None = None,
        languages: Names = (),
        progress: Progress = silent,
        **limits: float,
    ) -> "Outcome":
        """Link the languages anew, by `translation` or `embedding` (`threshold`, `margin`)."""
        from mvso_kg.building.matching import match
        from mvso_kg.methods.embedding_links import MatchSettings

        return match(
            self.path, method, MatchSettings(**limits), translator, listed(languages), progress
        )

    def cluster(
        self, *, hierarchy: bool = False, progress: Progress = silent, **settings: Any
    ) -> "Outcome":
        """Fit the hierarchy anew, or with a `method` or a `name`, store a clustering beside it.

        The other settings are `embedding`, `clusters`, `parents`, `min_size`, `source` and `seed`.
        """
        from mvso_kg.building.clustering import ClusterSettings, cluster

        return cluster(self.path, ClusterSettings(**settings), hierarchy, progress)

    def choose_hierarchy(self, name: str, *, progress: Progress = silent) -> "Outcome":
        """Make a stored clustering the hierarchy. The present one stays under its name."""
        from mvso_kg.building.clustering import choose_hierarchy

        return choose_hierarchy(self.path, name, progress)

    def inertia(
        self, counts: Sequence[int], *, progress: Progress = silent, **settings: Any
    ) -> "pl.DataFrame":
        """k-means' inertia at each number of clusters, with the settings of `cluster`."""
        from mvso_kg.building.clustering import ClusterSettings, inertia_curve

        return inertia_curve(self.path, ClusterSettings(**settings), counts, progress)

    def evaluate(
        self, *, gold: AnyPath | None = None, source: str = "lexicon", progress: Progress = silent
    ) -> "pl.DataFrame":
        """Embeddings, links and clusterings against the papers' measures and any gold pairs."""
        from mvso_kg.building.evaluation.table import evaluate

        return evaluate(self.path, optional_path(gold), source, progress)
