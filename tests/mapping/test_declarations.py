import pytest
import rdflib
from rdflib import OWL, RDF
from support import ROOT, exported, table

import mvso_kg
from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.namespaces import expand
from mvso_kg.mapping.terms import Iri

PREFIXES = "@prefix ex: <https://example.org/> .\n"


def kinds(rdf, name):
    iri = name.replace("ex:", "https://example.org/") if name[:3] == "ex:" else expand(name)
    return set(rdf.objects(rdflib.URIRef(iri), RDF.type))


def with_typed(graph, folder, turtle):
    """The graph that is built from an export, once someone has added this to it."""
    (folder / "typed.ttl").write_bytes(exported(graph) + (PREFIXES + turtle).encode())
    mvso_kg.build(folder / "typed.ttl", folder / "typed")
    return mvso_kg.open(folder / "typed")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("mvso:noun", OWL.ObjectProperty),
        ("mvso:CrowdOpinion", OWL.Class),
        ("marl:polarityValue", OWL.DatatypeProperty),
        ("skos:prefLabel", OWL.AnnotationProperty),
    ],
)
def test_an_export_declares_its_terms(tiny, name, kind):
    assert kinds(rdflib.Graph().parse(data=exported(tiny)), name) == {kind}


def test_the_vocabulary_agrees_with_the_mapping_on_each_property():
    vocabulary = rdflib.Graph().parse(ROOT / "ontology/mvso.ttl")
    for resource in (resource for entry in ENTRIES for resource in entry.resources):
        for name, value in resource.statements:
            if name.startswith("mvso:"):
                kind = OWL.ObjectProperty if isinstance(value, Iri) else OWL.DatatypeProperty
                assert kind in kinds(vocabulary, name), name


def test_only_the_declarations_that_someone_typed_are_kept(tiny, tmp_path):
    graph = with_typed(
        tiny,
        tmp_path,
        """ex:likes a owl:ObjectProperty . ex:Unused a owl:Class .
        ex:Pet a owl:Class ; rdfs:subClassOf schema:Thing . schema:Thing a owl:Class .
        ex:remark a owl:AnnotationProperty . skos:related a owl:ObjectProperty .
        concept:s1 ex:likes concept:s2 ; ex:remark "1"^^ex:unit ; skos:related concept:s3 .""",
    )
    declared = table(graph, "extras").filter(p=f"<{RDF.type}>")["s"].str.extract(r"(\w+)>")
    assert set(declared) == {"likes", "Unused", "Pet", "Thing"}
    rdf = rdflib.Graph().parse(data=exported(graph))
    assert kinds(rdf, "ex:likes") == kinds(rdf, "skos:related") == {OWL.ObjectProperty}
    assert kinds(rdf, "ex:remark") == {OWL.AnnotationProperty}
    assert kinds(rdf, "ex:unit") == {rdflib.RDFS.Datatype}


def test_a_header_that_someone_annotated_stands_in_for_ours(tiny, tmp_path):
    graph = with_typed(tiny, tmp_path, 'ex:mine a owl:Ontology ; dcterms:title "Mine" .')
    rdf = rdflib.Graph().parse(data=exported(graph))
    assert list(map(str, rdf.subjects(RDF.type, OWL.Ontology))) == ["https://example.org/mine"]
