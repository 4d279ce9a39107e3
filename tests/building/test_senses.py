"""Links, clusters and English by word senses."""

import pytest
from support import (
    add_edits,
    contents,
    exported,
    one,
    sample_scores,
    table,
    write_csv,
    write_source,
)

import mvso_kg

SOURCE = {
    "english": ["happy_dog", "happy_cat", "old_house", "abandoned_house", "cozy_house", "old_cathedral", "old_church", "wet_wood", "dry_wood", "tiny_dog", "small_dog"],
    "spanish": ["perro_feliz", "casa_vieja", "casa_abandonada", "perro_pequeño"],
    "french": ["vieux_couvent", "vieille_église", "belle_mère"],
    "turkish": ["eski_camii"],
    "portuguese": ["cão_feliz", "casa_velha", "zorblax_quux", "cão_xyzzy"],
}  # fmt: skip


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    scores = {language: dict.fromkeys(keys, 0.5) for language, keys in SOURCE.items()}
    mvso_kg.build(write_source(folder / "source", scores), folder / "graph", encoder="fast")
    return mvso_kg.open(folder / "graph")


def members(graph, text):
    return set(graph.show(one(graph, text)["subcluster"])["key"])


def linked(graph, text):
    return {link["key"] for link in one(graph, text)["matches"]}


def test_a_subcluster_holds_one_meaning_and_is_called_by_it(small):
    assert members(small, "happy dog") == {"happy_dog", "perro_feliz", "cão_feliz"}
    assert members(small, "abandoned house") == {"abandoned_house", "casa_abandonada"}
    assert members(small, "old church") == {"old_church", "vieille_église"}
    assert members(small, "wet wood") == {"wet_wood"}
    shown = one(small, "happy dog")
    assert shown["subcluster"] == "s-happy_dog"
    assert shown["subcluster_label"] == "happy dog"
    assert shown["noun_cluster_label"] == "dogs"


def test_near_synonyms_share_a_subcluster_under_the_label_that_is_true_of_both(small):
    assert members(small, "tiny dog") == {"tiny_dog", "small_dog", "perro_pequeño"}
    labels = table(small, "labels").filter(cluster="s-small_dog")
    assert dict(labels["language", "label"].rows()) == {"en": "small dog", "es": "perro pequeño"}


def test_only_translations_are_linked(small):
    assert linked(small, "old house") == {"casa_vieja", "casa_velha"}
    assert linked(small, "old cathedral") == set()
    assert linked(small, "eski camii") == set()


def test_an_idiom_is_not_filed_under_its_words(small):
    assert one(small, "belle mère")["english"] == "mother-in-law"


def test_the_encoder_says_what_it_guessed_and_leaves_what_it_cannot(small):
    guessed = one(small, "cão feliz")
    assert guessed["english"] == "happy dog"
    assert guessed["english_origin"] == "encoder"
    membership = table(small, "memberships").filter(anp=guessed["id"]).row(0, named=True)
    assert membership["origin"] == "encoder"
    assert 0 < membership["confidence"] < 0.9

    unknown = one(small, "zorblax quux")
    assert unknown["english"] is None
    assert unknown["noun_cluster"] == "n-unsorted"
    assert members(small, "zorblax quux") == {"zorblax_quux"}
    assert one(small, "cão xyzzy")["subcluster_label"] == "dog: cão xyzzy"
    assert small.validate().passes("warning")


