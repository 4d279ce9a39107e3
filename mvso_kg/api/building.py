"""Building a graph, adding to it, and running its stages."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from mvso_kg.api.arguments import (
    AnyPath,
    AnyPaths,
    Names,
    checks_keywords,
    listed,
    optional_path,
    paths,
)
from mvso_kg.api.query import QueryCalls
from mvso_kg.api.writing import written
from mvso_kg.base import defaults
from mvso_kg.base.errors import MvsoError
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl


@checks_keywords
def fetch(to: AnyPath, *, url: str | None = None, progress: Progress = silent) -> Outcome:
    """Download the pinned copy of MVSO, and check it. The note says whom to credit.

    - `to`: the folder to put it in. Files that are there already are not downloaded again.
    - `url`: a mirror of the pinned copy.
    - `progress`: is told of each step.
    """
    from mvso_kg.readers import fetch as pinned

    folder = pinned.fetch(Path(to), url or pinned.PINNED_URL, progress)
    return Outcome(f"MVSO is in {folder}.", {"files": len(pinned.checksums())}, (pinned.CREDIT,))


@checks_keywords
def build(
    source: AnyPath | None,
    to: AnyPath,
    *,
    encoder: str | None = None,
    base_iri: str | None = None,
    dry_run: bool = False,
    replace: bool = False,
    progress: Progress = silent,
) -> Outcome:
    """Build a graph, or rebuild one and keep its identifiers.

    The counts are `anps`, `languages`, `noun_clusters`, `subclusters`, `links`, and `encoded` for
    the strings that had no stored vector.

    - `source`: MVSO's layout (a folder or a zip), a release, or RDF that mvso-kg exported. None is
      the bundled sample.
    - `to`: the graph folder.
    - `encoder`: `best`, `fast`, or a sentence-transformers model or its folder. A rebuild keeps
      the graph's unless one is given.
    - `base_iri`: what the graph's IRIs start with. A rebuild keeps it too.
    - `dry_run`: whether only to say what would change.
    - `replace`: whether it may drop what was supplied, or deprecate over a tenth of the ANPs.
    - `progress`: is told of each step.
    """
    from mvso_kg.building.build import build

    return written(
        ["build", source],
        lambda: build(optional_path(source), Path(to), encoder, base_iri, progress),
        dry_run=dry_run,
        replace=replace,
    )


class BuildingCalls(QueryCalls):
    @checks_keywords
    def add(
        self,
        kind: str,
        files: AnyPaths,
        *,
        dry_run: bool = False,
        replace: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Store your own data. It survives rebuilds. Votes and ratings give a report.

        - `kind`: `anps`, `photos`, `votes`, `ratings`, `translations`, `lexicon`, `counts`, `vso`,
          `edits`, `mappings` or `flags`.
        - `files`: the tables to read.
        - `dry_run`: whether only to say what would change.
        - `replace`: whether it may drop what was supplied, or deprecate over a tenth of the ANPs.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.additions import add
        from mvso_kg.query.catalogue.inputs import has_input
        from mvso_kg.readers.judgements import RATINGS, VOTES

        outcome = written(
            ["add", kind, *paths(files)],
            lambda: add(self.path, kind, paths(files), progress),
            dry_run=dry_run,
            replace=replace,
        )
        if kind in (VOTES, RATINGS) and not dry_run and has_input(self._snapshot(), kind):
            try:
                return dataclasses.replace(outcome, report=self.query(f"crowd-{kind}"))
            except (MvsoError, OSError) as error:  # the answers are stored, so this is no failure
                note = f"The answers are stored, and their report failed: {error}"
                return dataclasses.replace(outcome, notes=(*outcome.notes, note))
        return outcome

    @checks_keywords
    def embed(
        self,
        corpus: AnyPaths = (),
        *,
        vectors: AnyPath | None = None,
        encoder: str | None = None,
        name: str | None = None,
        concept: str | None = None,
        words: str | None = None,
        anp_tokens: bool = False,
        window: int = defaults.WINDOW,
        dimensions: int = defaults.DIMENSIONS,
        min_count: int = defaults.MIN_COUNT,
        epochs: int = defaults.SKIP_GRAM_EPOCHS,
        workers: int = defaults.SKIP_GRAM_WORKERS,
        seed: int = defaults.SEED,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Store a further embedding of the ANPs, from one of a corpus, vectors and an encoder.

        - `corpus`: text or photo metadata to train skip-gram on.
        - `vectors`: a word2vec or GloVe file.
        - `encoder`: `best`, `fast` or a sentence-transformers model.
        - `name`: what to store it as. None makes a name from the source and the settings.
        - `concept`: an ANP's vector is the `sum` of its words' or is `learned`. None is `learned`
          for an encoder, and otherwise `sum`.
        - `words`: an ANP's `own` words, or its `english` translation. None is `english` if the
          graph has translations and no encoder is given.
        - `anp_tokens`: whether skip-gram reads each ANP as one token.
        - `window`: how many words on each side are a word's context.
        - `dimensions`: the length of a trained vector.
        - `min_count`: the fewest times that a word must occur.
        - `epochs`: passes over the corpus.
        - `workers`: threads. With more than one, the same seed gives other vectors each time.
        - `seed`: for skip-gram.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.embedding import embed
        from mvso_kg.methods.skipgram import SkipGramSettings

        settings = SkipGramSettings(
            window=window,
            anp_tokens=anp_tokens,
            dimensions=dimensions,
            min_count=min_count,
            epochs=epochs,
            workers=workers,
            seed=seed,
        )
        sources = paths(corpus), optional_path(vectors), encoder
        return written(
            ["embed", name],
            lambda: embed(self.path, *sources, name, concept, words, settings, progress),
            dry_run=dry_run,
        )

    @checks_keywords
    def match(
        self,
        method: str | None = None,
        *,
        threshold: float | None = None,
        margin: float | None = None,
        translator: str | None = None,
        languages: Names = (),
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Link the languages anew.

        - `method`: `senses`, `embedding` or `translation`. The first two replace each other's
          links. None is `senses`, unless a translator, a threshold or a margin is given.
        - `threshold`: the lowest score of a link by `embedding`. None is as `match --help` says.
        - `margin`: how far such a link may score below its ANP's best. None is as above.
        - `translator`: a model that translates what your own table of translations does not.
        - `languages`: the only ones that the translator translates.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.matching import match
        from mvso_kg.methods.embedding_links import MatchSettings

        limits = {"threshold": threshold, "margin": margin}
        given = {name: value for name, value in limits.items() if value is not None}
        settings = MatchSettings(**given) if given else None
        return written(
            ["match", method],
            lambda: match(self.path, method, settings, translator, listed(languages), progress),
            dry_run=dry_run,
        )

    @checks_keywords
    def cluster(
        self,
        *,
        method: str | None = None,
        name: str | None = None,
        embedding: str = defaults.EMBEDDING,
        clusters: int | None = None,
        parents: int | None = None,
        min_size: int = defaults.MIN_CLUSTER_SIZE,
        source: str = defaults.SENTIMENT_SOURCE,
        seed: int = defaults.SEED,
        hierarchy: bool = False,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Fit the hierarchy anew, or with another method or a name, store a clustering beside it.

        - `method`: `senses`, `ward`, `sentiment`, `kmeans`, `noun-first`, `adjective-first` or
          `hdbscan`. None is `senses`, or with `clusters` or `parents`, a hierarchy by `ward`.
        - `name`: what to store it as. None is the method's name.
        - `embedding`: the name of one that `embed` stored.
        - `clusters`: how many to make. None scales the number to the graph.
        - `parents`: how many to make at the upper level. None scales it too.
        - `min_size`: the fewest ANPs in a cluster, for `hdbscan`.
        - `source`: whose scores the method `sentiment` uses, `lexicon` or `crowd`.
        - `seed`: for the methods that use k-means.
        - `hierarchy`: whether the result becomes the hierarchy.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.clustering import cluster
        from mvso_kg.building.clustering_methods import ClusterSettings

        if method is None and (clusters or parents):
            method, hierarchy = "ward", hierarchy or name is None
        settings = ClusterSettings(
            method=method or ClusterSettings.method,
            name=name,
            embedding=embedding,
            clusters=clusters,
            parents=parents,
            min_size=min_size,
            source=source,
            seed=seed,
        )
        return written(
            ["cluster", method],
            lambda: cluster(self.path, settings, hierarchy, progress),
            dry_run=dry_run,
        )

    @checks_keywords
    def choose_hierarchy(
        self, name: str, *, dry_run: bool = False, progress: Progress = silent
    ) -> Outcome:
        """Make a stored clustering the hierarchy. The present one stays under its name.

        - `name`: the clustering's.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.clustering import choose_hierarchy

        return written(
            ["cluster --choose", name],
            lambda: choose_hierarchy(self.path, name, progress),
            dry_run=dry_run,
        )

    @checks_keywords
    def inertia(
        self,
        counts: Sequence[int],
        *,
        method: str | None = None,
        embedding: str = defaults.EMBEDDING,
        seed: int = defaults.SEED,
        progress: Progress = silent,
    ) -> pl.DataFrame:
        """k-means' inertia at each number of clusters. Nothing is stored.

        - `counts`: the numbers of clusters to try.
        - `method`: as in `cluster`. `noun-first` clusters the nouns, `adjective-first` the
          adjectives, and the others the ANPs.
        - `embedding`: the name of one that `embed` stored.
        - `seed`: for k-means.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.clustering import inertia_curve
        from mvso_kg.building.clustering_methods import ClusterSettings

        settings = ClusterSettings(
            method=method or ClusterSettings.method, embedding=embedding, seed=seed
        )
        return inertia_curve(self.path, settings, counts, progress)

    @checks_keywords
    def evaluate(
        self,
        *,
        gold: AnyPath | None = None,
        source: str = defaults.SENTIMENT_SOURCE,
        progress: Progress = silent,
    ) -> pl.DataFrame:
        """Embeddings, links and clusterings against the papers' measures and any gold pairs.

        - `gold`: a table with the columns `language`, `key` and `english`.
        - `source`: whose sentiment, `lexicon` or `crowd`.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.evaluation.table import evaluate

        return evaluate(self.path, optional_path(gold), source, progress)
