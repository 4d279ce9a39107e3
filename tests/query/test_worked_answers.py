"""Every named query on every engine, against answers worked out from tests/tiny.py."""

import statistics

import pytest
from pytest import approx

from mvso_kg.query.catalogue.header import query_names

# query, parameters, rows to look at, columns, expected
CASES = [
    ("concepts", {"languages": "de"}, {}, "key adjective noun sentiment top_emotion subcluster noun_cluster", [
        ("altes_haus", "altes", "haus", -0.1, None, "s3", "n2"),
        ("froher_hund", "froher", "hund", 0.5, "joy", "s1", "n1"),
        ("lustiger_hund", "lustiger", "hund", -0.25, "grief", "s1", "n1"),
    ]),
    ("matches", {"min_score": 0.6}, {}, "key match_key score", [
        ("altes_haus", "old_house", 0.95), ("froher_hund", "happy_dog", 0.9),
        ("lustiger_hund", "happy_dog", 0.7), ("vieja_casa", "old_house", 0.85),
    ]),
    ("shared-clusters", {}, {}, "subcluster languages concept_count", [
        ("s3", ["de", "en", "es"], 3), ("s1", ["de", "en"], 3), ("s4", ["en", "es"], 2),
    ]),
    ("shared-clusters", {"languages": "de,es"}, {}, "subcluster concepts", [
        ("s3", ["de:altes_haus", "en:old_house", "es:vieja_casa"]),
    ]),
    ("shared-clusters", {"languages": "es"}, {}, "subcluster", [("s3",), ("s4",), ("s5",)]),
    ("shared-clusters", {"level": "noun_cluster", "min_languages": 3}, {}, "noun_cluster concept_count", [
        ("n1", 6), ("n2", 5),
    ]),
    ("single-language-clusters", {}, {}, "subcluster language concepts", [
        ("s2", "en", ["sad_dog"]), ("s5", "es", ["negro_gato", "triste_gato"]),
    ]),
    ("alignment", {}, {"language": "de"}, "other_language shared share aligned_anps anp_share", [
        ("de", 2, 1, 3, 1), ("en", 2, 1, 3, 1), ("es", 1, 1 / 2, 1, 1 / 3),
    ]),
    ("alignment", {}, {"language": "en"}, "other_language share", [("de", 1 / 2), ("en", 1), ("es", 1 / 2)]),
    ("exact-alignment", {}, {"language": "de"}, "other_language shared share", [
        ("de", 3, 1), ("en", 2, 2 / 3), ("es", 0, 0),
    ]),
    ("counts", {}, {}, "language anps adjectives nouns", [("en", 4, 4, 2), ("es", 4, 4, 2), ("de", 3, 3, 2)]),
    ("counts", {"min_images": 10}, {}, "language anps nouns", [("en", 3, 2)]),
    ("vso-overlap", {}, {}, "vso_anps shared share_of_vso", [(3, 2, 2 / 3)]),
    ("vso-overlap", {"min_vso_images": 100}, {}, "vso_anps shared", [(2, 1)]),
    # English has a mean of 30 images, so the weights are 90, 10 and 10.
    ("sentiment-by-language", {}, {}, "language weighting median mean rank", [
        ("en", "images", 1.0, (90 - 10 + 2) / 110, 1),
        ("es", "unweighted", 0.3, 0.2, 2),
        ("de", "unweighted", -0.1, 0.05, 3),
    ]),
    ("sentiment-by-language", {"alpha": 0.2}, {"language": "en"}, "median anps", [(0.2, 3)]),
    ("sentiment-by-language", {"source": "crowd"}, {"language": "de"}, "median tied_with", [(3.55, ["en"])]),
    # Joy is 0.54 in a joyful ANP, and 0.69 / 23 = 0.03 in a grieving one.
    ("emotion-by-language", {}, {"emotion": "joy"}, "language score lift anps uniform_anps weighting", [
        ("de", 0.285, 0.285 * 24, 2, 1, "unweighted"),
        ("en", 54.3 / 110, 54.3 / 110 * 24, 2, 2, "images"),
        ("es", 0.285, 0.285 * 24, 4, 0, "unweighted"),
    ]),
    ("concepts-by-emotion", {"limit": 1}, {}, "key lift language_anps", [
        ("froher_hund", 0.54 / 0.285, 2), ("happy_dog", 0.54 / 0.285, 2), ("nueva_casa", 0.54 / 0.285, 4),
    ]),
    ("sign-shift", {"source": "lexicon"}, {"language": "de"}, "threshold matched shifted", [
        (0.0, 3, 2), (0.1, 3, 1), (0.2, 3, 1), (0.3, 3, 0),
    ]),
    ("sign-shift", {"matching": "translations"}, {"threshold": 0}, "analysis language share_of_matched share_of_all", [
        ("sentiment shift", "de", 1 / 2, 1 / 2),
        ("lexicon score shift", "de", 1 / 2, 1 / 3),
        ("lexicon score shift", "es", 0, 0),
    ]),
    ("sign-shift", {"source": "crowd"}, {"threshold": 0.1}, "shifted", [(0,)]),
    # Spanish has a median of 0.3, and `casa` lies 0.9 or 0.8 above it in the other cluster.
    ("score-gaps", {}, {}, "subcluster gap high_language low_language one_word_explains word", [
        ("s3", 1.2, "es", "de", True, "es:casa"),
        ("s4", 1.0, "es", "en", True, "es:casa"),
        ("s1", 0.875, "en", "de", False, None),
    ]),
    ("score-gaps", {"measure": "joy"}, {}, "subcluster high low low_members", [
        ("s1", 0.54 / 0.285, 1.0, ["froher_hund", "lustiger_hund"]),
    ]),
    ("adjectives-by-noun", {"noun": "Dog"}, {}, "language noun links adjectives", [
        ("de", "hund", 2, ["froher", "lustiger"]), ("en", "dog", 0, ["happy", "sad"]),
    ]),
    ("subtree", {"cluster": "house"}, {"language": "es"}, "subcluster key", [
        ("s4", "nueva_casa"), ("s3", "vieja_casa"),
    ]),
    ("co-occurrence", {}, {}, "key other_key images", [
        ("happy_dog", "old_house", 2), ("happy_dog", "sad_dog", 1), ("old_house", "sad_dog", 1),
    ]),
    # The cosines are 0.67 for de and en, 0.41 for en and es, and 0.18 for de and es.
    ("language-groups", {"min_anps": 1}, {"k": 2}, "languages anps", [(["de", "en"], 7), (["es"], 4)]),
    ("portrait-scores", {}, {}, "key images faces score face_size", [
        ("happy_dog", 2, 2, 1.0, 0.2), ("old_house", 2, 2, 1.0, 0.2), ("sad_dog", 2, 1, 0.5, 0.5),
    ]),
    ("portrait-scores", {"basis": "detections"}, {}, "key score face_size", [
        ("happy_dog", 1.0, 0.2), ("vieja_casa", 0.0, None),
    ]),
    # Scores of 1, 1 and 0.5 beside ratings of 5, 2.5 and 2.
    ("portraits-by-language", {"min_anps": 1, "source": "crowd"}, {}, "face_anps correlation face_sentiment percent faces_per_image", [
        (2, (7 / 12) / (1 / 6 * 31 / 6) ** 0.5, 3.75, 100 * (3.75 / (9.5 / 3) - 1), 1.0),
    ]),
    ("portrait-clusters", {"min_anps": 1}, {}, "languages clusters share sentiment", [(1, 2, 1.0, 0.55)]),
    ("portrait-groups", {"min_anps": 1, "min_score": -1, "basis": "detections"}, {}, "languages", [(["en"],), (["es"],)]),
    ("cluster-pictures", {"cluster": "n1"}, {}, "subcluster images sentiment faces_per_image", [
        ("s1", 2, 0.3, 1.0), ("s2", 2, -0.15, 0.5),
    ]),
    ("cluster-pictures", {"basis": "detections"}, {"language": "es"}, "subcluster images sentiment", [("s3", 1, 0.1)]),
    ("cluster-companions", {"cluster": "s3"}, {}, "language seen images", [("en", "happy_dog", 2)]),
    ("crowd-votes", {}, {}, "language anps judgements accepted agreement", [("de", 1, 4, 0, 0.75), ("en", 2, 7, 0.5, 0.75)]),
    ("crowd-rejected", {}, {}, "key yes", [("altes_haus", 0.25), ("sad_dog", 0.5)]),
    ("crowd-ratings", {}, {}, "anps judgements rating agreement correlation", [
        (3, 16, 9.5 / 3, 0.7, statistics.correlation([5, 2, 2.5], [1, -1, 0.1])),
    ]),
    ("subtree", {"cluster": "s2"}, {}, "noun_cluster key", [("n1", "sad_dog")]),
]  # fmt: skip


@pytest.fixture(scope="module", params=["cypher", "sparql", "neo4j", "endpoint"])
def engine(request, tiny):
    if request.param == "neo4j":
        tiny.load(url := request.getfixturevalue("neo4j_url"))
        return url
    if request.param == "endpoint":
        tiny.load((url := request.getfixturevalue("store_url")) + "/store")
        return url + "/query"
    return request.param


@pytest.mark.parametrize(("name", "parameters", "where", "columns", "expected"), CASES)
def test_answer(tiny, engine, name, parameters, where, columns, expected):
    rows = tiny.query(name, parameters, engine=engine).filter(True, **where).select(columns.split())
    near = [
        tuple(approx(x, abs=1e-9) if isinstance(x, float) else x for x in row) for row in expected
    ]
    assert rows.rows() == near


def test_every_query_has_a_case():
    assert {case[0] for case in CASES} == set(query_names())
