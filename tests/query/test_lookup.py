import pytest
from support import write_csv

from mvso_kg.base.errors import InputError


@pytest.mark.parametrize(
    "text",
    ["glücklicher_hund", "Glucklicher Hund", "de:glücklicher_hund", "de.gl%C3%BCcklicher_hund"],
)
def test_show_finds_an_anp_however_it_is_typed(sample, text):
    assert sample.show(text)["key"].to_list() == ["glücklicher_hund"]


def test_show_prints_scores_place_and_matches(sample, run):
    page = run("show", sample, "happy dog").out
    for fact in ("Sentiment", "joy", "Subcluster    happy dog", "perro feliz"):
        assert fact in page


def test_show_lists_a_clusters_members(sample):
    dog = sample.show("happy dog").row(0, named=True)
    assert "perro_feliz" in sample.show(dog["subcluster"])["key"]
    assert "sad_dog" in sample.show(dog["noun_cluster"])["key"]


def test_show_suggests_a_spelling(sample):
    with pytest.raises(InputError, match="Did you mean 'happy dog'"):
        sample.show("hapy dog")


def test_search_works_from_a_language_that_the_graph_lacks(sample):
    assert sample.search("cachorro feliz", languages="en", limit=1)["key"].item() == "happy_dog"


def test_show_prints_english_senses_and_evidence(sample, run):
    page = run("show", sample, "perro feliz").out
    assert "English       happy dog  (from the lexicon)" in page
    assert "dog [dog.n]: " in page
    assert "Theme         animals" in page
    assert "Membership    from the lexicon, confidence" in page
    assert '"happy dog"  (score ' in page


def test_show_falls_back_on_english(sample):
    assert sample.show("happy dog")["language"].to_list() == ["en"]
    assert sample.show("happy dog", languages="es")["key"].to_list() == ["perro_feliz"]


def test_search_puts_the_label_first_and_then_those_with_that_english(sample):
    found = sample.search("Happy dog", limit=3)
    assert found["key"][0] == "happy_dog"
    assert found["english", "score"].rows() == [("happy dog", 1.0)] * 3


def test_a_supplied_translation_is_the_english_that_is_shown(sample, copy_of, tmp_path):
    rows = [("language", "key", "english"), ("es", "perro_feliz", "merry hound")]
    (graph := copy_of(sample)).add("translations", write_csv(tmp_path / "english.csv", rows))
    assert graph.show("perro feliz")["english", "english_origin"].row(0) == ("merry hound", "user")
    assert graph.search("merry hound", limit=1)["key"].item() == "perro_feliz"
