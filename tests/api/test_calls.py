import inspect

import pytest

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.store.schema import DEFAULT, LEXICON
from tools.generate_docs import api_calls

CALLS = api_calls()


@pytest.mark.parametrize("name", CALLS)
def test_every_argument_is_typed_and_explained(name):
    for parameter in inspect.signature(CALLS[name]).parameters.values():
        if parameter.name != "self":
            assert parameter.annotation is not parameter.empty
            assert f"- `{parameter.name}`: " in CALLS[name].__doc__


@pytest.mark.parametrize("name", sorted(CALLS.keys() - {"Graph.query"}))
def test_every_call_refuses_a_wrong_keyword(name):
    with pytest.raises(mvso_kg.MvsoError, match="has no keyword 'colour'"):
        CALLS[name](colour="red")


def test_a_wrong_keyword_is_a_type_error_that_lists_the_right_ones(sample):
    with pytest.raises(TypeError, match=r"cluster\(\) has no keyword 'k'. Choose .* clusters, "):
        sample.cluster(k=5)


def test_calls_that_write_return_an_outcome(sample, copy_of, tmp_path):
    graph = copy_of(sample)
    built = mvso_kg.build(None, graph.path)
    released = graph.release("1", tmp_path / "release")
    others = [graph.match(), graph.cluster(method="kmeans"), graph.export(tmp_path / "a.ttl")]
    for outcome in (built, released, *others):
        assert isinstance(outcome, mvso_kg.Outcome)
    assert built.counts["anps"] == graph.cypher("MATCH (a:ANP) RETURN count(a)").item()
    assert released.counts["error"] == 0
    assert released.report.height == sum(released.counts.values())


def test_default_names_are_those_that_a_graph_stores():
    assert defaults.EMBEDDING == DEFAULT
    assert defaults.SENTIMENT_SOURCE == LEXICON
