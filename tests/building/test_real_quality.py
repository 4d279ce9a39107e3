import polars as pl
import pytest

from mvso_kg.store.snapshot import Snapshot


def figure(table, measure, name, kind="clustering"):
    return table.filter(measure=measure, name=name, kind=kind, language="all").row(0, named=True)


def test_the_default_meets_its_targets_and_thin_evidence_is_not_ranked(real, data, copy_of, run):
    graph = copy_of(real)
    graph.cluster(method="sentiment")
    graph.add("photos", data / "flickr/landmarks.csv")
    assert (
        run(
            "embed",
            graph,
            data / "captions",
            "--anp-tokens",
            "--concept",
            "learned",
            "--epochs",
            1,
            "--dimensions",
            50,
        ).code
        == 0
    )
    table = graph.evaluate(gold=data / "translation-pairs.tsv")
    assert figure(table, "best English match", "embedding", "links")["value"] >= 0.85
    assert figure(table, "pair shares a cluster", "default")["value"] >= 0.82
    assert figure(table, "sentiment consistency", "default")["value"] <= 0.052
    assert figure(table, "sentiment consistency", "sentiment")["value"] <= 0.029
    related = figure(table, "relatedness error", "default", "embedding")
    assert (0 < related["n"] < 100, related["rank"]) == (True, None)
    sizes = Snapshot.open(real.path).read("memberships")["cluster"].value_counts()
    assert (3000 <= sizes.height <= 3700, sizes.select(pl.max("count")).item() <= 60) == (
        True,
        True,
    )


def test_the_tiny_graphs_table(tiny, copy_of):
    table = copy_of(tiny).evaluate()
    assert figure(table, "sentiment consistency", "pairs")["value"] == pytest.approx(
        (1 + 0.0025) / 2
    )
    assert table["rank"].count() == 0
