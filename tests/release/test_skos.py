import pytest
from skos_faults import SKOS_FAULTS, SOUND, concept, under

import mvso_kg
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import Statements
from mvso_kg.release.validation.rules import RULES

BY_CODE = {rule.code: rule for rule in RULES}


@pytest.fixture
def birds(tmp_path):
    def write(more=""):
        (tmp_path / "birds.ttl").write_text(f"{SOUND}\n{more}", encoding="utf-8")
        return tmp_path / "birds.ttl"

    return write


def count(path, code):
    if code in BY_CODE:
        return BY_CODE[code].check(Statements.from_triples(read_triples([path]))).height
    return mvso_kg.validate(path).findings.filter(code=code).height


def test_a_sound_vocabulary_gets_no_finding(birds):
    assert mvso_kg.validate(birds()).findings.rows() == []


@pytest.mark.parametrize("code", SKOS_FAULTS)
def test_each_fault_is_found_and_its_remedy_mends_it(birds, code):
    broken, mended = SKOS_FAULTS[code]
    assert count(birds(broken), code) > 0
    assert count(birds(mended), code) == 0


@pytest.mark.parametrize(
    ("code", "more"),
    [
        ("skos-s14", ':owl xl:prefLabel [ xl:literalForm "hooter"@en ] .'),
        ("skos-s13", ':owl xl:hiddenLabel [ xl:literalForm "owl"@en ] .'),
        ("empty-label", ':owl xl:altLabel [ xl:literalForm ""@en ] .'),
        ("skos-s14", ':name rdfs:subPropertyOf xl:prefLabel . :owl :name [ xl:literalForm "b"@en ] .'),
        ("hierarchy-cycle", ":p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf skos:broader . :bird :p :teal ."),
        ("skos-s27", "skos:related owl:equivalentProperty :see . :teal :see :bird ."),
        ("missing-label", ":A rdfs:subClassOf :B . :B rdfs:subClassOf skos:Concept, :A . :x a :A ."),
        ("missing-label", under("x", "owl")),
        ("skos-s37", ":p rdfs:subPropertyOf skos:broader . :set a skos:Collection ; :p :owl ."),
        ("skos-s9", ":List rdfs:subClassOf skos:ConceptScheme . :owl a :List ."),
        ("text-as-link", ':p rdfs:subPropertyOf skos:broader . :owl :p "bird" .'),
        ("text-as-link", ':owl xl:altLabel "hooter"@en .'),
        ("unknown-skos-term", ":x a skos:concept ."),
        ("unknown-skos-term", ":x a skos:broader ."),
        ("unknown-skos-term", ":owl skos:Concept :x ."),
        ("unknown-skos-term", ':x xl:literalform "x" .'),
        ("unknown-skos-term", ":p rdfs:subPropertyOf skos:broaderThan ."),
        ("unknown-skos-term", ":owl <https://www.w3.org/2004/02/skos/core#broader> :bird ."),
    ],
)  # fmt: skip
def test_a_fault_is_found_however_it_is_stated(birds, code, more):
    assert count(birds(more), code) > 0


@pytest.mark.parametrize(
    "more",
    [
        ':old a skos:Concept ; owl:deprecated true ; rdfs:label "owl"@en ; skos:exactMatch :owl .',
        ':old a skos:Concept ; owl:deprecated true ; skos:prefLabel "owl"@en, "Eule"@de ; skos:broader :bird .',
        ':owl xl:prefLabel [ xl:literalForm "owl"@en ] .',
        "skos:prefLabel rdfs:subPropertyOf rdfs:label . skos:broadMatch rdfs:subPropertyOf skos:broader ."
        " :bird skos:broadMatch far:animal . :scheme rdfs:seeAlso skos:, <http://www.w3.org/2004/02/skos/core> .",
        concept("egg") + ":scheme :holds :egg .",
    ],
)  # fmt: skip
def test_what_is_normal_gets_no_finding(birds, more):
    assert mvso_kg.validate(birds(more)).findings.rows() == []


def test_a_finding_shows_a_skos_xl_label(birds):
    path = birds(':x a skos:Concept ; xl:prefLabel [ xl:literalForm "egg"@en ] .')
    assert set(mvso_kg.validate(path).findings["label"]) == {"egg"}


def test_a_cycle_is_one_finding_that_spells_it_out(birds):
    findings = mvso_kg.validate(birds(under("bird", "teal"))).findings
    [chain] = findings.filter(code="hierarchy-cycle")["value"]
    assert chain.replace("https://example.org/birds/", "") == (
        "bird under teal under duck under bird"
    )


def test_advice_that_applies_all_over_is_said_once(birds, run):
    path = birds("".join(f':owl skos:altLabel "{n}" .' for n in range(11)))
    [once] = run("validate", path, "-f", "json").rows
    assert "one of 11" in once["message"]
    assert len(run("validate", path, "-f", "json", "--all-advice").rows) == 11


@pytest.mark.parametrize(
    ("name", "codes", "expected"),
    [
        ("ambiguousNotationReferences", "shared-notation several-notations", 8),
        ("components_1", "hierarchy-cycle", 3),
        ("components_1", "unrelated-concept", 2),
        ("cycles", "hierarchy-cycle", 3),
        ("deprecatedAndIllegalTerms", "unknown-skos-term", 12),
        ("emptyLabels", "empty-label", 3),
        ("hierarchicalRedundancy", "redundant-parent", 5),
        ("labelsWithUnprintableCharacters", "unprintable-label", 2),
        ("languageTags", "unknown-language-tag", 2),
        ("mappingRelationsMisuse", "mapping-within-scheme", 5),
        ("missingLabels", "missing-label unlabelled-scheme", 7),
        ("missingTopConcepts", "no-top-concept", 2),
        ("reflexivelyRelatedConcepts", "self-link", 2),
        ("solitaryTransitiveRelations", "only-transitive", 4),
        ("topConceptsHavingBroaderConcept", "top-concept-with-parent", 4),
    ],
)
def test_our_counts_are_those_of_qskos(data, name, codes, expected):
    path = data / f"skos/qskos/{name}.rdf"
    assert sum(count(path, code) for code in codes.split()) == expected


def test_physh_gets_no_warning_and_little_advice(data):
    report = mvso_kg.validate(data / "skos/physh.ttl.gz")
    assert report.findings.filter(severity="error")["code"].to_list() == ["skos-s27"] * 2
    assert report.count("warning") == 0
    assert report.count("info") < 25
