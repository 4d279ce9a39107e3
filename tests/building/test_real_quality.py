import pytest

from benchmarks.senses import without_lexicon
from mvso_kg.store.snapshot import Snapshot


def figure(table, measure, name, kind="clustering"):
    return table.filter(measure=measure, name=name, kind=kind, language="all").row(0, named=True)


def test_the_default_keeps_its_quality_and_thin_evidence_is_not_ranked(real, data, copy_of, run):
    graph = copy_of(real)
    graph.cluster(method="ward")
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
    assert figure(table, "best English match", "senses", "links")["value"] >= 0.83  # aim: 0.85
    assert figure(table, "pair shares a cluster", "default")["value"] >= 0.85
    assert figure(table, "pair shares a cluster", "ward")["value"] >= 0.82
    assert figure(table, "subcluster purity", "ward")["value"] < 0.9
    assert figure(table, "sentiment consistency", "default")["value"] <= 0.052
    assert figure(table, "sentiment consistency", "sentiment")["value"] <= 0.029
    related = figure(table, "relatedness error", "default", "embedding")
    assert (0 < related["n"] < 100, related["rank"]) == (True, None)
    sizes = Snapshot.open(graph.path).read("groupings").filter(clustering="ward")["number"]
    assert 3000 <= sizes.n_unique() <= 3700
    assert sizes.value_counts()["count"].max() <= 60


def test_the_lexicon_reads_every_real_anp(real):
    graph = Snapshot.open(real.path)
    assert graph.read("readings")["origin"].unique().to_list() == ["lexicon"]
    assert graph.rows("english") == graph.rows("anps")
    labels = graph.read("labels").filter(language="en")
    assert set(labels["cluster"]) == set(graph.read("clusters")["id"])


@pytest.mark.parametrize(
    ("language", "floor"), [("it", 0.72), ("de", 0.74), ("zh", 0.79), ("tr", 0.76)]
)
def test_the_encoder_stands_in_for_a_withheld_lexicon(real, language, floor):
    """The floors guard what is reached. The aim is 0.8, which only Chinese meets."""
    figures = without_lexicon(real.path, language)
    assert figures["translated that join"] >= floor
    assert figures["loners that join"] <= 0.12


def test_the_tiny_graphs_table(tiny, copy_of):
    table = copy_of(tiny).evaluate()
    assert figure(table, "sentiment consistency", "pairs")["value"] == pytest.approx(
        (1 + 0.0025) / 2
    )
    assert table["rank"].count() == 0
