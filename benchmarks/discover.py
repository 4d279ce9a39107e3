"""Discovery against a plain spaCy pass, and its default sentiment against MVSO's."""

import os
import shutil
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

import polars as pl
from polars import col
from synthetic import write_synthetic_yfcc

import mvso_kg
from benchmarks.harness import WORK, Timing, command, data, job, real_graph, report

ROWS, SLICE = 10_000_000, 5_000


def spacy_pass(path: str) -> Callable[[], object]:
    """It only tags, without its parser and entities, and its loading is not timed."""
    import spacy

    pipeline = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer"])

    def work() -> None:
        with Path(path).open() as file:
            cells = (line.split("\t")[8] for line in islice(file, SLICE))
            tags = [tag.replace("+", " ") for cell in cells for tag in cell.split(",") if tag]
        for tag in pipeline.pipe(tags, batch_size=2_000):
            [word.pos_ for word in tag]

    return work


def discover(name: str, *arguments: object) -> Timing:
    shutil.rmtree(WORK / name, ignore_errors=True)
    return command("discover", *arguments, "-o", WORK / name, runs=1)


def run() -> None:
    os.environ["MVSO_KG_CACHE"] = str(WORK / "cache")
    if not (corpus := WORK / "yfcc.tsv").exists():
        write_synthetic_yfcc(ROWS, WORK / "yfcc.draft").rename(corpus)
    sliced = job(spacy_pass, corpus)
    whole = replace(sliced, seconds=sliced.seconds * ROWS / SLICE)
    report(
        "discover, 10M synthetic rows (CLI)",
        discover("found", corpus),
        "spaCy, from a slice",
        whole,
    )
    tables = sorted((data() / "flickr").glob("*.csv"))
    report("discover --text, 19,871 Flickr rows (CLI)", discover("flickr", *tables, "--text"))
    report("tag, 22,092 pairs (CLI)", command("tag", data() / "word-pairs.tsv", runs=1))
    compare_sentiment()


def compare_sentiment() -> None:
    from mvso_kg.base.progress import silent
    from mvso_kg.discovery.formulas import anp_sentiment
    from mvso_kg.discovery.sentiment import Scorer

    scorer = Scorer([], "best", silent)
    anps = mvso_kg.open(real_graph()).query("concepts").drop_nulls("adjective")
    for (code,), rows in anps.group_by("language", maintain_order=True):
        parts = (scorer.scores(rows.select(word=p), p, code) for p in ("adjective", "noun"))
        rows = rows.with_columns(ours=anp_sentiment(*map(pl.lit, parts)))
        clear = rows.filter(col("sentiment").abs() > 0.25)
        same = (clear["ours"].sign() == clear["sentiment"].sign()).mean()
        correlation = rows.select(pl.corr("ours", "sentiment")).item()
        print(
            f"  Sentiment in {code}: r = {correlation:.2f}, same sign {same:.0%} of {clear.height}"
        )
