"""A graph's photos."""

from __future__ import annotations

import warnings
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
from mvso_kg.api.folder import GraphFolder
from mvso_kg.api.writing import written
from mvso_kg.base import defaults
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, Warn, silent

if TYPE_CHECKING:
    import polars as pl


class PhotoCalls(GraphFolder):
    @checks_keywords
    def describe(
        self,
        photos: AnyPaths,
        *,
        languages: Names = (),
        top: int = defaults.DESCRIBE_TOP,
        min_score: float = defaults.DESCRIBE_MIN_SCORE,
        bank: AnyPath | None = None,
        allow_flagged: bool = False,
        progress: Progress = silent,
        warn: Warn = warnings.warn,
    ) -> pl.DataFrame:
        """Each photo's top ANPs, sentiment, emotions and faces. Nothing is stored.

        - `photos`: files or folders.
        - `languages`: those of the ANPs, or `all`, if not the graph's largest.
        - `top`: the most ANPs in each language.
        - `min_score`: the lowest score of an ANP, from 0 to 1.
        - `bank`: a folder of detectors that `train` wrote.
        - `allow_flagged`: whether to use ANPs flagged as sexual, demeaning or sensitive too.
        - `progress`: is told of each step.
        - `warn`: is told of each file or row that is left out.
        """
        from mvso_kg.photos.describe import describe
        from mvso_kg.photos.detectors import DetectSettings

        settings = DetectSettings(top=top, min_score=min_score, allow_flagged=allow_flagged)
        return describe(
            self._snapshot(),
            paths(photos),
            listed(languages),
            optional_path(bank),
            settings,
            progress,
            warn,
        )

    @checks_keywords
    def detect(
        self,
        photos: AnyPaths = (),
        *,
        languages: Names = (),
        top: int = defaults.DETECT_TOP,
        min_score: float = defaults.DETECT_MIN_SCORE,
        bank: AnyPath | None = None,
        allow_flagged: bool = False,
        cluster: str | None = None,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Store scored ANPs for photos.

        - `photos`: files or folders, if not the graph's own photos.
        - `languages`: only these.
        - `top`: the most ANPs in each language.
        - `min_score`: the lowest score of an ANP, from 0 to 1.
        - `bank`: a folder of detectors that `train` wrote.
        - `allow_flagged`: whether to use ANPs flagged as sexual, demeaning or sensitive too.
        - `cluster`: the address of a Dask scheduler whose workers see the same files.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.photos.detect import detect
        from mvso_kg.photos.detectors import DetectSettings

        settings = DetectSettings(top=top, min_score=min_score, allow_flagged=allow_flagged)
        return written(
            ["detect", *paths(photos)],
            lambda: detect(
                self.path,
                paths(photos),
                listed(languages),
                optional_path(bank),
                settings,
                cluster,
                progress,
            ),
            dry_run=dry_run,
        )

    @checks_keywords
    def faces(
        self, photos: AnyPaths = (), *, dry_run: bool = False, progress: Progress = silent
    ) -> Outcome:
        """Store where faces are. No one is identified.

        - `photos`: files or folders, if not the graph's own photos.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.photos.detect import detect_faces

        return written(
            ["faces", *paths(photos)],
            lambda: detect_faces(self.path, paths(photos), progress),
            dry_run=dry_run,
        )

    @checks_keywords
    def search_photos(self, text: str, *, limit: int = defaults.SEARCH_LIMIT) -> pl.DataFrame:
        """The photos nearest to some text, among those that `detect` has seen.

        - `text`: in any language.
        - `limit`: how many to list.
        """
        from mvso_kg.photos.search import search_photos

        return search_photos(self._snapshot(), text, limit)

    @checks_keywords
    def flags(self) -> pl.DataFrame:
        """The ANPs that no model attaches to a photo by default."""
        from mvso_kg.methods.flags import flagged

        graph = self._snapshot()
        rows = flagged(graph.read("anps"), graph.read("flags"))
        return rows["language", "key", "flag"].drop_nulls()

    @checks_keywords
    def download(
        self,
        to: AnyPath,
        *,
        languages: Names = (),
        limit: int | None = None,
        delay: float = defaults.REQUEST_DELAY,
        progress: Progress = silent,
    ) -> Outcome:
        """Fetch the photos whose URLs the graph has.

        - `to`: the folder to put them in. A second call goes on where the first stopped.
        - `languages`: only the photos of these languages' ANPs.
        - `limit`: the most photos to try in this call.
        - `delay`: seconds between requests to a host.
        - `progress`: is told of each step.
        """
        from mvso_kg.photos.download import download

        return download(self._snapshot(), Path(to), listed(languages), limit, delay, progress)

    @checks_keywords
    def train(
        self,
        to: AnyPath,
        *,
        labels: AnyPath | None = None,
        photos: AnyPath | None = None,
        model: str = defaults.DETECTOR_MODEL,
        pretrained: bool = True,
        languages: Names = (),
        min_images: int = defaults.MIN_IMAGES,
        epochs: int | None = None,
        batch: int = defaults.BATCH,
        learning_rate: float = defaults.LEARNING_RATE,
        allow_flagged: bool = False,
        seed: int = defaults.SEED,
        progress: Progress = silent,
        warn: Warn = warnings.warn,
    ) -> Outcome:
        """Train a bank of detectors for each language. The report has their accuracies.

        - `to`: the folder for the banks. A second call goes on where the first stopped.
        - `labels`: a table of `file` and `label`, in place of the graph's tagged photos.
        - `photos`: the folder that holds that table's files.
        - `model`: `head` (on SigLIP), `alexnet`, or one of timm's such as `resnet18`.
        - `pretrained`: whether a CNN starts from published weights.
        - `languages`: only these.
        - `min_images`: the fewest photos of a class.
        - `epochs`: passes over the photos. None chooses by the model and the number of photos.
        - `batch`: photos in a step.
        - `learning_rate`: the optimiser's.
        - `allow_flagged`: whether to use ANPs flagged as sexual, demeaning or sensitive too.
        - `seed`: for the split and the training.
        - `progress`: is told of each step.
        - `warn`: is told of each file or row that is left out.
        """
        from mvso_kg.photos.train import TrainSettings, train

        settings = TrainSettings(
            model=model,
            pretrained=pretrained,
            min_images=min_images,
            epochs=epochs,
            batch=batch,
            learning_rate=learning_rate,
            allow_flagged=allow_flagged,
            seed=seed,
        )
        places = Path(to), optional_path(labels), optional_path(photos)
        banks = train(self._snapshot(), *places, listed(languages), settings, progress, warn)
        summary = f"Wrote detectors for {', '.join(banks['language'])} to {Path(to)}."
        return Outcome(summary, {"banks": banks.height}, report=banks)

    @checks_keywords
    def transfer(
        self,
        *,
        bank: AnyPath | None = None,
        languages: Names = (),
        source: str = defaults.SENTIMENT_SOURCE,
        examples: int | None = None,
        seed: int = defaults.SEED,
        progress: Progress = silent,
        warn: Warn = warnings.warn,
    ) -> pl.DataFrame:
        """The accuracy of each language's sentiment classifier on each language's photos.

        - `bank`: a folder of detectors that `train` wrote.
        - `languages`: only these.
        - `source`: whose sentiment, `lexicon` or `crowd`.
        - `examples`: list this many sure hits and misses for each pair, in place of accuracies.
        - `seed`: for the split and the training.
        - `progress`: is told of each step.
        - `warn`: is told of each file or row that is left out.
        """
        from mvso_kg.photos.transfer import accuracies, surest, transfer

        found = transfer(
            self._snapshot(), optional_path(bank), listed(languages), source, seed, progress, warn
        )
        return surest(found, examples) if examples else accuracies(found)
