"""Every named query, from the graph's files to the answers, with no cache to start from."""

import csv
import shutil
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import WORK, data, job, real_graph, report


def full_graph() -> Path:
    """MVSO with VSO's list, and its surest links standing in for translations."""
    import mvso_kg

    shutil.rmtree(folder := WORK / "catalogue", ignore_errors=True)
    graph = mvso_kg.open(shutil.copytree(real_graph(), folder))
    links = graph.query("matches", min_score=0.8)["language", "key", "match_key"].rows()
    with (WORK / "translations.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("language", "key", "english"), *links])
    graph.add("translations", WORK / "translations.csv")
    graph.add("vso", data() / "vso/3244ANPs.txt")
    graph.export(WORK / "catalogue.ttl")
    return folder


def ours(folder: str, engine: str) -> Callable[[], object]:
    import mvso_kg.query.catalogue.answers

    shutil.rmtree(Path(folder, "cache"), ignore_errors=True)
    graph = mvso_kg.open(folder)
    return lambda: [graph.query(name, engine=engine) for name in graph.queries()["name"]]


def with_rdflib(folder: str) -> Callable[[], object]:
    import rdflib

    from mvso_kg.mapping.namespaces import prefixes
    from mvso_kg.query.catalogue.header import named_query, query_names
    from mvso_kg.query.catalogue.parameters import checked_parameters, for_engine
    from mvso_kg.query.engines.sparql import bind
    from mvso_kg.store.snapshot import Snapshot

    graph, texts = Snapshot.open(Path(folder)), []
    for query in map(named_query, query_names()):
        parameters = for_engine(query, "sparql", checked_parameters(query, {}, graph))
        texts.append(bind(query.text("sparql"), parameters))

    def work() -> None:
        triples = rdflib.Graph().parse(WORK / "catalogue.ttl")
        for text in texts:
            list(triples.query(text, initNs=prefixes(graph.base_iri)))

    return work


def run() -> None:
    folder = full_graph()
    ladybug = job(ours, folder, "cypher", runs=3)
    report(
        "The catalogue on Ladybug (API)", ladybug, "ours on Oxigraph", job(ours, folder, "sparql")
    )
    rival = job(with_rdflib, folder, patience=40 * ladybug.seconds)
    report("The catalogue on Ladybug (API)", ladybug, "rdflib", rival)
