import pytest
import rdflib
from rdflib import DCTERMS, SKOS, VOID

import mvso_kg
from mvso_kg.base.errors import InputError
from mvso_kg.release.details import Details, creator_term

ORCID = "https://orcid.org/0000-0002-1694-233X"
TERMS = "https://example.org/terms"
EARLIER = {"title": "Ours", "creators": ["A lab"], "license": TERMS, "date": "2026-01-31"}


@pytest.mark.parametrize(
    "typed", [ORCID, "0000-0002-1694-233x", "http://orcid.org/0000-0002-1694-233X/", ORCID[8:]]
)
def test_an_orcid_is_one_iri_however_it_is_typed(typed):
    assert str(creator_term(typed)) == f"<{ORCID}>"


def test_a_broken_address_is_refused_and_a_name_with_a_colon_is_text():
    assert str(creator_term("Lab:One")) == '"Lab:One"'
    with pytest.raises(InputError, match="not a valid IRI"):
        Details("1", creators=("https://example.org/<a>",))


def test_what_is_given_wins_and_empty_text_drops_what_would_carry_over():
    assert Details("2", "New").following(EARLIER) == Details("2", "New", ("A lab",), TERMS)
    assert Details("2", "", ("",), "").following(EARLIER) == Details("2")


def test_the_credits_carry_over_from_the_previous_release(tiny, tmp_path, run):
    tiny.release(
        "1",
        tmp_path / "1",
        title="Ours",
        creators=["A lab", ORCID],
        license=TERMS,
        date="2026-01-31",
    )
    outcome = run("release", tiny, "2", "-o", tmp_path / "2", "--previous", tmp_path / "1")
    assert "states no licence" not in outcome.err
    assert outcome.err.count("do not resolve") == 1

    for name in ("metadata.ttl", "skos.ttl"):
        about = rdflib.Graph().parse(tmp_path / "2" / name)
        assert set(about.objects(None, DCTERMS.title)) == {rdflib.Literal("Ours")}
        assert set(about.objects(None, DCTERMS.license)) == {rdflib.URIRef(TERMS)}
        creators = set(about.objects(None, DCTERMS.creator))
        assert creators == {rdflib.Literal("A lab"), rdflib.URIRef(ORCID)}
        assert (None, DCTERMS.issued, None) not in about
    for name in ("NOTES.md", "mappings.sssom.tsv", "release.json"):
        assert "Ours" in (tmp_path / "2" / name).read_text("utf-8")


def test_a_vocabulary_is_named_without_its_hash(tiny_release):
    about = rdflib.Graph().parse(tiny_release / "metadata.ttl")
    named = set(map(str, about.objects(None, VOID.vocabulary)))
    assert str(SKOS).removesuffix("#") in named
    assert not any(iri.endswith("#") for iri in named)


def test_following_the_note_on_the_default_base_ends_it(tiny_release, tmp_path):
    mvso_kg.build(tiny_release, tmp_path / "graph", base_iri="https://example.org/ours/")
    outcome = mvso_kg.open(tmp_path / "graph").release("1", tmp_path / "1")
    assert not any("resolve" in note for note in outcome.notes)
