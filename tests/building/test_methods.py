"""Further embeddings, links and clusterings, on the sample."""

import numpy as np
import polars as pl
import pytest
from gensim.models import KeyedVectors
from support import sample_scores, table, write_csv, write_source

import mvso_kg
from mvso_kg.building.clustering_methods import METHODS
from mvso_kg.methods.embedding import Embedding
from mvso_kg.methods.skipgram import Tokeniser
from mvso_kg.store.snapshot import Snapshot

WORDS = {"happy": [1, 0], "old": [0, 0], "sad": [-1, 0], "Dog": [0, 1], "sad_dog": [0, -1]}


def concepts(graph):
    embedding = Embedding.from_rows(table(graph, "embeddings"))
    return dict(zip(embedding.ids, embedding.phrases.astype(float).round(2).tolist(), strict=True))


@pytest.mark.parametrize("name", ["a.bin", "a.txt", "a.txt.gz", "glove.txt"])
def test_a_concept_is_its_learned_vector_or_else_its_sum_and_never_zero(
    sample, copy_of, tmp_path, name
):
    vectors = KeyedVectors(2)
    vectors.add_vectors(list(WORDS), np.array(list(WORDS.values()), np.float32))
    vectors.save_word2vec_format(
        str(tmp_path / name), binary="bin" in name, write_header="glove" not in name
    )
    outcome = (graph := copy_of(sample)).embed(vectors=tmp_path / name, concept="learned")
    assert concepts(graph) == {"en.happy_dog": [0.71, 0.71], "en.sad_dog": [0, -1]}
    assert "unknown words" in outcome.notes[0]


def test_other_languages_go_through_their_translations(sample, copy_of, tmp_path):
    (tmp_path / "a.txt").write_text("happy 1 0\ndog 0 1\n")
    (graph := copy_of(sample)).add("translations", write_csv(tmp_path / "a.csv", [("language", "key", "english"), ("es", "perro_feliz", "Happy Dog")]))  # fmt: skip
    graph.embed(vectors=tmp_path / "a.txt")
    assert {"en.happy_dog", "es.perro_feliz", "fr.chien_heureux"} <= set(concepts(graph))
    assert "de.alter_hund" not in concepts(graph)

    def linked_to(anp):
        links = table(graph, "matches").filter(method="translation", anp=anp)
        return dict(links["other", "origin"].rows())

    graph.match("translation")
    assert linked_to("de.alter_hund")["en.old_dog"] == "lexicon"
    graph.add("translations", write_csv(tmp_path / "a.csv", [("language", "key", "english"), ("de", "alter_hund", "happy dog")]))  # fmt: skip
    assert "en.old_dog" not in linked_to("de.alter_hund")
    assert linked_to("de.alter_hund")["en.happy_dog"] == "user"
    assert graph.validate().passes()


def test_anps_become_tokens_in_text_and_in_squashed_tags():
    rows = pl.DataFrame(
        {"text": ["A Happy dog, happy dog! 一只快乐狗"], "tags": [["happydog", "happy", "dog"]]}
    )
    line = Tokeniser([["happy", "dog"], ["快乐", "狗"]], anp_tokens=True).sentences(rows).item()
    assert line.split() == [
        "a",
        "happy_dog",
        "happy_dog",
        "一",
        "只",
        "快乐_狗",
        "happy_dog",
        "happy",
        "dog",
    ]


def test_skip_gram_is_the_same_for_the_same_seed(sample, copy_of, tmp_path):
    (tmp_path / "text.txt").write_text("the happy dog ran\nthe old dog slept\n" * 50)
    graph, results = copy_of(sample), []
    for seed in (1, 1, 2):
        graph.embed(tmp_path / "text.txt", dimensions=8, seed=seed)
        results.append(concepts(graph))
    assert results[0] == results[1] != results[2]


@pytest.mark.slow
def test_a_model_translates_what_it_can_read(sample, copy_of):
    (graph := copy_of(sample)).match(translator="google/flan-t5-small", languages="de,zh")
    made = table(graph, "translations")["anp"]
    assert (made.str.starts_with("de.").any(), made.str.starts_with("zh.").any()) == (True, False)
    assert (
        table(graph, "runs").filter(method="translation")["model"].item() == "google/flan-t5-small"
    )


@pytest.mark.parametrize("method", METHODS)
def test_each_method_is_reproducible_and_can_be_the_hierarchy(sample, copy_of, tmp_path, method):
    graph, before = copy_of(sample), table(sample, "memberships")
    stored, count = [], None if method == "senses" else 40
    for _ in range(2):
        graph.cluster(method=method, name="other", clusters=count)
        stored.append(table(graph, "groupings"))
    assert stored[0].equals(stored[1])
    assert method in ("hdbscan", "senses") or stored[0]["number"].n_unique() == 40
    assert table(graph, "memberships").equals(before)

    graph.choose_hierarchy("other")
    assert table(graph, "memberships")["clustering"].to_list() == ["other"] * before.height
    assert set(table(graph, "groupings")["clustering"]) == {"default"}
    assert graph.validate().passes()
    graph.export(tmp_path / "a.ttl")
    mvso_kg.build(tmp_path / "a.ttl", tmp_path / "restored")
    for name in ("memberships", "groupings"):
        assert table(mvso_kg.open(tmp_path / "restored"), name).equals(table(graph, name))


def test_a_chosen_hierarchy_outlasts_a_rebuild(sample, copy_of, tmp_path):
    (graph := copy_of(sample)).cluster(method="kmeans", clusters=10, hierarchy=True)
    scores = sample_scores() | {"pt": {f"casa_{n}": 0.1 for n in range(60)}}
    mvso_kg.build(write_source(tmp_path / "source", scores), graph.path)
    assert set(table(graph, "memberships")["clustering"]) == {"kmeans"}


def test_inertia_falls_and_stores_nothing(sample, run):
    before = Snapshot.open(sample.path)
    curve = [
        row["inertia"] for row in run("cluster", sample, "--inertia", "5,20,80", "-f", "json").rows
    ]
    assert (curve == sorted(curve, reverse=True), Snapshot.open(sample.path)) == (True, before)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cluster", "--method", "kmeans", "--embedding", "none"], "no embedding"),
        (["cluster", "--choose", "none"], "no clustering"),
        (["cluster", "--method", "kmeans", "--name", "a b"], "letters, digits"),
        (["match", "--method", "senses", "--threshold", "0.5"], "for the method embedding"),
        (["match", "--method", "guess"], "no method"),
        (["cluster", "--method", "guess"], "no method"),
        (["cluster", "--method", "senses", "-k", "5"], "senses decide"),
        (["embed"], "give one of"),
        (["evaluate", "--source", "crowd"], "no sentiment"),
    ],
)
def test_bad_input(sample, run, arguments, cause):
    outcome = run(arguments[0], sample, *arguments[1:])
    assert (outcome.code, cause in outcome.err) == (2, True)
