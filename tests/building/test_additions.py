import pytest
from support import contents, one, write_csv

import mvso_kg
from mvso_kg.readers.sample import sample_folder


def test_translations_match_loosely_report_strangers_and_survive_a_rebuild(
    sample, copy_of, tmp_path, run
):
    graph = copy_of(sample)
    rows = [
        ["Language", "ANP", "English"],
        ["Spanish", "Perro Feliz", "Happy_Dog"],
        ["es", "x_y", "z"],
    ]
    outcome = run("add", graph, "translations", write_csv(tmp_path / "t.csv", rows))
    assert "'x_y' (es, line 3)" in outcome.err
    mvso_kg.build(sample_folder(), graph.path)
    assert one(graph, "perro feliz")["english"] == "happy dog"
    assert one(graph, "perro feliz")["english_origin"] == "user"


@pytest.mark.parametrize(
    ("text", "images"), [("1200", 1200), ("1,200", 1200), ("1.200", 1200), ("12.0", 12)]
)
def test_counts_as_spreadsheets_write_them(tiny, copy_of, tmp_path, text, images):
    graph = copy_of(tiny)
    graph.add(
        "counts",
        write_csv(tmp_path / "c.csv", [["language", "key", "count"], ["de", "altes_haus", text]]),
    )
    assert graph.show("altes haus")["images"].item() == images


@pytest.mark.parametrize(
    "row", [["de", "altes_haus", "1.5"], ["de", "altes_haus", "-1"], ["de", "x", "1"]]
)
def test_a_bad_table_changes_nothing(tiny, copy_of, tmp_path, run, row):
    graph = copy_of(tiny)
    before = contents(graph.path)
    outcome = run(
        "add", graph, "counts", write_csv(tmp_path / "c.csv", [["language", "key", "images"], row])
    )
    assert (outcome.code, "line 2" in outcome.err, contents(graph.path)) == (2, True, before)
