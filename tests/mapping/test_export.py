import csv
import io

import polars as pl
import pyoxigraph
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib import OWL, SKOS
from support import AWKWARD_KEYS, ROOT

from mvso_kg.base.errors import InputError
from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.languages import language_code
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.mapping.exports import SUFFIXES
from mvso_kg.mapping.namespaces import VOCABULARIES, prefixes
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf import writer
from mvso_kg.mapping.rdf.declarations import without_declarations
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import projected_triples
from mvso_kg.mapping.rdf.syntaxes import NTriples, joined
from mvso_kg.mapping.terms import Text, Value
from mvso_kg.store.snapshot import Snapshot

MARL, ONYX, MVSO = (rdflib.Namespace(VOCABULARIES[name]) for name in ("marl", "onyx", "mvso"))
SYNTAXES = {"turtle": "turtle", "ntriples": "nt", "jsonld": "json-ld", "rdfxml": "xml"}


def exported(graph, format="turtle", **choices):
    file = io.BytesIO()
    graph.export(file, format, **choices)
    return file.getvalue()


@pytest.mark.parametrize("format", SYNTAXES)
def test_every_syntax_holds_the_same_triples_for_two_parsers(awkward, tmp_path, format):
    awkward.export(path := tmp_path / f"graph{SUFFIXES[format]}")
    expected = projected_triples(Projection(Snapshot.open(awkward.path)))
    triples = read_triples([path])
    assert sorted(without_declarations(triples).rows()) == sorted(expected.rows())
    parsed = rdflib.Graph().parse(path, format=SYNTAXES[format])
    assert len(parsed) == triples.height
    assert set(AWKWARD_KEYS) <= set(map(str, parsed.objects(None, SKOS.notation)))


@pytest.mark.parametrize("format", SYNTAXES)
def test_the_bytes_do_not_depend_on_the_slicing(sample, monkeypatch, format):
    whole = exported(sample, format)
    monkeypatch.setattr(writer, "SLICE_ROWS", 333)
    assert exported(sample, format) == whole


def test_turtle_is_grouped_and_prefixed(sample):
    block = 'concept:en.happy_dog a skos:Concept, mvso:ANP ;\n    skos:prefLabel "happy dog"@en ;\n'
    text = exported(sample).decode()
    assert block in text
    assert text.count("\nconcept:en.happy_dog ") == 1


def test_the_modules_add_up_to_the_whole(sample):
    def lines(**choices):
        written = exported(sample, "ntriples", **choices).decode().splitlines()
        return [line for line in written if f"#type> <{OWL}" not in line]

    modules = Projection(Snapshot.open(sample.path)).modules
    assert sorted(line for module in modules for line in lines(modules=module)) == sorted(lines())


def test_a_language_filter_leaves_a_valid_graph_in_those_languages(sample, tmp_path, run):
    assert run("export", sample, "-l", "German,nl", "-o", tmp_path / "two.ttl").code == 0
    parsed = rdflib.Graph().parse(tmp_path / "two.ttl")
    assert set(map(str, parsed.objects(None, MVSO.language))) == {"de", "nl"}
    assert run("validate", tmp_path / "two.ttl", "--format", "json").rows == []


def test_plain_skos_uses_no_vocabulary_of_ours(sample):
    parsed = rdflib.Graph().parse(data=exported(sample, "skos"))
    assert (None, SKOS.closeMatch, None) in parsed
    assert not any(str(term).startswith((MVSO, MARL, ONYX)) for triple in parsed for term in triple)


def test_every_term_of_ours_is_documented_and_every_class_has_a_shape(sample):
    data = sample.to_rdflib()
    ontology = rdflib.Graph().parse(ROOT / "ontology/mvso.ttl")
    ours = {term for triple in data for term in triple if str(term).startswith(MVSO)}
    assert ours <= set(ontology.subjects(rdflib.RDFS.comment))
    shapes = rdflib.Graph()
    for path in (ROOT / "shapes").glob("*.ttl"):
        shapes.parse(path)
    targets = set(shapes.objects(None, rdflib.SH.targetClass))
    assert all(targets & set(data.objects(node, rdflib.RDF.type)) for node in set(data.subjects()))


def test_the_wheel_in_the_ontology_is_the_wheel_in_the_code(sample):
    wheel = rdflib.Graph().parse(ROOT / "ontology/plutchik.ttl")
    written = {(str(iri), int(ring)) for iri, ring in wheel.subject_objects(MVSO.intensity)}
    assert written == set(sample.cypher("MATCH (e:Emotion) RETURN e.iri, e.intensity").rows())


def test_networkx_has_the_hierarchy(sample):
    network = sample.to_networkx(modules="core")
    [subcluster] = (
        end
        for _, end, key in network.out_edges("en.happy_dog", keys=True)
        if key == "IN_SUBCLUSTER"
    )
    assert network.nodes[subcluster]["label"] == "happy dog"


def test_an_export_cannot_overwrite_the_graph(sample):
    with pytest.raises(InputError, match="part of the graph"):
        sample.export(sample.path / "manifest.json", "jsonld")


@given(st.text(), st.floats(allow_nan=False, allow_infinity=False), st.text(min_size=1))
def test_any_text_number_and_key_reads_back(text, number, key):
    syntax = NTriples(prefixes("https://example.org/"))
    row = pl.DataFrame({"text": [text], "number": [number]})
    terms = (
        row.select(joined(syntax.term(term))).item() for term in (Text("text"), Value("number"))
    )
    turtle = f"@prefix c: <urn:c:> . c:{anp_id('en', key)} c:p {', '.join(terms)} ."
    first, second = (
        quad.object.value for quad in pyoxigraph.parse(turtle, pyoxigraph.RdfFormat.TURTLE)
    )
    assert (first, float(second)) == (text, number)


def test_real_scores_read_back_through_rdflib(real, data):
    """In the eight smaller languages, as rdflib is slow. The round trip has all, by Oxigraph."""
    languages = ["ar", "de", "fa", "nl", "pl", "ru", "tr", "zh"]

    class Scores(rdflib.Graph):
        """Keeps only what is compared, since indexing two million triples takes minutes."""

        def add(self, triple):
            subject, predicate, value = triple
            if predicate in (MARL.polarityValue, ONYX.hasEmotionIntensity):
                found[str(subject).removeprefix(real.base_iri)] = value.toPython()

    found, expected = {}, {}
    Scores().parse(data=exported(real, languages=languages), format="turtle")
    for path in (data / "mvso").glob("*/*.csv"):
        language = language_code(path.stem.rpartition("_")[2])
        lines = path.read_text("utf-8").splitlines() if language in languages else []
        for key, *scores in csv.reader(lines):
            anp = anp_id(language, key)
            if len(scores) == 1:
                expected[f"opinion/{anp}.lexicon"] = float(scores[0])
            elif key != "ANP":
                names = (f"emotion/{anp}.{emotion}" for emotion in EMOTIONS)
                expected.update(zip(names, map(float, scores), strict=True))
    assert len(expected) == 2130 * 25
    assert found == expected
