"""Loading over Bolt. Each tool gets a new, empty server."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from servers_for_tests import neo4j_environment, neo4j_server

from benchmarks.harness import WORK, command, job, real_export, real_graph, report


@contextmanager
def new_server() -> Iterator[str]:
    shutil.rmtree(home := WORK / "neo4j", ignore_errors=True)
    os.environ |= neo4j_environment(home)
    with neo4j_server(os.environ) as url:
        yield url


def with_rdflib_neo4j(turtle: str, url: str) -> Callable[[], object]:
    import neo4j
    from rdflib import Graph
    from rdflib_neo4j import HANDLE_VOCAB_URI_STRATEGY, Neo4jStore, Neo4jStoreConfig

    password = os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(url, auth=("neo4j", password)) as driver:
        driver.execute_query(
            "CREATE CONSTRAINT n10s_unique_uri FOR (r:Resource) REQUIRE r.uri IS UNIQUE"
        )
    settings = Neo4jStoreConfig(
        auth_data={"uri": url, "database": "neo4j", "user": "neo4j", "pwd": password},
        handle_vocab_uri_strategy=HANDLE_VOCAB_URI_STRATEGY.IGNORE,
        batching=True,
    )
    return lambda: Graph(store=Neo4jStore(config=settings)).parse(turtle).close(True)


def run() -> None:
    with new_server() as url:
        first, again = (command("load", real_graph(), url, runs=1) for _ in range(2))
        report("load again, with no change (CLI)", again)
        report(
            "query shared-clusters on Neo4j (CLI)",
            command("query", real_graph(), "shared-clusters", "--engine", url),
        )
    with new_server() as url:
        rival = job(with_rdflib_neo4j, real_export("mvso.ttl"), url, patience=10 * first.seconds)
    report("load (CLI)", first, "rdflib-neo4j", rival)
