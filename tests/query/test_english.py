"""English and senses in the named queries."""

import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from support import ROOT, write_source

import mvso_kg
from mvso_kg.query.catalogue.header import named_query, query_names

WITH_ENGLISH = [
    "adjectives-by-noun",
    "concepts",
    "concepts-by-emotion",
    "matches",
    "score-gaps",
    "shared-clusters",
    "single-language-clusters",
    "subtree",
]


def on_both_engines(graph, name, **parameters):
    rows = graph.query(name, parameters)
    assert_frame_equal(graph.query(name, parameters, engine="sparql"), rows, abs_tol=1e-9)
    return rows


def english_in(rows):
    column = rows["high_english" if "high_english" in rows else "english"]
    return column.list.first() if column.dtype == pl.List else column


@pytest.fixture(scope="module")
def format_1(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1") / "graph"
    return mvso_kg.open(shutil.copytree(ROOT / "tests/stored/format-1/graph", folder))


@pytest.mark.parametrize("name", WITH_ENGLISH)
def test_every_row_has_english(sample, name):
    english = english_in(on_both_engines(sample, name))
    assert len(english)
    assert not english.has_nulls()


@pytest.mark.parametrize("name", WITH_ENGLISH)
def test_a_format_1_graph_answers_with_no_english(format_1, name):
    english = english_in(on_both_engines(format_1, name))
    assert len(english)
    assert english.is_null().all()


def test_a_format_1_graph_is_shown(format_1, run):
    page = run("show", format_1, "froher hund").out
    assert "Subcluster" in page
    assert "English" not in page


def test_a_query_that_lists_anps_lists_their_english():
    columns = {name: named_query(name).columns.keys() for name in query_names()}
    lacking = [
        name
        for name, names in columns.items()
        if names & {"key", "concepts", "seen"} and "english" not in names
    ]
    assert lacking == ["crowd-ratings"]  # its finish gives a row a language


def test_concepts_gives_the_sense_and_the_theme(sample):
    dog = sample.query("concepts", languages="es").filter(key="perro_feliz")
    facts = dog["english", "english_origin", "noun_sense", "theme"].row(0)
    assert facts == ("happy dog", "lexicon", "dog.n", "animals")


def test_the_papers_exact_analyses_need_no_further_input(sample, copy_of):
    shared = on_both_engines(sample, "exact-alignment").filter(language="de", other_language="nl")
    assert shared["shared"].item() > 10
    assert on_both_engines(sample, "sign-shift", matching="translations")["matched"].min() > 0
    assert copy_of(sample).match(method="translation").counts["links"] > 0


def test_score_gaps_compares_translations_and_not_near_synonyms(tmp_path):
    scores = {"english": {"old_house": 0.1, "ancient_house": -2.0}, "german": {"altes_haus": 0.5}}
    mvso_kg.build(write_source(tmp_path / "source", scores), tmp_path / "graph", encoder="fast")
    graph = mvso_kg.open(tmp_path / "graph")
    assert graph.query("concepts")["subcluster"].n_unique() == 1
    gaps = on_both_engines(graph, "score-gaps")
    assert gaps["high_members", "low_members"].rows() == [(["altes_haus"], ["old_house"])]


@pytest.mark.slow
def test_describe_gives_english_in_the_order_of_its_concepts(sample, data):
    seen = sample.describe(data / "oasis/images/Dog 6.jpg", languages="es").row(0, named=True)
    english = dict(sample.query("concepts", languages="es")["key", "english"].rows())
    assert seen["english"]
    assert seen["english"] == [english[name.removeprefix("es:")] for name in seen["concepts"]]
