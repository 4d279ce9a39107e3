"""The Python API. Each method imports what it needs, so that a quick command starts quickly."""

import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from mvso_kg.progress import Progress, Warn, silent

if TYPE_CHECKING:
    import networkx
    import polars as pl
    import rdflib

    from mvso_kg.mapping.projection import Projection
    from mvso_kg.pipeline.build import BuildSummary
    from mvso_kg.pipeline.outcome import Outcome
    from mvso_kg.servers.summary import LoadSummary
    from mvso_kg.store.snapshot import Snapshot
    from mvso_kg.validation.report import Report

AnyPath = str | PathLike[str]
Names = str | Collection[str]
"""Languages or modules: a list, or one string with commas between."""


def _listed(names: Names) -> list[str]:
    given = [names] if isinstance(names, str) else names
    return [name.strip() for text in given for name in text.split(",") if name.strip()]


def _paths(paths: AnyPath | Sequence[AnyPath]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)


class Graph:
    """A graph folder. Each call sees the graph as it then stands."""

    def __init__(self, path: AnyPath, ask_password: Callable[[str], str] | None = None) -> None:
        self.path = Path(path)
        self._ask_password = ask_password
        self._snapshot()

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    @property
    def base_iri(self) -> str:
        return self._snapshot().base_iri

    def show(self, text: str, *, languages: Names = ()) -> "pl.DataFrame":
        """The ANPs with this label, key or id, or under the cluster with this id."""
        from mvso_kg.lookup.show import show

        return show(self._snapshot(), text, _listed(languages))

    def search(self, text: str, *, languages: Names = (), limit: int = 10) -> "pl.DataFrame":
        """The ANPs nearest in meaning to text in any language."""
        from mvso_kg.lookup.search import search

        return search(self._snapshot(), text, _listed(languages), limit)

    def queries(self) -> "pl.DataFrame":
        """The named queries."""
        from mvso_kg.catalogue.answers import listing

        return listing()

    def query(
        self,
        name: str,
        parameters: Mapping[str, Any] | None = None,
        /,
        *,
        engine: str = "cypher",
        **keywords: Any,
    ) -> "pl.DataFrame":
        """Run a named query, with its parameters as a mapping or as keywords."""
        from mvso_kg.catalogue.answers import answer
        from mvso_kg.engines import connect

        return answer(
            self._snapshot(),
            name,
            {**(parameters or {}), **keywords},
            partial(connect, engine, ask_password=self._ask_password),
        )

    def sparql(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, engine: str = "sparql"
    ) -> "pl.DataFrame":
        """Run SPARQL, with the export's prefixes declared and `parameters` bound to variables."""
        from mvso_kg.engines import ask, connect

        return ask(
            connect(engine, self._projection(), self._ask_password),
            "sparql",
            query,
            parameters or {},
        )

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, engine: str = "cypher"
    ) -> "pl.DataFrame":
        """Run Cypher, with `parameters` as its `$name`s."""
        from mvso_kg.engines import ask, connect

        return ask(
            connect(engine, self._projection(), self._ask_password),
            "cypher",
            query,
            parameters or {},
        )

    def add(
        self, kind: str, files: AnyPath | Sequence[AnyPath], *, progress: Progress = silent
    ) -> "Outcome":
        """Store `photos`, `translations`, `counts`, `vso`, `edits` or `flags`."""
        from mvso_kg.pipeline.additions import add

        return add(self.path, kind, _paths(files), progress)

    def embed(
        self,
        corpus: AnyPath | Sequence[AnyPath] = (),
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
        from mvso_kg.pipeline.embedding import embed
        from mvso_kg.stages.skipgram import SkipGramSettings

        sources = _paths(corpus), _path(vectors), encoder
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
        from mvso_kg.pipeline.matching import match
        from mvso_kg.stages.match import MatchSettings

        return match(
            self.path, method, MatchSettings(**limits), translator, _listed(languages), progress
        )

    def cluster(
        self, *, hierarchy: bool = False, progress: Progress = silent, **settings: Any
    ) -> "Outcome":
        """Fit the hierarchy anew, or with a `method` or a `name`, store a clustering beside it.

        The other settings are `embedding`, `clusters`, `parents`, `min_size`, `source` and `seed`.
        """
        from mvso_kg.pipeline.clustering import ClusterSettings, cluster

        return cluster(self.path, ClusterSettings(**settings), hierarchy, progress)

    def choose_hierarchy(self, name: str, *, progress: Progress = silent) -> "Outcome":
        """Make a stored clustering the hierarchy. The present one stays under its name."""
        from mvso_kg.pipeline.clustering import choose_hierarchy

        return choose_hierarchy(self.path, name, progress)

    def inertia(
        self, counts: Sequence[int], *, progress: Progress = silent, **settings: Any
    ) -> "pl.DataFrame":
        """k-means' inertia at each number of clusters, with the settings of `cluster`."""
        from mvso_kg.pipeline.clustering import ClusterSettings, inertia_curve

        return inertia_curve(self.path, ClusterSettings(**settings), counts, progress)

    def evaluate(
        self, *, gold: AnyPath | None = None, source: str = "lexicon", progress: Progress = silent
    ) -> "pl.DataFrame":
        """Embeddings, links and clusterings against the papers' measures and any gold pairs."""
        from mvso_kg.evaluation.table import evaluate

        return evaluate(self.path, _path(gold), source, progress)

    def describe(
        self,
        photos: AnyPath | Sequence[AnyPath],
        *,
        languages: Names = (),
        bank: AnyPath | None = None,
        progress: Progress = silent,
        warn: Warn = warnings.warn,
        **settings: Any,
    ) -> "pl.DataFrame":
        """Each photo's top ANPs, sentiment, emotions and faces. Nothing is stored.

        The settings are `top`, `min_score` and `allow_flagged`.
        """
        from mvso_kg.detection.describe import describe
        from mvso_kg.detection.detectors import DetectSettings

        chosen = replace(DetectSettings(top=5, min_score=0), **settings)
        return describe(
            self._snapshot(),
            _paths(photos),
            _listed(languages),
            _path(bank),
            chosen,
            progress,
            warn,
        )

    def detect(
        self,
        photos: AnyPath | Sequence[AnyPath] = (),
        *,
        languages: Names = (),
        bank: AnyPath | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> "Outcome":
        """Store ANPs for these photos, or else the graph's own, with the settings of `describe`."""
        from mvso_kg.detection.detect import detect
        from mvso_kg.detection.detectors import DetectSettings

        return detect(
            self.path,
            _paths(photos),
            _listed(languages),
            _path(bank),
            DetectSettings(**settings),
            progress,
        )

    def faces(
        self, photos: AnyPath | Sequence[AnyPath] = (), *, progress: Progress = silent
    ) -> "Outcome":
        """Store the faces in these photos, or else in the graph's own."""
        from mvso_kg.detection.detect import detect_faces

        return detect_faces(self.path, _paths(photos), progress)

    def search_photos(self, text: str, *, limit: int = 10) -> "pl.DataFrame":
        """The photos nearest to text in any language, among those that `detect` has seen."""
        from mvso_kg.detection.search import search_photos

        return search_photos(self._snapshot(), text, limit)

    def flags(self) -> "pl.DataFrame":
        """The ANPs that no model attaches to a photo by default."""
        from mvso_kg.flags import flagged

        graph = self._snapshot()
        return flagged(graph.read("anps"), graph.read("flags"))[
            "language", "key", "flag"
        ].drop_nulls()

    def download(
        self,
        to: AnyPath,
        *,
        languages: Names = (),
        limit: int | None = None,
        delay: float = 1.0,
        progress: Progress = silent,
    ) -> "Outcome":
        """Fetch the graph's photos into a folder, `delay` seconds apart on each host."""
        from mvso_kg.detection.download import download

        return download(self._snapshot(), Path(to), _listed(languages), limit, delay, progress)

    def train(
        self,
        to: AnyPath,
        *,
        labels: AnyPath | None = None,
        photos: AnyPath | None = None,
        languages: Names = (),
        progress: Progress = silent,
        warn: Warn = warnings.warn,
        **settings: Any,
    ) -> "pl.DataFrame":
        """Train a detector bank a language, on the graph's tagged photos or a table of `labels`.

        The settings are `model`, `pretrained`, `min_images`, `epochs`, `batch`, `learning_rate`,
        `allow_flagged` and `seed`.
        """
        from mvso_kg.detection.train import TrainSettings, train

        places = Path(to), _path(labels), _path(photos)
        return train(
            self._snapshot(), *places, _listed(languages), TrainSettings(**settings), progress, warn
        )

    def transfer(
        self,
        *,
        bank: AnyPath | None = None,
        languages: Names = (),
        source: str = "lexicon",
        examples: int = 0,
        seed: int = 0,
        progress: Progress = silent,
        warn: Warn = warnings.warn,
    ) -> "pl.DataFrame":
        """Each language's sentiment classifier on each language's photos, or some `examples`."""
        from mvso_kg.detection.transfer import accuracies, surest, transfer

        found = transfer(
            self._snapshot(), _path(bank), _listed(languages), source, seed, progress, warn
        )
        return surest(found, examples) if examples else accuracies(found)

    def load(self, url: str, *, progress: Progress = silent) -> "LoadSummary":
        """Make a Neo4j database (neo4j://) or a SPARQL Graph Store (http://) hold this graph."""
        from mvso_kg.servers import load

        return load(self._projection(), url, progress, self._ask_password)

    def export(
        self,
        to: AnyPath | BinaryIO,
        format: str | None = None,
        *,
        modules: Names = (),
        languages: Names = (),
    ) -> None:
        """Write the graph, in the format that the file's name suggests unless one is given."""
        from mvso_kg.exports import export

        target = Path(to) if isinstance(to, str | PathLike) else to
        export(self._projection(modules, languages), format, target)

    def validate(
        self, *, shapes: AnyPath | Sequence[AnyPath] = (), engine: str | None = None
    ) -> "Report":
        """Check the graph. See `mvso_kg.validate`."""
        return validate(self.path, shapes=shapes, engine=engine)

    def release(
        self,
        version: str,
        to: AnyPath,
        *,
        title: str | None = None,
        creators: str | Sequence[str] = (),
        license: str | None = None,
        date: str | None = None,
        previous: AnyPath | Sequence[AnyPath] = (),
        shapes: AnyPath | Sequence[AnyPath] = (),
        engine: str | None = None,
        fail_on: str = "error",
        progress: Progress = silent,
    ) -> "Report":
        """Publish a version in a new folder, or raise `ValidationFailed` and publish nothing."""
        from mvso_kg.releases.details import Details
        from mvso_kg.releases.release import Checks, release

        names = (creators,) if isinstance(creators, str) else tuple(creators)
        details = Details(version, title, names, license, date)
        checks = Checks(_paths(shapes), engine, fail_on)
        return release(self._snapshot(), details, Path(to), _paths(previous), checks, progress)

    def to_rdflib(self, *, modules: Names = (), languages: Names = ()) -> "rdflib.Graph":
        """The RDF in memory. rdflib is slow on all of MVSO, so choose modules or languages."""
        import rdflib

        turtle = BytesIO()
        self.export(turtle, "turtle", modules=modules, languages=languages)
        return rdflib.Graph().parse(data=turtle.getvalue(), format="turtle")

    def to_networkx(
        self, *, modules: Names = (), languages: Names = ()
    ) -> "networkx.MultiDiGraph[str]":
        """The property graph: its concepts, or the nodes of the chosen modules."""
        from mvso_kg.exports.networks import to_networkx

        return to_networkx(self._projection(modules, languages))

    def _snapshot(self) -> "Snapshot":
        from mvso_kg.store.snapshot import Snapshot

        return Snapshot.open(self.path)

    def _projection(self, modules: Names = (), languages: Names = ()) -> "Projection":
        from mvso_kg.mapping.projection import Projection

        return Projection(self._snapshot(), _listed(modules), _listed(languages))


def open(path: AnyPath, *, ask_password: Callable[[str], str] | None = None) -> Graph:
    """Open a graph folder.

    `ask_password`, such as `getpass.getpass`, is called if a server wants one that the
    environment does not hold.
    """
    return Graph(path, ask_password)


def fetch(to: AnyPath, *, url: str | None = None, progress: Progress = silent) -> Path:
    """Download the pinned copy of MVSO into a folder, and check it."""
    from mvso_kg.readers import fetch as pinned

    return pinned.fetch(Path(to), url or pinned.PINNED_URL, progress)


def build(
    source: AnyPath | None,
    to: AnyPath,
    *,
    encoder: str | None = None,
    base_iri: str | None = None,
    progress: Progress = silent,
) -> "BuildSummary":
    """Build or rebuild the graph at `to`. A source of None is the bundled sample.

    A rebuild keeps the graph's encoder and base IRI unless others are given.
    """
    from mvso_kg.pipeline.build import build

    return build(_path(source), Path(to), encoder, base_iri, progress)


def validate(
    target: AnyPath | Sequence[AnyPath],
    *,
    shapes: AnyPath | Sequence[AnyPath] = (),
    engine: str | None = None,
) -> "Report":
    """Check a graph, a release, or RDF files taken together. `shapes` are added to ours."""
    from mvso_kg.validation.validate import validate

    return validate(_paths(target), _paths(shapes), engine)


def diff(old: AnyPath, new: AnyPath) -> "pl.DataFrame":
    """What changed between two graphs, releases or RDF files."""
    from mvso_kg.diffs.changes import diff

    return diff(Path(old), Path(new))
