import httpx
from servers_for_tests import free_port
from support import AWKWARD_KEYS


def test_a_load_replaces_our_graph_and_leaves_the_default_one(tiny, sample, store_url, run):
    turtle = {"Content-Type": "text/turtle"}
    httpx.put(f"{store_url}/store?default", content="<urn:a> <urn:b> <urn:c> .", headers=turtle)
    for graph in (sample, tiny):
        assert graph.base_iri in run("load", graph, f"{store_url}/store").out
    assert tiny.query("concepts", engine=f"{store_url}/query").equals(tiny.query("concepts"))
    assert "urn:a" in httpx.get(f"{store_url}/store?default").text


def test_own_queries_and_awkward_values_reach_an_endpoint(awkward, store_url):
    awkward.load(f"{store_url}/store")
    for key in AWKWARD_KEYS:
        query = "CONSTRUCT { ?anp skos:notation ?key } WHERE { ?anp skos:notation ?key }"
        assert (
            awkward.sparql(query, {"key": key}, engine=f"{store_url}/query")["object"].item() == key
        )


def test_each_failure_ends_in_one_line(tiny, store_url, run):
    for arguments, cause in [
        (("load", tiny, f"http://127.0.0.1:{free_port()}/store"), "cannot reach"),
        (("load", tiny, f"{store_url}/nowhere"), "404"),
        (("load", tiny, "ftp://localhost"), "looks like"),
        (("query", tiny, "--engine", f"{store_url}/query", "--sparql", "CLEAR ALL"), "400"),
    ]:
        outcome = run(*arguments)
        assert (outcome.code, cause in outcome.err.splitlines()[-1]) == (2, True)
