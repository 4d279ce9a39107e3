"""Revisions, going back, and dry runs."""

import pytest
from support import add_edits, contents, exported, write_csv

import mvso_kg
from mvso_kg.store import transaction


@pytest.fixture
def graph(tiny, copy_of):
    graph = copy_of(tiny)
    add_edits(graph, ["merge", "", "s1", "s2"])
    add_edits(graph, ["relabel", "en", "sad_dog", "unhappy dog"])
    return graph


def test_the_log_has_each_command_and_what_it_changed(graph, run):
    add_edits(graph, ["relabel", "en", "sad_dog", "unhappy dog"])  # changes nothing
    rows = run("log", graph, "-f", "json").rows
    assert [row["revision"] for row in rows] == [3, 2, 1]
    assert rows[0]["command"].startswith("add edits ")
    assert "edits +1" in rows[0]["changes"]


def test_revert_is_a_new_revision_that_diff_can_name(graph, tiny, run):
    latest = exported(graph)
    assert run("revert", graph, 1).code == 0
    assert exported(graph) == exported(tiny)
    changes = mvso_kg.diff(f"{graph.path}@2", f"{graph.path}@3")
    assert changes.filter(kind="anp")["new"].to_list() == ["unhappy dog"]
    graph.revert()
    assert exported(graph) == latest
    assert graph.log().height == 5


def test_old_parts_stay_while_a_revision_has_them(graph, tiny, monkeypatch):
    monkeypatch.setattr(transaction, "GRACE_SECONDS", -1)
    add_edits(graph, ["note", "en", "sad_dog", "A note"])
    graph.revert(1)
    assert exported(graph) == exported(tiny)

    parts = len(list((graph.path / "tables").iterdir()))
    assert graph.drop_history(1).counts == {"dropped": 4}
    assert len(list((graph.path / "tables").iterdir())) < parts
    assert exported(graph) == exported(tiny)
    with pytest.raises(mvso_kg.MvsoError, match="no revision 2"):
        graph.revert(2)


def test_a_dry_run_says_what_would_change_and_writes_nothing(graph, tmp_path, run):
    counts = write_csv(
        tmp_path / "counts.csv", [["language", "key", "images"], ["de", "altes_haus", 3]]
    )
    before = contents(tmp_path)
    for command, change in [
        (["add", graph, "counts", counts], "counts +1"),
        (["revert", graph], "edits -1"),
        (["tasks", graph, "votes", "-o", tmp_path / "sheets"], "questions +"),
        (["build", "-o", tmp_path / "new", "--encoder", "fast"], "anps +369"),
    ]:
        assert change in run(*command, "--dry-run").out
        assert contents(tmp_path) == before
