"""The integrity of the files in `ontology/`."""

import shutil

import polars as pl
import pytest
from polars import col

import mvso_kg
from mvso_kg.base.resources import shipped
from mvso_kg.methods.senses.dictionary import spelt
from mvso_kg.readers.lexicon import NOUNS, OTHER
from mvso_kg.readers.ontology import (
    LANGUAGES,
    lexicon_languages,
    read_ontology,
    shipped_lexicon,
    shipped_ontology,
)

SENSES = shipped_ontology().senses
ROLE = (
    pl.when(col("part_of_speech").is_in(NOUNS)).then(pl.lit("noun")).otherwise(pl.lit("adjective"))
)


@pytest.fixture(params=LANGUAGES)
def lexicon(request):
    return shipped_lexicon(request.param)


def test_each_entry_has_a_sense_of_its_part_of_speech(lexicon):
    entries = lexicon.filter(col("part_of_speech") != OTHER).with_columns(role=ROLE)
    known = SENSES.select(sense="id", role="part_of_speech")
    assert entries.join(known, on=["sense", "role"], how="anti")["form"].to_list() == []


def test_each_form_is_spelt_as_it_is_looked_up(lexicon):
    rows = lexicon["form", "language"].rows()
    assert [form for form, language in rows if form != spelt(form, language)] == []


def test_a_form_has_at_most_one_usual_sense_as_a_noun_and_one_before_a_noun(lexicon):
    usual = lexicon.filter(col("cues").is_null(), col("part_of_speech") != OTHER)
    assert usual.filter(col("sense").n_unique().over("form", ROLE) > 1)["form"].to_list() == []


def test_each_theme_in_a_cue_exists(lexicon):
    cued = lexicon["cues"].drop_nulls().str.extract_all(r"@\S+").explode().drop_nulls()
    assert set(cued) <= set("@" + shipped_ontology().themes["id"])


def test_each_sense_and_noun_cluster_is_used():
    used = pl.concat(shipped_lexicon(code)["sense"] for code in lexicon_languages())
    heads = SENSES.filter(col("id") != col("adjective_class"))["adjective_class"]
    assert set(SENSES["id"]) - {*used, *heads} == set()
    unused = set(shipped_ontology().topics["topic"]) - set(SENSES["topic"])
    assert unused == {"unsorted", "other-phrases"}


def test_classes_have_one_level_and_hold_no_opposites():
    class_of = dict(SENSES["id", "adjective_class"].rows())
    assert [sense for sense, head in class_of.items() if class_of[head] != head] == []
    pairs = shipped_ontology().opposites.rows()
    assert [pair for pair in pairs if class_of[pair[0]] == class_of[pair[1]]] == []


def test_an_outside_id_names_one_sense():
    assert SENSES["ili"].drop_nulls().is_unique().all()
    assert SENSES["ili"].str.contains(r"^i\d+$").all()
    assert SENSES["wikidata"].str.contains(r"^Q\d+$").all()


def test_no_two_noun_clusters_or_themes_share_a_name():
    for names in (shipped_ontology().topics, shipped_ontology().themes):
        assert names.filter(pl.len().over("language", "label") > 1)["label"].to_list() == []


def test_every_file_says_that_it_is_model_labelled():
    for path in shipped("ontology").rglob("*.tsv"):
        assert "model-labelled" in path.read_text("utf-8").splitlines()[0]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("dog.n\tdog\tdogs\t\t\tA dog", "is there twice"),
        ("Big Dog\tdog\tdogs\t\t\tA dog", "is not an id"),
        ("my-dog.n\tdog\tdoggies\t\t\tA dog", "is not defined"),
    ],
)
def test_a_curators_slip_is_named_with_its_line(tmp_path, row, cause):
    for path in shipped("ontology").glob("*.tsv"):
        shutil.copy(path, tmp_path)
    with (tmp_path / "nouns.tsv").open("a", encoding="utf-8") as file:
        file.write(row + "\n")
    with pytest.raises(mvso_kg.MvsoError, match=rf"nouns.tsv, line \d+: .*{cause}"):
        read_ontology(tmp_path)
