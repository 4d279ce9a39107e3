import pytest
import rdflib

import mvso_kg
from mvso_kg.release.validation import fast_engine

pytestmark = pytest.mark.usefixtures("no_rules")
both_engines = pytest.mark.parametrize("engine", ["shacl", "pyshacl"])

PREFIXES = """
@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix : <https://example.org/> .
@prefix dash: <http://datashapes.org/dash#> .
"""
DATA = ':rex a :Puppy ; :name "Émile" ; :owner :ann . :Puppy rdfs:subClassOf :Dog .'
NEEDS_AGE = "sh:property [ sh:path :age ; sh:minCount 1 ]"
DOGS = ":S sh:targetClass :Dog ;"


@pytest.fixture
def no_rules(monkeypatch):
    monkeypatch.setattr("mvso_kg.release.validation.checker.RULES", [])


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(PREFIXES + text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def check(write):
    def check(*texts, engine=None):
        shapes = [write(f"shapes{n}.ttl", text) for n, text in enumerate(texts)]
        return mvso_kg.validate(write("data.ttl", DATA), shapes=shapes, engine=engine)

    return check


@both_engines
@pytest.mark.parametrize(
    "target",
    [
        ":S sh:targetClass :Dog",
        ":S sh:targetNode :rex",
        ":S sh:targetSubjectsOf :owner",
        ":S sh:targetObjectsOf :owner",
        ":Dog a rdfs:Class, sh:NodeShape",
        ":Dog a owl:Class, sh:NodeShape",
        ":Kind rdfs:subClassOf rdfs:Class . :Dog a :Kind, sh:NodeShape",
        ':S sh:target [ sh:select "SELECT ?this { ?this <https://example.org/name> [] }" ]',
    ],
)
def test_each_kind_of_target_is_run(check, engine, target):
    report = check(f"{target} ; {NEEDS_AGE} .", engine=engine)
    assert report.findings["path"].to_list() == ["https://example.org/age"]
    assert (report.coverage.triples, report.coverage.focus_nodes) == (4, 1)


@pytest.mark.parametrize(
    "target",
    [
        "sh:targetClass :Dgo",
        "sh:targetNode :rxe",
        "sh:targetSubjectsOf :onwer",
        'sh:target [ sh:select "SELECT ?this { ?this a <urn:none> }" ]',
    ],
)
def test_a_shape_that_matches_nothing_fails_beside_one_that_matches(check, target):
    report = check(f"{DOGS} sh:nodeKind sh:IRI . :T {target} ; sh:nodeKind sh:IRI .")
    assert report.findings["severity", "code", "focus"].rows() == [
        ("error", "unmatched-shape", "https://example.org/T")
    ]


def test_what_is_not_run_is_named(check):
    report = check(
        ":S sh:targetClass :Dog, :Cta ; sh:nodeKind sh:IRI ."
        f" :Off sh:targetClass :Cat ; sh:deactivated true . :Stray {NEEDS_AGE} ."
    )
    assert report.findings["severity", "code"].rows() == [("warning", "unmatched-target")]
    assert "Not run, as it is deactivated: <https://example.org/Off>" in report.notes
    assert "Not run, as no target leads to it: <https://example.org/Stray>" in report.notes


@both_engines
@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("sh:property [ sh:path :age ; sh:mincount 1 ]", "sh:mincount"),
        ('sh:property [ sh:path :age ; sh:minCount "1" ]', "sh:minCount"),
        ("sh:property :Elsewhere", "Elsewhere"),
        ("sh:node :Elsewhere", "Elsewhere"),
        ("sh:or ( :S :Elsewhere )", "Elsewhere"),
        ("sh:property [ sh:path _:p ] . _:p sh:inversePath _:p", "sh:path"),
        ("sh:in :x", "sh:in"),
        ("sh:rule []", "sh:rule"),
        ("sh:js []", "sh:js"),
        ("sh:entailment rdfs:", "sh:entailment"),
        ("sh:targetWhere []", "sh:targetWhere"),
        ("sh:target [ a :AllDogs ]", "sh:target"),
        ("dash:singleLine true", "singleLine"),
        ("owl:imports <urn:more>", "urn:more"),
        ("owl:imports <absent.ttl>", "absent.ttl"),
        ('sh:sparql [ sh:select "SELECT $this { FILTER(<urn:f>($this)) }" ]', "urn:f"),
        ('sh:sparql [ sh:select "SELECT $this { SERVICE <urn:s> {} }" ]', "SERVICE"),
        ('sh:sparql [ sh:select "SELECT $this { $this owl:sameAs [] }" ]', "owl:"),
    ],
)
def test_what_would_be_skipped_is_refused_by_name(check, engine, text, named):
    with pytest.raises(mvso_kg.MvsoError, match=f"shapes0.ttl: .*{named}"):
        check(f"{DOGS} {text} .", engine=engine)


