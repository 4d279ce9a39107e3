import pytest
from support import add_edits, add_rows, table

import mvso_kg


@pytest.fixture
def release(tmp_path):
    """Makes the next release of a chain, and opens it."""
    chain = []

    def next_release(graph):
        folder = tmp_path / f"release-{len(chain)}"
        graph.release(str(len(chain)), folder, previous=chain[-1:])
        chain.append(folder)
        return mvso_kg.open(folder)

    return next_release


def test_an_undone_cluster_is_deprecated_and_a_merged_one_returns(tiny, copy_of, release, tmp_path):
    graph = copy_of(tiny)
    add_edits(graph, ["move", "en", "old_house", "new as mine"], ["merge", "", "s2", "s1"])
    release(graph)
    second = release(tiny)  # as in CI: a new build, whose edits lack those rows
    assert table(second, "retired")["id"].to_list() == ["mine"]
    assert table(second, "successions").rows() == [("mine", "s3")]
    assert "mine" in (second.path / "changes.csv").read_text()
    assert table(release(tiny), "successions").rows() == [("mine", "s3")]
    mvso_kg.build(second.path, tmp_path / "rebuilt")
    assert table(mvso_kg.open(tmp_path / "rebuilt"), "retired")["id"].to_list() == ["mine"]

    other = copy_of(tiny, "other")
    add_edits(other, ["move", "es", "negro_gato", "new as mine"])
    with pytest.raises(mvso_kg.MvsoError):
        release(other)


def test_a_reverted_refit_keeps_its_iris_and_a_foreign_graph_fails(
    sample, copy_of, release, run, tmp_path
):
    graph = copy_of(sample)
    start = graph.log()["revision"][0]
    add_rows(graph, "anps", ["language", "key"], ["en", "purple_dog"])
    graph.cluster(method="kmeans", clusters=10, hierarchy=True)
    first = release(graph)
    gone = {*table(first, "clusters")["id"], "en.purple_dog"} - {*table(sample, "clusters")["id"]}
    assert len(gone) > 1
    refusal = run("release", sample, "9", "-o", tmp_path / "9", "--previous", first)
    assert refusal.code == 1
    assert "iri-lost" in refusal.out

    graph.revert(start)
    second = release(graph)
    assert gone <= set(table(second, "retired")["id"])
    assert set(table(second, "successions")["id"]) & gone
    assert "s-happy_dog" in table(second, "clusters")["id"]
