"""Nouns, matches and the hierarchy together, on the real `fast` model."""

import polars as pl
import pytest

from mvso_kg.base.errors import InputError
from mvso_kg.methods.embedding_links import MatchSettings, match
from mvso_kg.methods.nouns import find_nouns
from mvso_kg.methods.space import concept_space, texts_to_encode
from mvso_kg.methods.ward_hierarchy import HierarchySettings, hierarchy
from mvso_kg.models.text.encoder import Encoder
from mvso_kg.models.text.vectors import embed

MEANINGS = [
    ["en/happy_dog", "es/perro_feliz", "fr/chien_heureux", "de/glücklicher_hund"],
    ["en/sad_dog", "es/perro_triste", "fr/chien_triste", "de/trauriger_hund"],
    ["en/old_house", "es/casa_antigua", "fr/vieille_maison", "de/altes_haus"],
    ["en/hot_coffee", "es/café_caliente", "fr/café_chaud", "de/heißer_kaffee"],
    ["es/flamenco_apasionado"],
]
IDS = [anp for meaning in MEANINGS for anp in meaning]


@pytest.fixture(scope="module")
def analyse():
    encoder = Encoder("fast")
    known, _ = embed(texts_to_encode(frame(IDS)), encoder)

    def nouns_and_space(ids):
        anps = frame(ids)
        vectors, _ = embed(texts_to_encode(anps), encoder, known)
        nouns = find_nouns(anps, vectors)
        return nouns, concept_space(anps.hstack(nouns.drop("id")), vectors)

    return nouns_and_space


def frame(ids):
    rows = [(anp, *anp.split("/", 1)) for anp in sorted(ids)]
    return pl.DataFrame(rows, ["id", "language", "key"], orient="row")


def test_nouns_are_found_in_either_order_without_english(analyse):
    nouns, _ = analyse(["fr/vieille_maison", "fr/chien_triste", "pt/praia_bonita", "fr/chat"])
    assert nouns.drop("id").rows() == [
        (None, "chat"),
        ("triste", "chien"),
        ("vieille", "maison"),
        ("bonita", "praia"),
    ]


def test_links_are_exactly_the_translations(analyse):
    links = match(analyse(IDS)[1])
    expected = {(a, b) for meaning in MEANINGS for a in meaning for b in meaning if a < b}
    assert sorted(links.select("anp", "match").rows()) == sorted(expected)
    assert links["score"].is_between(0, 1).all()


def test_opposites_share_a_noun_cluster_but_not_a_subcluster(analyse):
    tree = hierarchy(analyse(IDS)[1])
    members = tree.group_by("subcluster").agg("anp")["anp"].to_list()
    assert sorted(map(sorted, members)) == sorted(map(sorted, MEANINGS))
    parent = dict(tree.select("anp", "noun_cluster").rows())
    assert parent["en/happy_dog"] == parent["en/sad_dog"] != parent["en/old_house"]


@pytest.mark.parametrize(
    ("asked", "made"), [((9, 3), (9, 3)), ((1, 1), (1, 1)), ((99, 99), (17, 17))]
)
def test_settings_choose_the_counts(analyse, asked, made):
    tree = hierarchy(analyse(IDS)[1], HierarchySettings(*asked))
    assert (tree["subcluster"].n_unique(), tree["noun_cluster"].n_unique()) == made


@pytest.mark.parametrize(
    "ids",
    [
        ["en/happy_dog"],
        ["en/dog", "xx/dog"],
        ["en/happy_dog", "en/Happy_dog", "en/happy_happy"],
        ["en/___", "en/?!", 'de/"a" <b>/c', "en/big_old_red_barn", "zh/小_狗"],
    ],
)
def test_odd_sources_give_a_true_hierarchy(analyse, ids):
    _, space = analyse(ids)
    tree, links = hierarchy(space), match(space)
    assert tree["anp"].to_list() == sorted(ids)
    assert tree.n_unique(["subcluster", "noun_cluster"]) == tree["subcluster"].n_unique()
    assert links.schema == {"anp": pl.String, "match": pl.String, "score": pl.Float64}


def test_senseless_settings_are_refused():
    with pytest.raises(InputError, match="at least 1"):
        HierarchySettings(subclusters=0)
    with pytest.raises(InputError, match="between 0 and 1"):
        MatchSettings(threshold=float("nan"))
