"""A graph's photos."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mvso_kg.api.arguments import AnyPath, AnyPaths, Names, listed, optional_path, paths
from mvso_kg.api.folder import Folder
from mvso_kg.base.progress import Progress, Warn, silent

if TYPE_CHECKING:
    import polars as pl

    from mvso_kg.base.outcome import Outcome


class Seeing(Folder):
    def describe(
        self,
        photos: AnyPaths,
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
        from mvso_kg.photos.describe import describe
        from mvso_kg.photos.detectors import DetectSettings

        chosen = replace(DetectSettings(top=5, min_score=0), **settings)
        return describe(
            self._snapshot(),
            paths(photos),
            listed(languages),
            optional_path(bank),
            chosen,
            progress,
            warn,
        )

    def detect(
        self,
        photos: AnyPaths = (),
        *,
        languages: Names = (),
        bank: AnyPath | None = None,
        cluster: str | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> "Outcome":
        """Store ANPs for these photos, or else the graph's own, with the settings of `describe`.

        `cluster` is the address of a Dask scheduler.
        """
        from mvso_kg.photos.detect import detect
        from mvso_kg.photos.detectors import DetectSettings

        return detect(
            self.path,
            paths(photos),
            listed(languages),
            optional_path(bank),
            DetectSettings(**settings),
            cluster,
            progress,
        )

    def faces(self, photos: AnyPaths = (), *, progress: Progress = silent) -> "Outcome":
        """Store the faces in these photos, or else in the graph's own."""
        from mvso_kg.photos.detect import detect_faces

        return detect_faces(self.path, paths(photos), progress)

    def search_photos(self, text: str, *, limit: int = 10) -> "pl.DataFrame":
        """The photos nearest to text in any language, among those that `detect` has seen."""
        from mvso_kg.photos.search import search_photos

        return search_photos(self._snapshot(), text, limit)

    def flags(self) -> "pl.DataFrame":
        """The ANPs that no model attaches to a photo by default."""
        from mvso_kg.methods.flags import flagged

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
        from mvso_kg.photos.download import download

        return download(self._snapshot(), Path(to), listed(languages), limit, delay, progress)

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
        from mvso_kg.photos.train import TrainSettings, train

        places = Path(to), optional_path(labels), optional_path(photos)
        return train(
            self._snapshot(), *places, listed(languages), TrainSettings(**settings), progress, warn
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
        from mvso_kg.photos.transfer import accuracies, surest, transfer

        found = transfer(
            self._snapshot(), optional_path(bank), listed(languages), source, seed, progress, warn
        )
        return surest(found, examples) if examples else accuracies(found)
