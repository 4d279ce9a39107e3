"""How well one language's photos teach sentiment for another's (2015, section 6.2)."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import polars as pl
from polars import col
from sklearn.svm import LinearSVC

from mvso_kg.base.arrays import Floats, unit
from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.progress import Progress, Warn
from mvso_kg.models.vision.batches import PhotoModel, Skipped, each_photo, encoded
from mvso_kg.models.vision.photos import square
from mvso_kg.models.vision.siglip import siglip
from mvso_kg.photos.examples import examples, is_split
from mvso_kg.store.languages import known_languages
from mvso_kg.store.release import RELEASE
from mvso_kg.store.runs import forget_unused_runs, record_run
from mvso_kg.store.schema import LEXICON
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import writing

STRONG = 0.05
_LEAST, _MOST = 5, 2_500
"""Photos of each sign, in each language, on each side of the split."""


def transfer(
    graph: Snapshot,
    bank: Path | None,
    languages: Collection[str],
    source: str,
    seed: int,
    progress: Progress,
    warn: Warn,
) -> pl.DataFrame:
    """A linear SVM a language and layer, and its prediction for every language's test photos."""
    everything = examples(graph, None, None, False, seed)
    scores = graph.read("sentiments").filter(source=source)
    scores = scores.select(label="anp", value=col("value") - (0 if source == LEXICON else 3))
    rows = everything.join(scores.filter(col("value").abs() > STRONG), on="label")
    rows = rows.filter(not languages or col("language").is_in(known_languages(graph, languages)))
    banks = {}
    if bank:
        from mvso_kg.models.vision.networks import LAYERS, open_banks

        banks = {one.language: one for one in open_banks(bank)}
        for code, one in banks.items():
            if not is_split(everything, code, one.split):
                raise InputError(
                    "its photos or seed were not these, so it may have seen the test photos",
                    one.path,
                )
        rows = rows.filter(col("language").is_in(list(banks)))
    rows = balanced(rows.with_columns(positive=col("value") > 0), seed)
    skipped = Skipped()
    readable = [
        str(file)
        for file, _ in each_photo(square, map(Path, rows["file"].unique().sort()), skipped)
    ]
    rows = balanced(rows.filter(col("file").is_in(readable)), seed).with_row_index("row")
    for note in skipped.notes():
        warn(note)
    test, predictions = rows.filter("is_test"), []
    for n, code in enumerate(codes := rows["language"].unique().sort()):
        progress("Training", n, len(codes))
        training = rows.filter(~col("is_test"), language=code)
        encoder = banks[code].encoder if banks else siglip()
        vectors = [_vectors(encoder, side["file"]) for side in (training, test)]
        for layer in LAYERS if banks else ("siglip",):
            taught, asked = (
                unit(banks[code].layer(layer, side) if banks else side) for side in vectors
            )
            model = LinearSVC(dual=False).fit(taught, training["positive"].to_numpy())
            predictions.append(
                test.with_columns(
                    layer=pl.lit(layer),
                    model_language=pl.lit(code),
                    margin=model.decision_function(asked),
                )
            )
    found = pl.concat(predictions)
    if not (graph.folder / RELEASE).exists():
        with writing(graph.folder, progress) as stored:
            settings = {"source": source, "seed": seed}
            run = record_run(stored, "transfer", "linear SVM", digest(rows.write_csv()), settings)
            stored["transfers"] = accuracies(found).with_columns(run=pl.lit(run))
            forget_unused_runs(stored)
    return found


def balanced(rows: pl.DataFrame, seed: int) -> pl.DataFrame:
    """As many positive as negative photos, and as many in each language, on each side."""
    rows = rows.filter((col("positive").n_unique() == 1).over("language", "file"))
    rows = rows.sort("language", "file", "label").unique(
        ["language", "file"], keep="first", maintain_order=True
    )
    cell = ("language", "is_test", "positive")
    rows = rows.with_columns(size=pl.len().over(cell))
    is_whole = (pl.struct(cell).n_unique() == 4) & (col("size").min() >= _LEAST)
    if (rows := rows.filter(is_whole.over("language"))).is_empty():
        raise InputError(
            f"no language has {_LEAST} photos of positive ANPs and {_LEAST} of negative ones on"
            " each side of the split"
        )
    quota = col("size").min().over("is_test").clip(upper_bound=_MOST)
    return rows.filter(pl.int_range(pl.len()).shuffle(seed).over(cell) < quota)


def _vectors(encoder: PhotoModel, files: pl.Series) -> Floats:
    return np.concatenate([vectors for _, vectors in encoded(encoder, map(Path, files), Skipped())])


def accuracies(predictions: pl.DataFrame) -> pl.DataFrame:
    """Fig. 9: each language's model on each language's photos. Chance is 0.5."""
    cell = ("layer", "model_language", "language")
    is_right = (col("margin") > 0) == col("positive")
    return predictions.group_by(cell).agg(accuracy=is_right.mean(), test=pl.len()).sort(cell)


def surest(predictions: pl.DataFrame, count: int) -> pl.DataFrame:
    """Fig. 10: for each pair of languages, the most confident hits and misses of the best layer."""
    layer = (
        accuracies(predictions)
        .group_by("layer")
        .agg(col("accuracy").mean())
        .sort("accuracy", "layer")["layer"][-1]
    )
    truth, predicted = (
        pl.when(sign).then(pl.lit("positive")).otherwise(pl.lit("negative"))
        for sign in (col("positive"), col("margin") > 0)
    )
    rows = predictions.filter(layer=layer).with_columns(
        truth=truth, predicted=predicted, right=truth == predicted
    )
    cell = ("model_language", "language", "right")
    rows = rows.sort(*cell, -col("margin").abs(), "file").filter(
        pl.int_range(pl.len()).over(cell) < count
    )
    return rows.select(
        "layer", *cell, col("label").alias("anp"), "truth", "predicted", "margin", "file"
    )
