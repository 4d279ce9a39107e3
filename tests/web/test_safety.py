"""Each guard, tried against files and a server that the test itself sets up."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from servers_for_tests import web_server
from support import contents, missing

from mvso_kg.store.snapshot import Snapshot
from mvso_kg.web import queries
from mvso_kg.web.confinement import landlock_version
from mvso_kg.web.limits import Limits, Refusal

RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


@pytest.fixture
def cypher(site):
    if not landlock_version():
        missing("needs Landlock")
    return lambda query: site.get("/api/cypher", params={"query": query})


def test_only_its_own_host_is_served(site):
    assert site.url.startswith("http://127.0.0.1:")
    for host, status in (
        ("localhost:1", 200),
        ("[::1]:80", 200),
        ("example.org", 400),
        ("localhost.example.org", 400),
        ("192.0.2.1", 400),
    ):
        assert site.get("/", headers={"Host": host}).status_code == status


def test_nothing_writes(site, pictured, cypher):
    before = contents(pictured.path / "tables")
    update = "INSERT DATA { <urn:a> <urn:b> <urn:c> }"
    assert site.post("/sparql", data={"update": update}).status_code == 403
    assert site.post("/sparql", data={"query": update}).status_code == 400
    assert site.delete("/api/concepts/en.happy_dog").status_code == 405
    assert "read-only" in cypher("MATCH (a:ANP) SET a.label = 'x'").json()["error"]
    assert contents(pictured.path / "tables") == before


def test_service_is_refused_by_its_parse_and_the_word_is_not(site):
    asked = []
    with web_server(lambda path: asked.append(path) or (200, {}, b"")) as url:
        call = f"<{url}> {{ ?s ?p ?o }}"
        for pattern in (
            f"SERVICE {call}",
            f"FILTER EXISTS {{ service silent {call} }}",
            f"\\u0053ERVICE {call}",
            f"# a comment\rSERVICE {call}\n",
        ):
            assert (
                "SERVICE is refused"
                in site.get("/sparql", params={"query": f"ASK {{ {pattern} }}"}).text
            )
    assert not asked
    assert site.get(
        "/sparql", params={"query": "ASK { ?service ?p 'SERVICE <a> {}' } # SERVICE"}
    ).is_success


def test_cypher_touches_no_file_and_loads_nothing(cypher, tmp_path, pictured):
    (tmp_path / "secret.csv").write_text("a,secret\n")
    assert pictured.cypher(f"LOAD FROM '{tmp_path}/secret.csv' RETURN *").row(0) == ("a", "secret")
    for query in (
        f"LOAD FROM '{tmp_path}/secret.csv' RETURN *",
        f"COPY (RETURN 1) TO '{tmp_path}/out.csv'",
        f"EXPORT DATABASE '{tmp_path}/out'",
        f"LOAD EXTENSION '{tmp_path}/secret.csv'",
    ):
        assert cypher(query).is_error
    assert [path.name for path in tmp_path.iterdir()] == ["secret.csv"]
    assert cypher(
        "MATCH (a:ANP {key: 'happy_dog'}) RETURN a.label AS l, date('2015-01-02') AS d"
    ).json() == [{"l": "happy dog", "d": "2015-01-02"}]


def test_a_confined_process_cannot_connect():
    script = (
        "import socket, sys, encodings.idna; from mvso_kg.web import confinement;"
        "confinement.open_nothing_more(); socket.create_connection(('127.0.0.1', int(sys.argv[1])))"
    )
    with web_server(lambda path: (200, {}, b"")) as url:
        done = subprocess.run(
            [sys.executable, "-c", script, url.rpartition(":")[2]], capture_output=True, text=True
        )
    assert "Too many open files" in done.stderr


def test_without_confinement_only_named_cypher_runs(tiny, monkeypatch):
    monkeypatch.setattr(queries, "landlock_version", lambda: 0)
    with pytest.raises(Refusal, match="only named queries"):
        queries.Queries(Snapshot.open(tiny.path), None, Limits()).cypher_rows("RETURN 1")


def test_a_runaway_is_stopped_and_stalls_nobody(site):
    site.get("/sparql", params={"query": "ASK {}"})
    with ThreadPoolExecutor() as pool:
        runaway = pool.submit(site.get, "/sparql", params={"query": RUNAWAY})
        time.sleep(0.3)
        assert site.get("/concept/en.happy_dog").is_success
        assert site.get("/sparql", params={"query": "ASK {}"}).is_success
        assert not runaway.done()
        assert "limit of 4 seconds" in runaway.result().text


def test_rows_and_memory_are_limited(site, cypher):
    assert (
        "limit of 2,000 rows" in site.get("/sparql", params={"query": "SELECT * { ?s ?p ?o }"}).text
    )
    assert site.get("/sparql", params={"query": "SELECT * { ?s ?p ?o } LIMIT 2000"}).is_success
    assert "limit of 2,000 rows" in cypher("UNWIND range(1, 2001) AS n RETURN n").json()["error"]
    assert "limit of 600 MB" in cypher("RETURN size(range(1, 200000000))").json()["error"]
    assert cypher("RETURN 1 AS one").json() == [{"one": 1}]


def test_uploads_are_limited_and_must_be_photos(site):
    assert site.post("/api/describe", content=bytes(2**20 + 1)).status_code == 413
    assert site.post("/api/describe", content=iter([bytes(2**19)] * 3)).status_code == 413
    assert site.post("/api/describe", content=b"text").json() == {"error": "not a photo"}


def test_only_the_graphs_own_photos_are_served(site, pictured):
    dog, trap = site.get("/api/concepts/en.happy_dog").json()["photos"]
    assert site.get(f"/api/photos/{dog['image']}").content[:2] == b"\xff\xd8"
    assert "file" not in dog
    [secret] = site.get("/api/concepts/en.sad_dog").json()["photos"]
    for name in (secret["image"], trap["image"], pictured.path.parent / "secret.txt"):
        assert site.get(f"/api/photos/{name}").status_code == 404
    page = site.get("/concept/en.happy_dog").text
    assert "javascript:" not in page
    assert "&lt;b&gt;Rex" in page
