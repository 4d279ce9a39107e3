"""The explorer over HTTP: each route alone, then 20 users at once beside a runaway query."""

import os
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil
from servers_for_tests import explorer

import mvso_kg
from benchmarks.harness import WORK, Timing, command, data, real_graph, report

USERS, SECONDS = 20, 60
COUNT = quote("SELECT (COUNT(*) AS ?n) { ?anp a mvso:ANP }")
RUNAWAY = quote("SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f }")
ROUTES = {
    "home": "/",
    "search by label": "/api/search?q=hund",
    "search by meaning": "/api/search?by=meaning&q=cheerful+puppy",
    "concept page": "/concept/en.old_house",
    "concept as Turtle": "/concept/en.old_house?format=turtle",
    "compare": "/compare",
    "map": "/api/map",
    "named query": "/api/queries/shared-clusters?languages=de,nl",
    "own Cypher": "/api/cypher?query=" + quote("MATCH (a:ANP) RETURN count(*)"),
    "own SPARQL": f"/sparql?query={COUNT}",
}


def get(connection: HTTPConnection, path: str) -> tuple[int, float]:
    start = time.perf_counter()
    connection.request("GET", path)
    with connection.getresponse() as reply:
        reply.read()
    return reply.status, time.perf_counter() - start


def connected(url: str) -> HTTPConnection:
    return HTTPConnection(url.removeprefix("http://"), timeout=600)


def first_page(graph: Path) -> Timing:
    start = time.perf_counter()
    with explorer(mvso_kg.open(graph)) as url:
        assert get(connected(url), ROUTES["concept page"])[0] == 200
        memory = max(child.memory_info().rss for child in psutil.Process().children())
        return Timing(time.perf_counter() - start, memory / 2**20)


def visit(url: str, concepts: list[tuple[str, ...]], seed: int) -> Iterator[tuple[str, int, float]]:
    """Types a label, searches, and opens its concept and cluster, without ever pausing."""
    draw, connection, end = random.Random(seed), connected(url), time.monotonic() + SECONDS
    while time.monotonic() < end:
        id, label, cluster = draw.choice(concepts)
        for letters in (2, 4, 6):
            yield "search", *get(connection, f"/api/search?q={quote(label[:letters])}")
        yield "search", *get(connection, f"/search?q={quote(label)}")
        yield "concept", *get(connection, f"/concept/{id}")
        yield "cluster", *get(connection, f"/concept/{cluster}")
        if draw.random() < 0.02:
            yield "SPARQL", *get(connection, ROUTES["own SPARQL"])


def run() -> None:
    os.environ["MVSO_KG_CACHE"] = str(WORK / "cache")
    graph = mvso_kg.open(real_graph())
    report("report (CLI)", command("report", graph.path, "-o", WORK / "report.html", runs=1))
    report("serve, until a concept's page", first_page(graph.path))
    concepts = graph.cypher("MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s) RETURN a.id, a.label, s.id").rows()
    with explorer(graph) as url, ThreadPoolExecutor(USERS + 1) as pool:
        for name, path in ROUTES.items():
            first, *later = (time.sleep(0.5) or get(connected(url), path)[1] for _ in range(4))
            print(f"  {name:20}{1000 * statistics.median(later):8.1f} ms, first {first:6.2f} s")
        photo = (data() / "oasis/images/Dog 6.jpg").read_bytes()
        *_, last = (
            httpx.post(f"{url}/api/describe", content=photo + bytes(n), timeout=900) for n in (1, 2)
        )
        seconds = last.raise_for_status().elapsed.total_seconds()
        print(f"  {'describe a photo':20}{1000 * seconds:8.1f} ms")
        runaway = pool.submit(get, connected(url), f"/sparql?query={RUNAWAY}")
        times, failures = defaultdict(list), 0
        for visits in pool.map(lambda n: list(visit(url, concepts, n)), range(USERS)):
            for kind, status, seconds in visits:
                times[kind].append(seconds)
                failures += status != 200
    requests = sum(map(len, times.values()))
    print(f"  {USERS} users for {SECONDS} s: {requests:,} requests, {failures} failed")
    for kind, seconds in times.items():
        slow = statistics.quantiles(seconds, n=20)[-1]
        print(f"  {kind:20}{1000 * slow:8.1f} ms at the 95th percentile")
    print("  The runaway query ended with status {} after {:.0f} s".format(*runaway.result()))
