"""What many tests need beside fixtures."""

import csv
import io
import os
import random
import shutil
from pathlib import Path
from urllib.parse import quote_plus

import polars as pl
import pytest

from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.readers.mvso import read_source
from mvso_kg.readers.sample import sample_folder
from mvso_kg.store.snapshot import Snapshot

ROOT = Path(__file__).parent.parent

AWKWARD_KEYS = [
    'say_"cheese"',
    "it's_fine",
    "back\\_slash\\",
    'quote\\"_after',
    "big dog",
    "a/b_../c",
    "<b>_bold&</b>",
    "50%_off.",
    "=1+1_sum",
    "semi;colon,_comma",
    "#hash_$dollar{x}",
    "-dash_*",
    "single",
    "three_word_key",
]


def missing(reason):
    """Skip on a user's machine and fail in CI, where everything must be present."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def emotion_row(**scores):
    """Scores for some emotions; the others share what is left of 1."""
    rest = (1 - sum(scores.values())) / (len(EMOTIONS) - len(scores))
    return [scores.get(emotion, rest) for emotion in EMOTIONS]


def write_source(folder, sentiments, emotions=None):
    """The official layout from {language: {key: score}} and {language: {key: emotion_row}}."""
    for language, scores in sentiments.items():
        write_csv(folder / "mvso_sentiment" / f"{language}.csv", scores.items())
    for language, rows in (emotions or {}).items():
        path = folder / "ANP_emotion_scores" / f"ANP_emotion_mapping_{language}.csv"
        write_csv(path, [["ANP", *EMOTIONS], *([key, *row] for key, row in rows.items())])
    return folder


def yfcc_row(id, uploader, tags, title=""):
    cells = [str(id), uploader, *[""] * 20, "0"]
    cells[6], cells[8] = quote_plus(title), ",".join(map(quote_plus, tags))
    return "\t".join(cells) + "\n"


def oasis(data):
    """OASIS's ratings, with each photo's `path`."""
    rows = pl.read_csv((data / "oasis/ratings.csv").read_text("utf-8").encode())
    return rows.with_columns(path=f"{data}/oasis/images/" + pl.col("file"))


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def add_edits(graph, *rows, **options):
    path = graph.path.parent / "edits.csv"
    return graph.add(
        "edits", write_csv(path, [["action", "language", "key", "value"], *rows]), **options
    )


def sample_scores():
    groups = read_source(sample_folder()).anps.partition_by("language", as_dict=True)
    return {code: dict(rows["key", "sentiment"].rows()) for (code,), rows in groups.items()}


def changed_source(source, folder, share=0.02):
    """MVSO with this share of its ANPs rescored, as many dropped, and as many recombined anew."""
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "mvso_sentiment").mkdir(parents=True)
    (folder / "ANP_emotion_scores").mkdir()
    draw = random.Random(0)
    for path in sorted((source / "mvso_sentiment").glob("*.csv")):
        emotions = f"ANP_emotion_scores/ANP_emotion_mapping_{path.name}"
        tables = [
            dict(line.split(",", 1) for line in file.read_text("utf-8").splitlines())
            for file in (path, source / emotions)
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


def exported(graph, format="turtle"):
    graph.export(file := io.BytesIO(), format)
    return file.getvalue()


def table(graph, name):
    return Snapshot.open(graph.path).read(name)


def one(graph, text):
    """What `show` gives for a text that names one ANP."""
    return graph.show(text).row(0, named=True)


def add_rows(graph, kind, *rows, **options):
    """The first row is the header."""
    return graph.add(kind, write_csv(graph.path.parent / f"{kind}.csv", rows), **options)
