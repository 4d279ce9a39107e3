import time

import httpx
import polars as pl
import pytest
import rdflib
from polars.testing import assert_frame_equal
from rdflib.compare import isomorphic
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from servers_for_tests import explorer
from SPARQLWrapper import JSON, POST, TURTLE, XML, SPARQLWrapper
from support import AWKWARD_KEYS, add_edits, contents

import mvso_kg
from mvso_kg.base.identifiers import anp_id
from mvso_kg.query.catalogue.header import named_query, query_names

COUNT = "SELECT (COUNT(*) AS ?n) { ?anp a mvso:ANP }"


def test_search_finds_labels_in_any_script_and_meanings(site, sample):
    def labels(**asked):
        return [found["label"] for found in site.get("/api/search", params=asked).json()]

    assert labels(q="HAPPY DOG")[0] == "happy dog"
    assert "happy dog" in labels(q="appy do")
    for code in ("ar", "zh", "ru", "tr"):
        label = sample.query("concepts", languages=code)["label"][0]
        assert label in labels(q=label[:-1], language=code)
    assert labels(q="cheerful puppy") == []
    assert "happy dog" in labels(q="cheerful puppy", by="meaning", language="en")[:3]


def test_search_finds_foreign_anps_by_their_english(site):
    found = site.get("/api/search", params={"q": "happy dog", "language": "es"}).json()
    assert (found[0]["label"], found[0]["english"]) == ("perro feliz", "happy dog")


@pytest.mark.parametrize(
    "path",
    [
        "/concept/es.perro_feliz",
        "/concept/en.happy_dog",
        "/concept/s-happy_dog",
        "/concept/n-dogs",
        "/search?q=perro",
    ],
)
def test_a_page_has_english_beside_a_foreign_anp(site, path):
    assert "“happy dog”" in site.get(path).text


def test_senses_and_themes_are_served(site):
    dog = site.get("/api/concepts/es.perro_feliz").json()
    assert [sense["id"] for sense in dog["senses"]] == ["happy.a", "dog.n"]
    assert dog["membership_origin"] == "lexicon"
    assert 'class="english"' in site.get("/compare?first=de&second=es").text
    themes = {theme["id"]: theme["noun_clusters"] for theme in site.get("/api/themes").json()}
    assert dog["noun_cluster"] in [cluster["id"] for cluster in themes[dog["theme"]]]
    assert 'id="theme-animals"' in site.get("/").text


@pytest.mark.parametrize("name", query_names())
def test_a_named_query_answers_as_the_library_does(site, pictured, name):
    reply = site.get(f"/api/queries/{name}")
    if reply.is_success:
        expected = pictured.query(name)
        assert_frame_equal(pl.DataFrame(reply.json(), expected.schema), expected)
    else:
        with pytest.raises(Exception, match=reply.json()["error"][:20]):
            pictured.query(name)


def test_a_concept_comes_in_the_syntax_that_is_asked_for(site, pictured):
    def graph(kind):
        reply = site.get("/concept/en.happy_dog", headers={"Accept": f"text/html;q=0.2, {kind}"})
        assert reply.headers["content-type"].startswith(kind)
        return rdflib.Graph().parse(data=reply.text, format=kind)

    turtle, whole = graph("text/turtle"), pictured.to_rdflib()
    dog = rdflib.URIRef(f"{pictured.base_iri}concept/en.happy_dog")
    assert set(turtle.predicate_objects(dog)) == set(whole.predicate_objects(dog))
    assert len(turtle) > 24 * 4
    assert set(turtle) <= set(whole)
    assert isomorphic(turtle, graph("application/ld+json"))
    assert site.get("/concept/en.happy_dog", headers={"Accept": "image/png"}).status_code == 406
    assert site.get("/api/concepts/en.no_dog").status_code == 404


