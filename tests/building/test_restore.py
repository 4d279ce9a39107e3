import pytest
import rdflib
from support import add_edits, exported

import mvso_kg
from mvso_kg.mapping.exports import SUFFIXES

FOREIGN = """
concept:en.happy_dog <https://example.org/seenBy> [ rdfs:label "A \\"reader\\""@en ; <urn:x:likes> [] ] ;
    skos:exactMatch <http://www.wikidata.org/entity/Q144> ; skos:example "untagged", 1.50 .
"""


def restored(tmp_path, content, name="edited.ttl"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    mvso_kg.build(tmp_path / name, tmp_path / f"from-{name}")
    return mvso_kg.open(tmp_path / f"from-{name}")


@pytest.mark.parametrize("format", ["turtle", "ntriples", "jsonld", "rdfxml"])
def test_a_round_trip_gives_the_same_bytes_and_keeps_foreign_triples(
    awkward, copy_of, tmp_path, format
):
    graph = copy_of(awkward)
    add_edits(
        graph,
        ["rename", "en", "single", "Two\nlines"],
        ["deprecate", "en", "big dog", ""],
        ["note", "en", "single", "<x>"],
    )
    graph = restored(tmp_path, exported(graph).decode() + FOREIGN)
    assert graph.sparql(
        'ASK { concept:en.happy_dog <https://example.org/seenBy>/rdfs:label "A \\"reader\\""@en }'
    ).item()
    first = exported(graph, format)
    again = restored(tmp_path, first, f"again{SUFFIXES[format]}")
    assert exported(again, format) == first
    assert b"1.50" in first


def test_a_file_saved_again_by_another_tool_adds_nothing(tiny, tmp_path):
    rewritten = tiny.to_rdflib().serialize(format="xml")
    assert exported(restored(tmp_path, rewritten, "saved.owl")) == exported(tiny)


def test_changes_in_a_text_editor_are_taken_up(tiny, tmp_path):
    text = exported(tiny).decode()
    for old, new in [
        (
            'skos:prefLabel "sad dog"@en ;\n    skos:notation',
            'skos:prefLabel "unhappy dog"@en ;\n    skos:notation',
        ),
        ("skos:broader concept:s4 ;", "skos:broader concept:s3 ;"),
        ('rdfs:label "negro gato"@es', 'rdfs:label "cats"@es'),
        ("marl:polarityValue -0.25e0", "marl:polarityValue 0.75"),
        (
            "skos:closeMatch concept:de.lustiger_hund",
            "skos:exactMatch concept:de.lustiger_hund",
        ),
    ]:
        assert old in text
        text = text.replace(old, new)
    graph = restored(tmp_path, text + "concept:es.negro_gato owl:deprecated true .")
    assert graph.validate().passes("info")
    assert graph.sparql("SELECT ?s { ?s mvso:action [] }").height == 7
    assert sorted(mvso_kg.diff(tiny.path, graph.path)["change", "label"].rows()) == [
        ("deprecated", "negro gato"),
        ("link changed", "lustiger hund"),
        ("merged", "new house"),
        ("moved", "new house"),
        ("moved", "nueva casa"),
        ("relabelled", "cats"),
        ("relabelled", "unhappy dog"),
        ("score changed", "lustiger hund"),
    ]


def test_an_anp_deleted_in_an_editor_is_deprecated(tiny, tmp_path):
    triples, gone = tiny.to_rdflib(), rdflib.URIRef(tiny.show("froher hund")["iri"].item())
    triples.remove((gone, None, None)).remove((None, None, gone))
    graph = restored(tmp_path, triples.serialize(format="nt"), "deleted.nt")
    assert graph.sparql("ASK { concept:de.froher_hund owl:deprecated true }").item()
    assert graph.validate().passes("info")


def test_an_anp_typed_in_is_placed(sample, tmp_path):
    typed = 'concept:en.joyful_dog a mvso:ANP ; skos:notation "joyful_dog" ; mvso:language "en" ; skos:prefLabel "joyful dog"@en .'
    graph = restored(tmp_path, exported(sample).decode() + typed)
    assert graph.show("joyful dog")["subcluster_label"].item() == "happy dog"
    assert graph.validate().passes("info")


def test_search_works_on_a_graph_that_came_without_vectors(sample, tmp_path):
    assert (
        restored(tmp_path, exported(sample)).search("cachorro feliz", languages="en")["key"][0]
        == "happy_dog"
    )


def test_the_core_module_leaves_a_graphs_other_modules_alone(tiny, copy_of, tmp_path):
    graph = copy_of(tiny)
    graph.export(tmp_path / "core.ttl", modules="core")
    mvso_kg.build(tmp_path / "core.ttl", graph.path)
    assert exported(graph) == exported(tiny)


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        ("concept:en.sad_dog skos:broader concept:s1 .", "more than one skos:broader"),
        ("<urn:mine> a mvso:ANP .", "needs an IRI"),
        ("concept:en.x a mvso:ANP .", "needs skos:notation"),
    ],
)
def test_what_has_no_one_reading_is_refused(tiny, tmp_path, addition, cause):
    with pytest.raises(mvso_kg.MvsoError, match=cause):
        restored(tmp_path, exported(tiny).decode() + addition)


def test_plain_skos_is_refused(tiny, tmp_path):
    with pytest.raises(mvso_kg.MvsoError, match="Plain SKOS"):
        restored(tmp_path, exported(tiny, "skos"))


def test_the_real_data_makes_the_round_trip(real, tmp_path):
    first = exported(real)
    assert exported(restored(tmp_path, first)) == first
