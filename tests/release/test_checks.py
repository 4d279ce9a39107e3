import io
import random
import shutil

import pyoxigraph
import pytest
import rdflib
from damages import DAMAGES, FILE_DAMAGES, MEANING_DAMAGES
from skos_faults import SKOS_FAULTS
from support import ROOT, write_source

import mvso_kg
from mvso_kg.mapping.namespaces import prefixes
from mvso_kg.release.validation.checks import all_checks
from mvso_kg.store.integrity import write_checksums
from mvso_kg.store.release import module_files

TURTLE = pyoxigraph.RdfFormat.TURTLE


def damage(release, code, base_iri):
    """Apply one damage to the RDF, and renew the checksums so that they do not give it away."""
    store, names = pyoxigraph.Store(), prefixes(base_iri)
    for path in module_files(release):
        store.load(path=path, format=TURTLE)
        path.write_text("")
    pattern, update = (DAMAGES | MEANING_DAMAGES)[code]
    victims = sorted(
        str(row[0]) for row in store.query(f"SELECT ?x {{ {pattern} }}", prefixes=names)
    )
    store.update(update.replace("?x", random.Random(code).choice(victims)), prefixes=names)
    store.dump(release / "core.ttl", TURTLE, from_graph=pyoxigraph.DefaultGraph())
    write_checksums(release)


@pytest.fixture(scope="module")
def release_with_senses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("senses")
    scores = {
        "english": {"happy_dog": 1.0, "sad_dog": -1.0, "ancient_house": 0.1},
        "spanish": {"perro_feliz": 1.2, "casa_vieja": 0.2},
    }
    mvso_kg.build(write_source(folder / "source", scores), folder / "graph", encoder="fast")
    mvso_kg.open(folder / "graph").release("1.0", folder / "1.0")
    return folder / "1.0"


def test_the_releases_are_spotless_to_begin_with(tiny_release, release_with_senses):
    assert mvso_kg.validate(tiny_release).findings.is_empty()
    assert mvso_kg.validate(release_with_senses).findings.is_empty()


@pytest.mark.parametrize("modules", ["core", "lexicon", "core,lexicon", "core,mappings"])
@pytest.mark.parametrize("languages", [(), "zh"])
def test_a_part_of_a_graph_with_senses_passes(sample, tmp_path, modules, languages):
    sample.export(tmp_path / "part.ttl", modules=modules, languages=languages)
    assert mvso_kg.validate(tmp_path / "part.ttl").findings.filter(severity="error").is_empty()


@pytest.mark.parametrize("code", [*DAMAGES, *MEANING_DAMAGES, *FILE_DAMAGES])
@pytest.mark.slow
def test_each_damage_is_caught_alike_by_both_engines(tiny, request, tmp_path, code):
    sound = "release_with_senses" if code in MEANING_DAMAGES else "tiny_release"
    release = shutil.copytree(request.getfixturevalue(sound), tmp_path / "release")
    if code in FILE_DAMAGES:
        FILE_DAMAGES[code](release)
    else:
        damage(release, code, tiny.base_iri)
    fast, reference = (
        mvso_kg.validate(release, engine=name).findings for name in ("shacl", "pyshacl")
    )
    assert code in fast["code"]
    assert fast.rows() == reference.rows()


def test_every_check_has_a_damage():
    assert set(all_checks()["code"]) == {
        *DAMAGES,
        *MEANING_DAMAGES,
        *FILE_DAMAGES,
        *SKOS_FAULTS,
        "unmatched-shape",
        "unmatched-target",
        "iri-lost",
        "iri-reused",
    }


def test_the_skos_checks_pass_a_sound_vocabulary_that_is_not_ours():
    assert mvso_kg.validate(ROOT / "ontology/plutchik.ttl").findings.is_empty()


def test_fail_on_and_the_standard_report(awkward, run):
    outcome = run("validate", awkward, "--fail-on", "warning", "--format", "shacl")
    report = rdflib.Graph().parse(io.StringIO(outcome.out), format="turtle")
    assert outcome.code == 1
    assert len(list(report.objects(None, rdflib.SH.result))) == awkward.validate().findings.height
    assert (None, rdflib.SH.conforms, rdflib.Literal(False)) in report


def test_the_page_escapes_labels(tmp_path, run):
    concept = '<urn:a> a skos:Concept ; skos:prefLabel "<script>"@en .'
    (tmp_path / "a.ttl").write_text(f"@prefix skos: <{rdflib.SKOS}> . {concept}")
    page = run("validate", tmp_path / "a.ttl", "--format", "html").out
    assert ("&lt;script&gt;" in page, "<script>" in page) == (True, False)


def test_parsing_fetches_no_context_and_no_entity(tmp_path, run):
    (tmp_path / "secret.txt").write_text("the secret")
    (tmp_path / "context.json").write_text('{"@context": {}}')
    files = {
        "a.jsonld": f'{{\n"@context": "{(tmp_path / "context.json").as_uri()}", "@id": "urn:a"}}',
        "a.rdf": f'<!DOCTYPE r [<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]>\n'
        f'<r:RDF xmlns:r="{rdflib.RDF}"><r:Description><r:value>&x;</r:value></r:Description></r:RDF>',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
        for engine in ("shacl", "pyshacl"):
            outcome = run("validate", tmp_path / name, "--engine", engine)
            assert (outcome.code, "the secret" in outcome.out + outcome.err) == (2, False)


def test_broken_rdfxml_gives_its_line(tmp_path, run):
    (tmp_path / "a.rdf").write_text(
        f'<r:RDF xmlns:r="{rdflib.RDF}">\n<r:Description>\n</r:Other>\n</r:RDF>\n'
    )
    assert "a.rdf, line 3" in run("validate", tmp_path / "a.rdf").err
