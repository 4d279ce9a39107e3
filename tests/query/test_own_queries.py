import pytest
from support import AWKWARD_KEYS

from mvso_kg.base.errors import QueryError

BY_KEY = {
    "--sparql": "SELECT ?found WHERE { ?anp skos:notation ?key, ?found }",
    "--cypher": "MATCH (a:ANP) WHERE a.key = $key RETURN a.key AS found",
}


@pytest.mark.parametrize("option", BY_KEY)
def test_a_parameter_is_only_ever_a_value(awkward, run, option):
    def found(key):
        return run("query", awkward, option, BY_KEY[option], "-p", f"key={key}", "-f", "json").rows

    for key in AWKWARD_KEYS:
        assert found(key) == [{"found": key}]
    assert found("\" } ?anp ?p ?key . # ' OR true //") == []


@pytest.mark.parametrize(
    "pattern",
    [
        'VALUES ?code { "}" } ?a mvso:language ?code',
        "{ SELECT ?a WHERE { ?a mvso:language $code } }",
        "{ ?a mvso:language ?l FILTER (?l = ?code) } UNION { ?a a <urn:none#?code> } # ?code {\n",
    ],
)
def test_a_parameter_reaches_blocks_subqueries_and_unions(awkward, pattern):
    assert awkward.sparql(f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}", {"code": "it"}).item() == 2


def test_every_form_of_result_is_a_frame(sample):
    assert sample.sparql("ASK { ?a a mvso:ANP }").item() is True
    assert sample.sparql("CONSTRUCT WHERE { concept:en.happy_dog ?p ?o }").columns[0] == "subject"
    assert sample.sparql('SELECT ?x { VALUES ?x { 1 "a" } }')["x"].to_list() == ["1", "a"]
    assert '"key": "happy_dog"' in sample.cypher("MATCH (a:ANP {key: 'happy_dog'}) RETURN a").item()


@pytest.mark.parametrize(
    "arguments",
    [
        ["--sparql", "SELECT WHERE"],
        ["--sparql", "DELETE WHERE { ?s ?p ?o }"],
        ["--sparql", "ASK { ?s ?p ?o }", "-p", "nope=1"],
        ["--cypher", "MATCH (a RETURN a"],
        ["--cypher", "MATCH (a:ANP) DETACH DELETE a"],
        ["--cypher", "RETURN 1", "-p", "nope=1"],
        ["--cypher", "RETURN $absent"],
        ["--cypher", ""],
        ["--cypher", "RETURN 1", "--engine", "sparql"],
        ["concept"],
        ["concepts", "-p", "nope=1"],
        ["matches", "-p", "language=xx"],
        ["matches", "-p", "min_score=high"],
        ["matches", "-p", "language"],
        ["vso-overlap"],
        ["counts", "-p", "min_images=5"],
        ["sentiment-by-language", "-p", "source=crowd"],
        ["subtree", "-p", "cluster=' OR true //"],
        ["adjectives-by-noun", "-p", "noun=nonesuch"],
    ],
)
def test_a_bad_query_gets_one_line_and_exit_2(sample, run, arguments):
    outcome = run("query", sample, *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)


def test_the_api_raises_our_error(sample):
    with pytest.raises(QueryError, match="Did you mean shared-clusters"):
        sample.query("shared_clusters")
