import pytest
import rdflib
from rdflib import SKOS
from sssom.parsers import parse_sssom_table
from support import add_edits, add_rows, exported, table

import mvso_kg

DOG = "http://www.wikidata.org/entity/Q144"
ODD = "https://example.org/a_(b)?id=7&x=é"
REJECTED = rdflib.URIRef("https://w3id.org/mvso-kg/ontology#rejectedMatch")
LINKS = [
    ["vouch", "", "s-happy_dog", "wd:Q144", "Ann", "A dog"],
    ["link", "en", "happy_dog", ODD, "", ""],
    ["reject", "en", "sad_dog", "https://www.wikidata.org/wiki/Q144", "", ""],
    ["reject", "fr", "chien_heureux", "en:happy_dog", "Bob", "=Too loose"],
    ["vouch", "es", "perro_feliz", "en:happy_dog", "Bob", ""],
]


@pytest.fixture
def linked(sample, copy_of):
    graph = copy_of(sample)
    add_rows(graph, "edits", ["action", "language", "key", "value", "author", "reason"], *LINKS)
    return graph


def add_sssom(graph, *rows):
    header = ["#curie_map:", "#  W: http://www.wikidata.org/entity/", "#license: https://x.org/"]
    columns = "subject_id predicate_id object_id predicate_modifier author_id comment"
    path = graph.path.parent / "given.sssom.tsv"
    path.write_text("\n".join([*header, *(row.replace(" ", "\t") for row in (columns, *rows))]))
    return graph.add("mappings", path)


def test_every_export_has_outside_and_rejected_links(linked, tmp_path):
    concept = rdflib.Namespace(f"{linked.base_iri}concept/")
    rdf = rdflib.Graph().parse(data=exported(linked))
    assert (concept["s-happy_dog"], SKOS.exactMatch, rdflib.URIRef(DOG)) in rdf
    assert (concept["en.happy_dog"], SKOS.closeMatch, rdflib.URIRef(ODD)) in rdf
    assert set(rdf.subject_objects(REJECTED)) == {
        (concept["en.sad_dog"], rdflib.URIRef(DOG)),
        (concept["en.happy_dog"], concept["fr.chien_heureux"]),
    }
    assert linked.cypher(
        "MATCH (a:Subcluster)-[m:MATCHES_OUTSIDE]->(b) RETURN a.id, m.exact, b.iri"
    ).rows() == [("s-happy_dog", True, DOG)]
    assert linked.cypher("MATCH ()-[:REJECTED_MATCH]->(b) RETURN b.key").item() == "chien_heureux"
    assert linked.validate().passes("warning")

    linked.export(tmp_path / "links.sssom.tsv")
    mappings = parse_sssom_table(tmp_path / "links.sssom.tsv")
    rows = mappings.df.set_index(["subject_id", "object_id"])
    assert rows.loc[("concept:s-happy_dog", "wd:Q144"), "author_label"] == "Ann"
    assert set(rows[rows["predicate_modifier"] == "Not"].index) == {
        ("concept:en.sad_dog", "wd:Q144"),
        ("concept:en.happy_dog", "concept:fr.chien_heureux"),
    }
    assert ODD in map(mappings.converter.expand, mappings.df["object_id"])


def test_they_survive_rdf_a_merge_and_printing_and_can_be_undone(sample, linked, copy_of, tmp_path):
    linked.export(tmp_path / "a.ttl")
    merged, printed = copy_of(sample, "merged"), copy_of(sample, "printed")
    for folder in (tmp_path / "new", merged.path):
        mvso_kg.build(tmp_path / "a.ttl", folder)
    add_rows(printed, "edits", linked.edits().columns, *linked.edits().rows())
    for graph in (mvso_kg.open(tmp_path / "new"), merged, printed):
        assert exported(graph) == exported(linked)
        assert table(graph, "extras").is_empty()
    add_edits(linked, *(["undo", language, key, action] for action, language, key, *_ in LINKS))
    assert exported(linked) == exported(sample)


def test_one_that_is_typed_or_deleted_in_rdf_changes_the_edits(linked, tmp_path):
    text = exported(linked, "ntriples").decode().replace(f"<{ODD}>", "<urn:isbn:1>")
    (tmp_path / "a.nt").write_text(text, "utf-8")
    mvso_kg.build(tmp_path / "a.nt", tmp_path / "new")
    edits = mvso_kg.open(tmp_path / "new").edits()
    assert edits.filter(action="link")["value"].to_list() == ["urn:isbn:1"]


def test_our_own_sssom_changes_nothing_and_carries_decisions(sample, linked, copy_of, tmp_path):
    linked.export(path := tmp_path / "links.sssom.tsv")
    before = (linked.path / "manifest.json").read_text()
    assert linked.add("mappings", path).counts["rows"] == 0
    assert (linked.path / "manifest.json").read_text() == before
    other = copy_of(sample, "other")
    assert other.add("mappings", path).counts["rows"] == len(LINKS)
    assert exported(other, "sssom") == exported(linked, "sssom")


def test_sssom_from_elsewhere_becomes_edits(sample, copy_of):
    graph = copy_of(sample)
    outcome = add_sssom(
        graph,
        "W:Q144 skos:exactMatch concept:en.happy_dog  orcid:1 Checked",
        "concept:en.sad_dog skos:closeMatch W:Q146 Not",
        "concept:en.sad_dog skos:broadMatch W:Q144",
    )
    assert graph.edits().rows() == [
        ("vouch", "en", "happy_dog", DOG, "orcid:1", "Checked"),
        ("reject", "en", "sad_dog", "http://www.wikidata.org/entity/Q146", None, None),
    ]
    assert "skos:broadMatch" in outcome.notes[0]
    for row, problem in [
        ("concept:en.sad_dog skos:closeMatch X:1", "line 5.*lacks the prefix"),
        ("W:Q1 skos:closeMatch W:Q2", "neither end"),
        ("concept:en.sad_dog skos:closeMatch W:Q1 Maybe", "neither Not"),
    ]:
        with pytest.raises(mvso_kg.MvsoError, match=problem):
            add_sssom(graph, row)


@pytest.mark.parametrize(
    ("value", "problem"),
    [("https://a:b@example.org/", "password"), ("wd:Q 1", "not a valid IRI"), ("zz:1", "names no")],
)
def test_a_bad_iri_is_refused(sample, copy_of, value, problem):
    with pytest.raises(mvso_kg.MvsoError, match=problem):
        add_edits(copy_of(sample), ["link", "en", "happy_dog", value])
