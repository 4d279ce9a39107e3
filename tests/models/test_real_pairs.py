"""The encoder as a tagger, against Universal Dependencies."""

import polars as pl
import pytest

from mvso_kg.models.tagger import tag_pairs


@pytest.fixture(scope="module")
def f1(data):
    pairs = pl.read_csv(
        data / "word-pairs.tsv", separator="\t", quote_char=None, infer_schema=False
    )
    pairs = pairs.select("language", "first", "second", gold=pl.col("is_anp").cast(pl.Int64))
    gold, found = pl.col("gold"), pl.col("is_anp")
    score = 2 * (gold * found).sum() / (gold + found).sum()
    return dict(tag_pairs(pairs, "encoder").group_by("language").agg(score).rows())


def test_mean_f1(f1):
    assert len(f1) == 12
    assert sum(f1.values()) / len(f1) >= 0.85, f1


def test_no_language_falls_behind(f1):
    assert min(score for language, score in f1.items() if language != "zh") >= 0.70, f1
    assert f1["zh"] >= 0.55


@pytest.mark.xfail(reason="Chinese is short of the target: see docs/tagging.md")
def test_chinese_reaches_the_target(f1):
    assert f1["zh"] >= 0.70
