import contextlib
import subprocess

import neo4j
import polars as pl
import pytest
from servers_for_tests import PASSWORD, free_port, neo4j_environment, neo4j_server
from support import AWKWARD_KEYS

from mvso_kg.base.errors import ServerError
from mvso_kg.query.servers import neo4j_load
from mvso_kg.store.transaction import writing

HARD_LABELS = ["it's", 'back\\"slash\\', "two\nlines\r\nmore", "كلب سعيد", " a;b,c ", "null", '"']
NODES = "MATCH (n) RETURN labels(n), properties(n)"
EDGES = "MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r)"


def cypher(url, query):
    with neo4j.GraphDatabase.driver(url, auth=("neo4j", PASSWORD)) as driver:
        return [record.values() for record in driver.execute_query(query).records]


def changes(outcome):
    return sum(outcome.counts[name] for name in neo4j_load.CHANGES)


def dump(url):
    nodes = [(sorted(labels), sorted(values.items())) for labels, values in cypher(url, NODES)]
    edges = [(*ends, sorted(values.items())) for *ends, values in cypher(url, EDGES)]
    return sorted(map(repr, nodes + edges))


@pytest.fixture
def url(neo4j_url):
    """An empty database."""

    def empty():
        with (
            neo4j.GraphDatabase.driver(neo4j_url, auth=("neo4j", PASSWORD)) as driver,
            driver.session() as session,
        ):
            for match in ("()-[x]->()", "(x)"):
                session.run(
                    f"MATCH {match} CALL (x) {{ DELETE x }} IN TRANSACTIONS OF 50000 ROWS"
                ).consume()

    empty()
    yield neo4j_url
    empty()


@pytest.fixture
def changed(tiny, copy_of):
    """The tiny graph with two ANPs and a link gone, and a score changed."""
    graph = copy_of(tiny)
    with writing(graph.path) as tables:
        tables["anps"] = tables["anps"].filter(pl.col("language") != "es")
        tables["matches"] = tables["matches"].filter(pl.col("score") > 0.8)
        tables["sentiments"] = tables["sentiments"].with_columns(pl.col("value").replace(0.5, 0.75))
    return graph


def test_loading_twice_changes_nothing(tiny, url, run):
    assert "created" in run("load", tiny, url).out
    before = dump(url)
    assert "Changes: none." in run("load", tiny, url).out
    assert dump(url) == before


def test_a_changed_graph_loads_as_it_would_into_an_empty_database(tiny, changed, url):
    changed.load(url)
    fresh = dump(url)
    tiny.load(url)
    assert dump(url) != fresh
    changed.load(url)
    assert dump(url) == fresh


def test_what_others_added_is_kept(tiny, changed, url):
    tiny.load(url)
    cypher(
        url,
        """MATCH (dog:ANP {key: 'happy_dog'}), (cat:ANP {key: 'negro_gato'}), (casa:ANP {key: 'vieja_casa'}),
                 (:ANP {key: 'lustiger_hund'})-[m:MATCHES {score: 0.5}]->()
           SET dog.note = 'live', cat.note = 'stale', m.checked = true
           CREATE (:Reader {name: 'a'})-[:LIKES]->(casa), (dog)-[:MATCHES {mine: true}]->(dog)""",
    )
    changed.load(url)
    assert cypher(
        url, "MATCH (n) WHERE n.note IS NOT NULL RETURN n.note, n.deprecated ORDER BY n.note"
    ) == [
        ["live", None],
        ["stale", True],
    ]
    assert cypher(url, "MATCH (:Reader)-[:LIKES]->(n:Deprecated) RETURN n.key") == [["vieja_casa"]]
    assert cypher(url, "MATCH ()-[r:DEPRECATED]->() RETURN r.checked, r.former_type") == [
        [True, "MATCHES"]
    ]
    assert cypher(url, "MATCH ()-[r {mine: true}]->() RETURN count(r)") == [[1]]
    assert cypher(url, "MATCH (n {key: 'triste_gato'}) RETURN n") == []
    assert changes(changed.load(url)) == 0
    assert changed.query("counts", engine=url).equals(changed.query("counts"))

    tiny.load(url)
    assert cypher(url, "MATCH (n:ANP {note: 'stale'}) RETURN n.deprecated") == [[None]]


