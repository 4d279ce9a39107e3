import numpy as np
import polars as pl
import pytest

from mvso_kg.base.arrays import unit
from mvso_kg.base.errors import GraphError
from mvso_kg.models.text.vectors import Vectors, embed


class Lengths:
    def __init__(self):
        self.seen = []

    def encode(self, texts, progress):
        self.seen += texts
        return unit(np.array([[len(text), 3.0] for text in texts]))


def test_only_unknown_strings_are_encoded_and_unwanted_ones_go():
    known, _ = embed(["dog", "horse"], Lengths())
    encoder = Lengths()
    vectors, count = embed(["wolf", "dog", "wolf"], encoder, known)
    assert (encoder.seen, count) == (["wolf"], 1)
    assert vectors.frame["text"].to_list() == ["dog", "wolf"]
    assert vectors.of(["wolf"])[0] == pytest.approx([0.8, 0.6], abs=1e-3)


def test_stored_vectors_equal_fresh_ones(tmp_path):
    fresh, _ = embed(["a", "horse"], Lengths())
    fresh.frame.write_parquet(tmp_path / "vectors.parquet")
    stored = Vectors(pl.read_parquet(tmp_path / "vectors.parquet"))
    again, count = embed(["a", "horse"], Lengths(), stored)
    assert count == 0
    np.testing.assert_array_equal(again.of(["horse", "a"]), fresh.of(["horse", "a"]))


def test_an_unknown_string_is_named():
    with pytest.raises(GraphError, match="'cat'"):
        embed(["dog"], Lengths())[0].of(["cat"])
