import polars as pl

from mvso_kg.methods.labels import noun_cluster_labels, subcluster_labels
from mvso_kg.methods.variants import spelling_variants


def members(*labels):
    return pl.DataFrame(
        {
            "anp": label,
            "language": label[:2],
            "label": label[3:],
            "adjective": label.split()[1],
            "noun": label.split()[2],
            "subcluster": "s",
            "noun_cluster": "n",
        }
        for label in labels
    )


def test_a_subcluster_is_named_after_its_best_linked_member_in_each_language():
    cluster = members("en glad pup", "en happy dog", "de froher hund")
    links = pl.DataFrame({"anp": ["de froher hund"], "other": ["en happy dog"], "score": [0.9]})
    assert sorted(subcluster_labels(cluster, links).rows()) == [
        ("s", "de", "froher hund"),
        ("s", "en", "happy dog"),
    ]


def test_a_noun_cluster_is_named_after_its_commonest_nouns_without_their_plurals():
    cluster = members("en a dog", "en b dog", "en c dog", "en a dogs", "en b dogs", "en a wolf")
    assert noun_cluster_labels(cluster).rows() == [("n", "en", "dog, wolf")]


def test_variants_differ_in_case_accents_or_form_within_one_language():
    keys = ["Özel_konser", "özel_konser", "o\u0308zel_konser", "özel_konserler", "özel_konser"]
    anps = pl.DataFrame({"id": list("abcde"), "key": keys, "language": ["tr"] * 4 + ["de"]})
    assert sorted(spelling_variants(anps).rows()) == [("a", "b"), ("a", "c"), ("b", "c")]