@both_engines
def test_imports_are_read_or_given(check, write, engine):
    part = "<urn:parts> a owl:Ontology . :Aged sh:path :age ; sh:minCount 1 ."
    write("part.ttl", f"<> owl:imports <shapes0.ttl> . {part}")
    for iri, further in (("part.ttl", []), ("urn:parts", [part])):
        main = f"<> owl:imports <{iri}> . {DOGS} sh:property :Aged ."
        assert check(main, *further, engine=engine).count("error") == 1


@both_engines
def test_findings_on_different_paths_stay_apart(check, engine):
    paths = (":age", ":breed", "( :owner :age )", "[ sh:inversePath :pet ]")
    properties = ", ".join(f"[ sh:path {path} ; sh:minCount 1 ]" for path in paths)
    report = check(f'{DOGS} sh:message "Incomplete" ; sh:property {properties} .', engine=engine)
    assert report.findings["path"].n_unique() == 4
    standard = rdflib.Graph().parse(data=report.to_shacl())
    assert len(set(standard.objects(None, rdflib.SH.resultPath))) == 4


@both_engines
def test_each_query_keeps_its_message(check, engine):
    named = "{ $this <https://example.org/name> ?value }"
    report = check(
        f"""{DOGS} sh:message "Outer" ; sh:sparql
        [ sh:message "Kurz"@de, "{{?value}} is short"@en ; sh:select "SELECT $this ?value {named}" ],
        [ sh:select "SELECT $this ('Bound' AS ?message) {named}" ],
        [ sh:select "SELECT $this {named}" ],
        [ sh:message "Off" ; sh:deactivated true ; sh:select "SELECT $this {named}" ] .""",
        engine=engine,
    )
    assert sorted(report.findings["message"]) == ["Bound", "Outer", "Émile is short"]


@both_engines
def test_patterns_know_unicode_categories(check, engine):
    shapes = DOGS + r" sh:property [ sh:path :name ; sh:pattern '^\\p{Lu}[\\p{Ll}-]+$' ], "
    report = check(shapes + r"[ sh:path :name ; sh:pattern '^\\P{Lu}' ] .", engine=engine)
    assert report.count("error") == 1


@both_engines
def test_an_engines_error_is_exit_2(write, run, engine):
    shapes = write("shapes.ttl", f'{DOGS} sh:pattern "(" .')
    outcome = run("validate", write("data.ttl", DATA), "--shapes", shapes, "--engine", engine)
    assert outcome.code == 2
    assert "no verdict" in outcome.err


def test_an_engines_death_or_panic_is_exit_2(write, run, monkeypatch, tmp_path):
    class Panic(BaseException):
        pass

    def panic(*_):
        raise Panic

    (script := tmp_path / "dying.py").write_text("import os; os._exit(134)")
    monkeypatch.setattr(fast_engine, "__file__", str(script))
    monkeypatch.setattr(fast_engine, "results", panic)
    data, shapes = write("data.ttl", DATA), write("shapes.ttl", f"{DOGS} {NEEDS_AGE} .")
    assert run("validate", data, "--shapes", shapes).code == 2
    assert run("validate", data).code == 2


def test_the_summary_counts_what_was_checked(write, run):
    shapes = write("shapes.ttl", f"{DOGS} {NEEDS_AGE} .")
    said = run("validate", write("data.ttl", DATA), "--shapes", shapes).err
    assert "Checked 4 triples, " in said
    assert " shapes and 1 focus nodes" in said


@both_engines
@pytest.mark.parametrize(
    ("condition", "passes"),
    [("false", False), ("0", False), ("true", True), ("strlen('FILTER(') = 7", True)],
)
def test_a_constant_filter_is_run(check, engine, condition, passes):
    component = ":C a sh:ConstraintComponent ; sh:parameter [ sh:path :checked ] ; sh:validator"
    validator = f'[ a sh:SPARQLAskValidator ; sh:ask "ASK {{ FILTER({condition}) }}" ]'
    report = check(f"{component} {validator} . {DOGS} :checked true .", engine=engine)
    assert report.passes("error") == passes
