import pytest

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