@pytest.mark.parametrize("batches", [2, 12, 30])
def test_an_interrupted_load_is_completed_by_the_next(tiny, url, monkeypatch, batches):
    monkeypatch.setattr(neo4j_load, "BATCH", 7)
    steps = iter(range(batches))

    def interrupt(*_):
        if next(steps, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tiny.load(url, progress=interrupt)
    counts = tiny.load(url).counts
    assert len(dump(url)) == counts["nodes"] + counts["relationships"]


def test_bolt_and_the_bulk_importer_give_the_same_database(awkward, copy_of, url, tmp_path, run):
    graph = copy_of(awkward)
    with writing(graph.path) as tables:
        labels = HARD_LABELS + tables["anps"]["label"].to_list()[len(HARD_LABELS) :]
        tables["anps"] = tables["anps"].with_columns(label=pl.Series(labels))
    graph.load(url)
    for _ in range(2):  # an earlier export is replaced
        assert "import.sh" in run("export", graph, "-f", "neo4j-csv", "-o", tmp_path / "csv").out
    environment = neo4j_environment(tmp_path / "neo4j")
    subprocess.run([tmp_path / "csv/import.sh"], env=environment, check=True)
    with neo4j_server(environment) as imported:
        assert dump(imported) == dump(url)
        assert changes(graph.load(imported)) == 0
    found = graph.query("concepts", engine=url)
    assert set(HARD_LABELS) <= set(found["label"])
    assert set(AWKWARD_KEYS) <= set(found["key"])


def test_a_query_cannot_write(tiny, url, run):
    tiny.load(url)
    before = dump(url)
    outcome = run("query", tiny, "--engine", url, "--cypher", "MATCH (n) DETACH DELETE n")
    assert (outcome.code, dump(url)) == (2, before)


def test_each_failure_is_one_line_that_holds_no_password(tiny, url, run, monkeypatch):
    def refusal(*arguments):
        outcome = run(*arguments)
        assert (outcome.code, outcome.err.count("\n")) == (2, 1)
        assert "hunter2" not in outcome.err
        return outcome.err

    assert "holds no graph" in refusal("query", tiny, "counts", "--engine", url)
    assert "Invalid input" in refusal("query", tiny, "--engine", url, "--cypher", "MATCH (")
    assert "cannot reach" in refusal("load", tiny, f"neo4j://127.0.0.1:{free_port()}")
    assert "out of the URL" in refusal("load", tiny, url.replace("//", "//neo4j:hunter2@"))
    monkeypatch.setenv("NEO4J_PASSWORD", "hunter2")
    assert "refused the user name or password" in refusal("load", tiny, url)
    monkeypatch.delenv("NEO4J_PASSWORD")
    assert "set NEO4J_PASSWORD" in refusal("load", tiny, url)


def test_a_password_can_come_from_a_prompt(tiny, url, monkeypatch):
    monkeypatch.delenv("NEO4J_PASSWORD")
    assert changes(type(tiny)(tiny.path, ask_password=lambda prompt: PASSWORD).load(url))


@pytest.mark.slow
def test_a_load_that_loses_its_server_says_so_and_is_completed_after_a_restart(
    sample, tmp_path, monkeypatch
):
    environment = neo4j_environment(tmp_path)
    monkeypatch.setenv("NEO4J_PASSWORD", environment["NEO4J_PASSWORD"])
    with contextlib.ExitStack() as running:
        url = running.enter_context(neo4j_server(environment))
        with pytest.raises(ServerError):
            sample.load(url, progress=lambda step, *_: step == "Loading EVOKES" and running.close())
    with neo4j_server(environment) as url:
        counts = sample.load(url).counts
        assert counts["created"] < counts["nodes"] + counts["relationships"]
        assert sample.query("concepts", engine=url).equals(sample.query("concepts"))
