"""What a graph's ANPs make of photos: with no training, or through trained banks."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base import defaults
from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import InputError
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.base.progress import Progress
from mvso_kg.methods.flags import attachable
from mvso_kg.models.vision.affect import Resemblance, smoothed
from mvso_kg.models.vision.batches import Skipped, encoded
from mvso_kg.models.vision.cosines import cosines
from mvso_kg.models.vision.siglip import siglip
from mvso_kg.store.languages import graph_languages, known_languages
from mvso_kg.store.schema import LEXICON
from mvso_kg.store.snapshot import Snapshot

if TYPE_CHECKING:
    from mvso_kg.models.vision.networks import Bank

_DETECTION = {"row": pl.Int64, "anp": pl.String, "score": pl.Float64}


@dataclass(frozen=True)
class DetectSettings:
    top: int = defaults.DETECT_TOP
    """The most ANPs a photo gets in each language."""
    min_score: float = defaults.DETECT_MIN_SCORE
    allow_flagged: bool = False

    def __post_init__(self) -> None:
        if self.top < 1 or not 0 <= self.min_score <= 1:
            raise InputError("top is 1 or more, and min_score lies between 0 and 1")


def candidates(graph: Snapshot, languages: Collection[str], allow_flagged: bool) -> pl.DataFrame:
    """The ANPs that a model may attach, the largest language first."""
    codes = graph_languages(graph) if "all" in languages else known_languages(graph, languages)
    anps = graph.read("anps").sort(-pl.len().over("language").cast(pl.Int64), "id")
    anps = anps.filter(col("language").is_in(codes or [anps["language"][0]]))
    if (anps := attachable(anps, graph.read("flags"), allow_flagged)).is_empty():
        raise InputError("every ANP of those languages is flagged")
    return anps


def best(scores: Floats, ids: pl.Series, settings: DetectSettings) -> pl.DataFrame:
    """The top `anp`s of each `row` of scores, with their `score`."""
    top = min(settings.top, scores.shape[1])
    columns = np.argpartition(-scores, top - 1, axis=1)[:, :top]
    found = {
        "row": np.arange(len(scores)).repeat(top),
        "anp": ids[columns.ravel()],
        "score": np.take_along_axis(scores, columns, axis=1).ravel().astype(float).round(5),
    }
    return pl.DataFrame(found, _DETECTION).filter(col("score") >= settings.min_score)


class ZeroShot:
    """SigLIP against the ANPs' own labels. The largest language gives sentiment and emotions."""

    def __init__(self, graph: Snapshot, anps: pl.DataFrame, progress: Progress) -> None:
        labels = siglip().text_vectors(anps["label"].to_list(), progress)
        rows = anps.select("language", anp="id").with_row_index("row")
        self._languages = [
            (part["anp"], labels[part["row"]]) for part in rows.partition_by("language")
        ]
        rows = rows.filter(language=rows["language"][0])
        scored = rows.join(graph.read("sentiments").filter(source=LEXICON), on="anp").sort("row")
        self._sentiment = self._emotions = None
        if scored.height:
            vectors = labels[scored["row"]]
            self._sentiment = Resemblance(vectors, smoothed(vectors, scored["value"].to_numpy()))
        value = col("value")
        felt = rows.join(graph.read("emotions"), on="anp").filter(
            (value.max() > value.min()).over("anp"), pl.len().over("anp") == len(EMOTIONS)
        )
        if felt.height:
            felt = felt.sort("row", col("emotion").cast(pl.Enum(EMOTIONS)))
            scores = felt["value"].to_numpy().reshape(-1, len(EMOTIONS))
            # One emotion tops half of English, so each is measured against its own mean.
            lifts = scores / np.maximum(scores.mean(axis=0), 1e-9)
            self._emotions = Resemblance(
                labels[felt["row"].unique().sort()], lifts.astype(np.float32)
            )

    def concepts(self, photos: Floats, settings: DetectSettings) -> pl.DataFrame:
        return pl.concat(
            best(siglip().probabilities(cosines(photos, labels)), ids, settings)
            for ids, labels in self._languages
        )

    def affect(self, photos: Floats) -> pl.DataFrame:
        """Each photo's `sentiment`, its top `emotion`, and the `lifts` of all 24."""
        nothing = [None] * len(photos)
        sentiment = (
            self._sentiment.mean_for(photos).astype(float).round(4) if self._sentiment else nothing
        )
        lifts = self._emotions.mean_for(photos).astype(float).round(4) if self._emotions else None
        return pl.DataFrame(
            {
                "sentiment": sentiment,
                "emotion": nothing
                if lifts is None
                else [EMOTIONS[n] for n in lifts.argmax(axis=1)],
                "lifts": nothing if lifts is None else lifts.tolist(),
            },
            {"sentiment": pl.Float64, "emotion": pl.String, "lifts": pl.List(pl.Float64)},
        )


class Trained:
    """Banks whose classes are ANPs. A score is the softmax over a bank's classes."""

    def __init__(self, folder: Path, anps: pl.DataFrame) -> None:
        from mvso_kg.models.vision.networks import open_banks

        self.banks: list[tuple[Bank, pl.Series]] = [
            (bank, usable)
            for bank in open_banks(folder)
            if len(usable := pl.Series(bank.classes).is_in(anps["id"].implode()).arg_true())
        ]
        if not self.banks:
            raise InputError(
                "none of its classes is an ANP of this graph in those languages", folder
            )

    def concepts(self, files: list[Path], settings: DetectSettings) -> pl.DataFrame:
        row_of = {file: row for row, file in enumerate(files)}
        return pl.concat(
            best(
                bank.layer("softmax", vectors)[:, usable], pl.Series(bank.classes)[usable], settings
            ).with_columns(
                pl.lit(pl.Series([row_of[file] for file in found])).gather(col("row")).alias("row")
            )
            for bank, usable in self.banks
            for found, vectors in encoded(bank.encoder, files, Skipped())
        )
