import gzip

import pytest

import mvso_kg

ENGINES = ("shacl", "pyshacl")
PREFIXES = """
@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix mvso: <https://w3id.org/mvso-kg/ontology#> . @prefix : <https://example.org/> .
"""


def turtle(folder, text, name="data.ttl"):
    (folder / name).write_text(PREFIXES + text, encoding="utf-8")
    return folder / name


def test_warnings_do_not_fail_and_both_engines_agree(awkward, run):
    fast, reference = (run("validate", awkward, "--engine", e, "-f", "json") for e in ENGINES)
    assert (fast.code, fast.rows) == (0, reference.rows)
    [warning] = (row for row in fast.rows if row["label"] == "big dog")
    assert (warning["code"], warning["value"]) == ("sentiment-out-of-range", "-2.597e0")
    assert warning["remedy"]


@pytest.mark.parametrize("name", ["a.ttl", "a.nt", "a.jsonld", "a.rdf"])
def test_a_file_gets_the_findings_of_its_graph(awkward, tmp_path, name):
    awkward.export(tmp_path / name)
    assert mvso_kg.validate(tmp_path / name).findings.equals(awkward.validate().findings)


def test_a_bom_and_gzip_change_nothing(tmp_path):
    plain = turtle(tmp_path, ":a a skos:Concept .")
    (tmp_path / "bom.ttl").write_bytes(b"\xef\xbb\xbf" + plain.read_bytes())
    (tmp_path / "packed.TTL.gz").write_bytes(gzip.compress(plain.read_bytes()))
    for name in ("data.ttl", "bom.ttl", "packed.TTL.gz"):
        assert "missing-label" in mvso_kg.validate(tmp_path / name).findings["code"]


@pytest.mark.parametrize("text", ["", ":a a :Concept ."])
def test_a_file_with_nothing_to_check_fails(tmp_path, run, text):
    outcome = run("validate", turtle(tmp_path, text), "--format", "json")
    assert (outcome.code, [row["code"] for row in outcome.rows]) == (1, ["no-target"])


def test_broken_rdf_gives_its_line(tmp_path, run):
    outcome = run("validate", turtle(tmp_path, ":a a skos:Concept .\n:b skos:broader ."))
    assert (outcome.code, "data.ttl, line 5" in outcome.err) == (2, True)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_users_shapes_run_beside_ours(tmp_path, engine):
    data = turtle(tmp_path, ':a a skos:Concept ; skos:prefLabel "a"@en .')
    shapes = ":Defined sh:targetClass skos:Concept ; sh:property [ sh:path skos:definition ; sh:minCount 1 ] ."
    report = mvso_kg.validate(data, shapes=turtle(tmp_path, shapes, "shapes.ttl"), engine=engine)
    [(code, label, message)] = report.findings.filter(severity="error")[
        "code", "label", "message"
    ].rows()
    assert (code, label) == ("Defined", "a")
    assert "MinCount" in message


def test_shapes_that_target_nothing_are_refused(sample, tmp_path, run):
    outcome = run("validate", sample, "--shapes", turtle(tmp_path, ":S sh:class :C ."))
    assert (outcome.code, "checks nothing" in outcome.err) == (2, True)


def test_the_real_data_has_no_errors_and_33_scores_out_of_range(real):
    report = real.validate()
    assert report.passes()
    assert (
        report.findings.filter(severity="warning")["code"].to_list()
        == ["sentiment-out-of-range"] * 33
    )
