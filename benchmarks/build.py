"""A whole build against stock sentence-transformers, which only encodes the same strings."""

import random
import shutil
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import GRAPH, WORK, data, job, output_of, report


def stock_encoding(graph: str) -> Callable[[], object]:
    from sentence_transformers import SentenceTransformer

    from mvso_kg.store.snapshot import Snapshot
    from mvso_kg.text.encoder import model_name

    texts = Snapshot.open(Path(graph)).read("vectors")["text"].to_list()
    model = SentenceTransformer(model_name("best"), device="cpu")
    return lambda: model.encode(texts)


def changed_source(share: float = 0.02) -> Path:
    """MVSO with this share of its ANPs rescored, as many dropped, and as many recombined anew."""
    folder = WORK / "changed"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "mvso_sentiment").mkdir(parents=True)
    (folder / "ANP_emotion_scores").mkdir()
    draw = random.Random(0)
    for path in sorted((data() / "mvso/mvso_sentiment").glob("*.csv")):
        emotions = f"ANP_emotion_scores/ANP_emotion_mapping_{path.name}"
        tables = [
            dict(line.split(",", 1) for line in file.read_text("utf-8").splitlines())
            for file in (path, data() / "mvso" / emotions)
        ]
        keys = list(tables[0])
        count = round(share * len(keys))
        chosen = draw.sample(keys, 2 * count)
        for rescored, dropped in zip(chosen[:count], chosen[count:], strict=True):
            tables[0][rescored] = f"{float(tables[0][rescored]) + 0.25:.3f}"
            added = dropped
            while added in keys or added in tables[0]:
                added = f"{draw.choice(keys).split('_')[0]}_{draw.choice(keys).split('_')[1]}"
            for table in tables:
                table[added] = table.pop(dropped)
        for name, table in zip((f"mvso_sentiment/{path.name}", emotions), tables, strict=True):
            (folder / name).write_text("".join(f"{k},{v}\n" for k, v in table.items()), "utf-8")
    return folder


def run() -> None:
    shutil.rmtree(GRAPH, ignore_errors=True)
    output_of("build", "-o", WORK / "sample")  # downloads the model, which is not timed
    first, _ = output_of("build", data() / "mvso", "-o", GRAPH)
    report("First build (CLI)", first, "sentence-transformers, encode", job(stock_encoding, GRAPH))
    shutil.rmtree(copy := WORK / "rebuilt", ignore_errors=True)
    again, summary = output_of("build", changed_source(), "-o", shutil.copytree(GRAPH, copy))
    report("Rebuild after a 2% change (CLI)", again)
    print(" ", summary.splitlines()[0].rpartition(". ")[2])
