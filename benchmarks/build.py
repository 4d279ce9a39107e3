"""A whole build against stock sentence-transformers, which only encodes the same strings."""

import shutil
from collections.abc import Callable
from pathlib import Path

from support import changed_source

from benchmarks.harness import GRAPH, WORK, data, job, output_of, report


def stock_encoding(graph: str) -> Callable[[], object]:
    from sentence_transformers import SentenceTransformer

    from mvso_kg.models.text.encoder import model_name
    from mvso_kg.store.snapshot import Snapshot

    texts = Snapshot.open(Path(graph)).read("vectors")["text"].to_list()
    model = SentenceTransformer(model_name("best"), device="cpu")
    return lambda: model.encode(texts)


def run() -> None:
    shutil.rmtree(GRAPH, ignore_errors=True)
    output_of("build", "-o", WORK / "sample")  # downloads the model, which is not timed
    first, _ = output_of("build", data() / "mvso", "-o", GRAPH)
    report("First build (CLI)", first, "sentence-transformers, encode", job(stock_encoding, GRAPH))
    shutil.rmtree(copy := WORK / "rebuilt", ignore_errors=True)
    again, summary = output_of(
        "build",
        changed_source(data() / "mvso", WORK / "changed"),
        "-o",
        shutil.copytree(GRAPH, copy),
    )
    report("Rebuild after a 2% change (CLI)", again)
    print(" ", summary.splitlines()[0].rpartition(". ")[2])