def test_rdflib_and_sparqlwrapper_work(site, pictured):
    anps = pictured.query("concepts").height
    for method in ("GET", "POST", "POST_FORM"):
        remote = rdflib.Graph(SPARQLStore(f"{site.url}/sparql", method=method), pictured.base_iri)
        assert [int(row.n) for row in remote.query(COUNT)] == [anps]
    dog = rdflib.URIRef(f"{pictured.base_iri}concept/en.happy_dog")
    assert remote.value(dog, rdflib.SKOS.prefLabel) == rdflib.Literal("happy dog", lang="en")
    assert (dog, rdflib.RDF.type, rdflib.SKOS.Concept) in remote

    wrapper = SPARQLWrapper(f"{site.url}/sparql", returnFormat=JSON)
    wrapper.setQuery(COUNT)
    assert wrapper.queryAndConvert()["results"]["bindings"][0]["n"]["value"] == str(anps)
    wrapper.setMethod(POST)
    wrapper.setQuery("ASK { ?s ?p 'happy_dog' }")
    assert wrapper.queryAndConvert()["boolean"] is True
    wrapper.setQuery("DESCRIBE concept:en.happy_dog")
    wrapper.setReturnFormat(TURTLE)
    assert b'"happy dog"@en' in wrapper.queryAndConvert()
    wrapper.setReturnFormat(XML)
    assert (dog, rdflib.RDF.type, rdflib.SKOS.Concept) in wrapper.queryAndConvert()


def test_the_protocol_says_what_is_wrong(site):
    assert site.get("/sparql").status_code == 400
    assert "not a valid SPARQL" in site.get("/sparql", params={"query": "SELECT {"}).text
    assert (
        site.post("/sparql", content=COUNT, headers={"Content-Type": "text/plain"}).status_code
        == 415
    )
    assert site.get(
        "/sparql",
        params={"query": COUNT, "default-graph-uri": "urn:other"},
        headers={"Accept": "text/csv"},
    ).text.split() == ["n", "0"]


def test_every_named_sparql_text_runs_as_an_example(site):
    for name in query_names():
        reply = site.post("/sparql", data={"query": named_query(name).text("sparql")})
        assert reply.is_success or "limit of 2,000 rows" in reply.text, (name, reply.text)


def test_openapi_lists_the_api(site):
    assert {"/sparql", "/api/search", "/api/describe"} <= site.get("/openapi.json").json()[
        "paths"
    ].keys()


def test_awkward_keys_have_pages_and_stay_text(awkward):
    with explorer(awkward) as url:
        for key in AWKWARD_KEYS:
            page = httpx.get(f"{url}/concept/{anp_id('en', key)}")
            assert page.is_success
            assert "<b> bold" not in page.text
            assert httpx.get(f"{url}/api/concepts/{anp_id('en', key)}").json()["key"] == key
        assert "&lt;b&gt; bold" in httpx.get(f"{url}/search", params={"q": "<b>"}).text
        assert "'=1+1_sum" in httpx.get(f"{url}/api/queries/concepts?format=csv", timeout=60).text


def test_it_follows_a_write_to_the_graph(sample, copy_of):
    with explorer(graph := copy_of(sample)) as url:
        add_edits(graph, ["deprecate", "en", "happy dog", ""])
        for _ in range(100):
            if "This concept is deprecated" in httpx.get(f"{url}/concept/en.happy_dog").text:
                return
            time.sleep(0.1)
    pytest.fail("the page stayed as it was")


def test_a_release_is_served_and_left_unchanged(tiny_release):
    before = contents(tiny_release)
    with explorer(mvso_kg.open(tiny_release)) as url:
        assert httpx.get(f"{url}/api/sparql", params={"query": COUNT}, timeout=60).json() == [
            {"n": 10}
        ]
        assert "People rated it 5.0" in httpx.get(f"{url}/concept/en.happy_dog").text
        assert httpx.get(f"{url}/compare?source=crowd").is_success
    assert contents(tiny_release) == before
