import io
import random
import shutil

import pyoxigraph
import pytest
import rdflib
from damages import DAMAGES, FILE_DAMAGES
from support import ROOT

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
    pattern, update = DAMAGES[code]
    victims = sorted(
        str(row[0]) for row in store.query(f"SELECT ?x {{ {pattern} }}", prefixes=names)
    )
    store.update(update.replace("?x", random.Random(code).choice(victims)), prefixes=names)
    store.dump(release / "core.ttl", TURTLE, from_graph=pyoxigraph.DefaultGraph())
    write_checksums(release)


def test_the_release_is_spotless_to_begin_with(tiny_release):
    assert mvso_kg.validate(tiny_release).findings.is_empty()


@pytest.mark.parametrize("code", [*DAMAGES, *FILE_DAMAGES])
@pytest.mark.slow
def test_each_damage_is_caught_alike_by_both_engines(tiny, tiny_release, tmp_path, code):
    release = shutil.copytree(tiny_release, tmp_path / "release")
    if code in DAMAGES:
        damage(release, code, tiny.base_iri)
    else:
        FILE_DAMAGES[code](release)
    fast, reference = (
        mvso_kg.validate(release, engine=name).findings for name in ("shacl", "pyshacl")
    )
    assert code in fast["code"]
    assert fast.rows() == reference.rows()


def test_every_check_has_a_damage():
    assert set(all_checks()["code"]) == {*DAMAGES, *FILE_DAMAGES, "iri-lost", "iri-reused"}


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
