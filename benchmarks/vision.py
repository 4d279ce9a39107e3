"""From JPEG files to edges against the stock transformers loop, and agreement with people."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import polars as pl
from support import oasis

import mvso_kg
from benchmarks.harness import WORK, command, data, job, output_of, real_graph, report


def stock_loop(folder: str) -> Callable[[], object]:
    """It stops at the features, and its imports and loading are not timed. Ours are."""
    import torch
    from PIL import Image
    from transformers import AutoImageProcessor, AutoModel

    from mvso_kg.models.vision.siglip import MODEL

    model, processor = AutoModel.from_pretrained(MODEL), AutoImageProcessor.from_pretrained(MODEL)
    files = sorted(Path(folder).iterdir())

    @torch.inference_mode()
    def work() -> None:
        for start in range(0, len(files), 16):
            photos = [Image.open(file).convert("RGB") for file in files[start : start + 16]]
            model.get_image_features(**processor(images=photos, return_tensors="pt"))

    return work


def run() -> None:
    from mvso_kg.base.progress import silent
    from mvso_kg.models.text.cache import VectorCache
    from mvso_kg.models.vision.batches import Skipped, encoded
    from mvso_kg.models.vision.siglip import siglip
    from mvso_kg.photos.detectors import ZeroShot, candidates
    from mvso_kg.store.snapshot import Snapshot

    os.environ["MVSO_KG_CACHE"] = str(WORK / "cache")
    shutil.rmtree(folder := WORK / "seen", ignore_errors=True)
    graph, photos = Snapshot.open(shutil.copytree(real_graph(), folder)), data() / "oasis/images"
    siglip().text_vectors(candidates(graph, ["all"], False)["label"].to_list())  # once a user
    VectorCache("photos", *siglip().identity).path.unlink()
    ours = command("detect", folder, photos, runs=1)
    report("detect, 372 photos (CLI)", ours, "stock transformers loop", job(stock_loop, photos))
    report("detect again, from the cache (CLI)", command("detect", folder, photos, runs=1))
    report(
        "describe, 1 photo in the cache (CLI)", command("describe", folder, photos / "Dog 1.jpg")
    )
    report("search --photos (CLI)", command("search", folder, "--photos", "ein Hund", runs=1))
    report("faces, 372 photos (CLI)", command("faces", folder, photos, runs=1))

    rated = oasis(data())
    faces = mvso_kg.open(folder).cypher(
        "MATCH (i:Image) RETURN i.title + '.jpg' AS file, i.faces AS faces"
    )
    print(
        "  Faces:",
        *rated.join(faces, on="file")
        .group_by("category")
        .agg(pl.sum("faces"), pl.len())
        .sort("category")
        .rows(),
    )
    batches = [vectors for _, vectors in encoded(siglip(), map(Path, rated["path"]), Skipped())]
    for code in graph.read("anps")["language"].value_counts(sort=True)["language"]:
        model = ZeroShot(graph, candidates(graph, [code], False), silent)
        seen = pl.concat(map(model.affect, batches)).hstack(rated)
        agreement = seen.select(pl.corr("sentiment", "valence")).item()
        print(f"  Sentiment from {code} with valence: {agreement:.3f}")
    for model in ("head", "resnet18"):
        shutil.rmtree(bank := WORK / model, ignore_errors=True)
        labels = ("--labels", data() / "oasis/ratings.csv", "--min-images", 6)
        timing, table = output_of("train", folder, photos, *labels, "--model", model, "-o", bank)
        report(f"train --model {model} (CLI)", timing)
        print(" ", table.splitlines()[-1])
