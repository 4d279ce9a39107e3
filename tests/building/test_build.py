import random
import shutil

import polars as pl
import pytest
from support import contents, sample_scores, write_csv, write_source

import mvso_kg
from mvso_kg.readers.sample import sample_folder


def places(graph):
    return graph.query("concepts")["language", "key", "subcluster", "noun_cluster"]


def test_the_sample_puts_translations_together_and_opposites_apart(sample):
    cluster = {key: subcluster for _, key, subcluster, _ in places(sample).rows()}
    assert cluster["happy_dog"] == cluster["perro_feliz"] != cluster["sad_dog"]
    assert places(sample)["language"].n_unique() == 12


def test_two_first_builds_are_the_same(sample, tmp_path):
    mvso_kg.build(None, tmp_path, encoder="fast")
    assert (tmp_path / "manifest.json").read_text() == (sample.path / "manifest.json").read_text()


def test_matches_and_clusters_are_blind_to_the_scores(sample, tmp_path):
    draw = random.Random(1)
    scores = {
        code: {key: draw.uniform(-2, 2) for key in keys} for code, keys in sample_scores().items()
    }
    mvso_kg.build(write_source(tmp_path / "source", scores), tmp_path / "graph", encoder="fast")
    shuffled = mvso_kg.open(tmp_path / "graph")
    assert places(shuffled).equals(places(sample))
    assert shuffled.query("matches").equals(sample.query("matches"))


def test_a_rebuild_encodes_only_new_strings_and_keeps_ids(sample, copy_of, tmp_path):
    graph, scores = copy_of(sample), sample_scores()
    del scores["en"]["happy_dog"]
    scores["en"]["happy_hound"] = 1.0
    built = mvso_kg.build(write_source(tmp_path / "source", scores), graph.path)
    assert built.counts["encoded"] == 2  # "happy hound" and "hound"
    assert (
        graph.show("happy hound")["subcluster"].item()
        == sample.show("happy dog")["subcluster"].item()
    )
    assert graph.sparql("ASK { concept:en.happy_dog owl:deprecated true }").item()
    assert graph.validate().passes("info")


def test_a_dropped_anp_that_returns_is_live_again(sample, copy_of, tmp_path):
    graph, scores = copy_of(sample), sample_scores()
    mvso_kg.build(write_source(tmp_path / "source", {"de": scores["de"]}), graph.path, replace=True)
    mvso_kg.build(sample_folder(), graph.path)
    assert not graph.sparql("ASK { concept:en.happy_dog owl:deprecated true }").item()


def test_a_new_language_with_no_english_and_no_emotions(tmp_path):
    source = {"portuguese": {"cão_feliz": 1, "bela_praia": 1}, "german": {"trauriger_hund": -1}}
    mvso_kg.build(write_source(tmp_path / "source", source), tmp_path / "graph", encoder="fast")
    graph = mvso_kg.open(tmp_path / "graph")
    assert graph.query("concepts")["language", "noun", "top_emotion"].rows() == [
        ("de", "hund", None),
        ("pt", "praia", None),
        ("pt", "cão", None),
    ]
    assert graph.validate().passes("info")


def test_a_single_anp(tmp_path, run):
    source = write_csv(tmp_path / "english.csv", [["happy_dog", 1]])
    assert run("build", source, "-o", tmp_path / "graph", "--encoder", "fast").code == 0
    assert run("query", tmp_path / "graph", "shared-clusters", "--format", "json").rows == []
    assert "none given" in run("show", tmp_path / "graph", "happy dog").out


def test_the_sample_never_replaces_real_data(awkward, copy_of, run):
    outcome = run("build", "-o", copy_of(awkward))
    assert (outcome.code, "would replace" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("mvso_sentiment/dutch.csv", "a_b,1\nc_d,NaN\n", "dutch.csv, line 2"),
        ("mvso_sentiment/dutch.csv", "a_b,1\na_b,2\n", "dutch.csv, line 2"),
        ("mvso_sentiment/notes.csv", "a_b,1\n", "notes.csv"),
        ("ANP_emotion_scores/ANP_emotion_mapping_dutch.csv", "ANP,joy\na_b,1\n", "ecstasy"),
    ],
)
def test_bad_input_leaves_the_graph_untouched(sample, copy_of, tmp_path, run, file, text, cause):
    graph = copy_of(sample)
    before = contents(graph.path)
    source = shutil.copytree(sample_folder(), tmp_path / "source")
    (source / file).write_text(text)
    outcome = run("build", source, "-o", graph)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in outcome.err
    assert contents(graph.path) == before


def test_a_model_that_cannot_be_had_leaves_no_folder(tmp_path, run):
    outcome = run("build", "-o", tmp_path / "graph", "--encoder", tmp_path / "no-model")
    assert (outcome.code, "cannot load the model" in outcome.err) == (2, True)
    assert not (tmp_path / "graph").exists()


def test_real_counts_are_the_papers(real):
    concepts = real.query("concepts")
    assert dict(concepts["language"].value_counts().rows()) == {
        "en": 4421, "es": 3381, "it": 3349, "fr": 2349, "de": 804, "zh": 504,
        "nl": 348, "tr": 231, "ru": 129, "pl": 70, "ar": 29, "fa": 15,
    }  # fmt: skip
    assert concepts["top_emotion"].null_count() == 1539
    parents = concepts.group_by("subcluster").agg(pl.col("noun_cluster").n_unique())
    assert parents["noun_cluster"].max() == 1


def test_real_spelling_variants_stay_apart_and_are_linked(real):
    assert real.show("città morta", languages="it")["variants"].list.len().min() >= 1
    assert {"città_morta", "citta\u0300_morta"} <= set(real.show("città morta")["key"])
