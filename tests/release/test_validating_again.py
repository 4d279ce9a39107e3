from dataclasses import replace

import polars as pl
import pytest

from mvso_kg.release.validation import graphs, shapes
from mvso_kg.store.transaction import writing


@pytest.fixture
def graph(tiny, copy_of, monkeypatch, tmp_path):
    """Validated once, with its emotions apart as a large graph's are."""
    monkeypatch.setattr(graphs, "LEAST_EMOTIONS_APART", 1)
    monkeypatch.setenv("MVSO_KG_CACHE", str(tmp_path / "cache"))
    copy = copy_of(tiny)
    assert copy.validate().passes()
    return copy


def test_an_unchanged_graph_runs_no_shape_again(graph):
    again, afresh = graph.validate().coverage, graph.validate(afresh=True).coverage
    assert again == replace(afresh, unchanged_shapes=afresh.shapes)


@pytest.mark.parametrize(
    ("table", "change", "code"),
    [
        ("emotions", lambda rows: rows.with_columns(value=-pl.col("value")), "emotion-value"),
        ("matches", lambda rows: rows.with_columns(score=2.0), "match-score"),
        ("memberships", lambda rows: rows[1:], "orphan"),
    ],
)
def test_a_change_is_found_each_time(graph, table, change, code):
    with writing(graph.path) as stored:
        stored[table] = change(stored[table])
    expected = graph.validate(afresh=True).findings
    assert code in expected["code"]
    assert graph.validate().findings.equals(expected)
    assert graph.validate().findings.equals(expected)


def test_a_damaged_record_is_not_believed(graph, tmp_path):
    for path in (tmp_path / "cache/validation").glob("*/*"):
        path.write_bytes(path.read_bytes() + b" ")
    assert graph.validate().coverage.unchanged_shapes == 0


def test_changed_shapes_are_run(graph, monkeypatch, tmp_path):
    (stricter := tmp_path / "affect.ttl").write_text(
        shapes.own_shapes()[0].read_text("utf-8").replace("sh:minCount 24", "sh:minCount 25")
    )
    files = [stricter, *shapes.own_shapes()[1:]]
    monkeypatch.setattr(shapes, "own_shapes", lambda: files)
    assert "emotion-count" in graph.validate().findings["code"]