@pytest.mark.parametrize(
    "rows",
    [
        [["form", "sense"], ["zorblax", "dog.n"], ["quux", "happy.a"]],
        [["language", "lemma", "pos", "ili"], ["Portuguese", "Zorblax", "n", "i46360"], ["pt", "quux", "a", "{happy}"], ["pt", "ir", "v", "i1"]],
    ],
    ids=["like ours", "a wordnet"],
)  # fmt: skip
def test_a_users_lexicon_gives_words_their_senses(small, copy_of, tmp_path, rows):
    happy = table(small, "senses").filter(id="happy.a")["ili"].item()
    rows = [[cell.format(happy=happy) for cell in row] for row in rows]
    graph = copy_of(small)
    graph.add("lexicon", write_csv(tmp_path / "pt.csv", rows))
    assert "zorblax_quux" in members(graph, "happy dog") & linked(graph, "happy dog")
    assert one(graph, "zorblax quux")["english_origin"] == "lexicon"
    assert graph.validate().passes("warning")

    once = exported(graph)
    graph.add("lexicon", tmp_path / "pt.csv")
    assert exported(graph) == once


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["form", "sense"], ["cão", "dgo.n"]], "line 2: 'dgo.n' is not the id of a sense"),
        ([["form", "sense", "pos"], ["cão", "dog.n", "adjective"]], "line 2: dog.n is not a sense for"),
        ([["form", "sense", "ili"], ["cão", "", ""]], "line 2: .* neither a sense nor an ili"),
        ([["form", "ili"], ["cão", "02084071-n"]], "line 2: .* not an ILI id"),
    ],
)  # fmt: skip
def test_a_bad_lexicon_changes_nothing(small, copy_of, tmp_path, rows, cause):
    graph = copy_of(small)
    before = contents(graph.path)
    with pytest.raises(mvso_kg.MvsoError, match=cause):
        graph.add("lexicon", write_csv(tmp_path / "pt.csv", rows))
    assert contents(graph.path) == before


def test_an_edit_sets_a_sense_and_outlasts_a_refit(small, copy_of):
    graph = copy_of(small)
    add_edits(graph, ["sense", "pt", "cão_xyzzy", "small.a"])
    for _ in range(2):
        assert "cão_xyzzy" in members(graph, "small dog") & linked(graph, "small dog")
        graph.cluster()

    add_edits(graph, ["sense", "es", "casa_vieja", "old.a church.n"])
    assert one(graph, "casa vieja")["english"] == "old church"
    assert one(graph, "casa vieja")["english_origin"] == "curator"
    assert linked(graph, "casa vieja") == {"old_church", "vieille_église"}
    add_edits(graph, ["undo", "es", "casa_vieja", "sense"])
    assert "casa_vieja" in members(graph, "old house")


def test_a_users_translation_wins_and_comes_back_from_rdf(small, copy_of, tmp_path):
    graph = copy_of(small)
    rows = [["language", "key", "english"], ["tr", "eski_camii", "historic mosque"]]
    graph.add("translations", write_csv(tmp_path / "english.csv", rows))
    (tmp_path / "graph.ttl").write_bytes(exported(graph))
    mvso_kg.build(tmp_path / "graph.ttl", tmp_path / "restored")
    for one_graph in (graph, mvso_kg.open(tmp_path / "restored")):
        assert exported(one_graph) == (tmp_path / "graph.ttl").read_bytes()
        assert one(one_graph, "eski camii")["english"] == "historic mosque"
        assert one(one_graph, "eski camii")["english_origin"] == "user"
        assert table(one_graph, "translations").height == 1


def test_a_hierarchy_by_vectors_is_kept_until_cluster_is_asked_for(sample, copy_of, tmp_path):
    graph = copy_of(sample)
    graph.cluster(method="kmeans", clusters=20, hierarchy=True)
    add_edits(graph, ["definition", "en", one(graph, "happy dog")["subcluster"], "Dogs"])
    before = table(graph, "memberships")
    built = mvso_kg.build(write_source(tmp_path / "source", sample_scores()), graph.path)
    assert table(graph, "memberships").equals(before)
    assert any("`mvso-kg cluster` gives" in note for note in built.notes)

    graph.cluster()
    assert members(graph, "happy dog") == members(sample, "happy dog")
    gone = set(before["cluster"]) - set(table(graph, "clusters")["id"])
    assert gone
    assert gone <= set(table(graph, "successions")["id"])
    assert table(graph, "annotations")["subject"].item() in table(graph, "clusters")["id"]
