import polars as pl
import pytest
from support import add_edits, add_rows, exported, table

import mvso_kg


@pytest.fixture(scope="module")
def doubtful(sample, tmp_path_factory):
    """The sample with a word that means nothing, and a lexicon that takes a dog for a bridge."""
    mvso_kg.build(sample.path, folder := tmp_path_factory.mktemp("review") / "graph")
    graph = mvso_kg.open(folder)
    add_rows(graph, "anps", ["language", "key"], ["en", "zxqv_wkjh"])
    add_rows(graph, "lexicon", ["language", "form", "sense"], ["es", "perro", "bridge.n"])
    return graph


def add_sheet(graph, sheet):
    return add_rows(graph, "edits", sheet.columns, *sheet.rows())


def test_no_sense_comes_first_and_a_wrong_one_is_mended_by_its_row(doubtful, copy_of):
    graph = copy_of(doubtful)
    sheet = graph.review()
    assert sheet["doubt"].is_sorted(descending=True)
    assert (sheet["key"][0], sheet["doubt"][0]) == ("zxqv_wkjh", 1)
    wrong = graph.review(languages="es", limit=5).filter(key="perro_feliz")
    assert wrong["english"].item() == "happy bridge"
    add_sheet(graph, wrong.with_columns(accept=pl.lit("yes")))
    assert graph.show("perro feliz")["subcluster"].item() == "s-happy_dog"
    assert "perro_feliz" not in graph.review()["key"]


def test_what_is_declined_stays_as_it_is_and_does_not_come_back(doubtful, copy_of):
    graph = copy_of(doubtful)
    sheet = graph.review(limit=0)
    assert {"sense", "reject"} <= set(sheet["action"])
    add_sheet(graph, sheet.with_columns(accept=pl.lit("No")))
    assert exported(graph, "skos") == exported(doubtful, "skos")
    assert set(table(graph, "edits")["action"]) == {"confirm"}
    same = ["action", "language", "key", "value"]
    assert graph.review(limit=0).join(sheet, on=same, nulls_equal=True).is_empty()
    add_edits(graph, ["undo", "en", "zxqv_wkjh", "confirm"])
    assert graph.review()["key"][0] == "zxqv_wkjh"


def test_undecided_rows_change_nothing_and_say_so(doubtful, copy_of, tmp_path, run):
    graph, path = copy_of(doubtful), tmp_path / "sheet.csv"
    assert run("review", graph, "-o", path, "--limit", "3").code == 0
    untouched = run("add", graph, "edits", path)
    assert untouched.code == 2
    assert "no row is decided" in untouched.err
    path.write_bytes(path.read_bytes().replace(b"\n?", b"\nno", 1))
    assert "passed over 2 rows" in run("add", graph, "edits", path).err
    assert graph.edits().height == 1
    assert run("review", graph, "-o", path).code == 2  # the curator's work is not overwritten


def test_a_hierarchy_by_vectors_can_be_reviewed(sample, copy_of):
    graph = copy_of(sample)
    graph.cluster(method="kmeans", clusters=10, hierarchy=True)
    assert graph.review(limit=0)["reason"].str.len_chars().min() > 0
