"""Every named query on Oxigraph, Ladybug and Neo4j, over the real data."""

import random
import shutil

import pytest
from polars.testing import assert_frame_equal
from support import write_csv
from synthetic import add_synthetic_photos

import mvso_kg
from mvso_kg.query.catalogue.header import query_names

FURTHER = [
    ("shared-clusters", {"languages": "de,nl"}),
    ("shared-clusters", {"level": "noun_cluster", "min_languages": 8}),
    ("score-gaps", {"measure": "fear"}),
    ("sign-shift", {"matching": "translations"}),
    ("single-language-clusters", {"level": "noun_cluster"}),
    ("counts", {"min_images": 100}),
]


@pytest.fixture(scope="module")
def graph(real, data, neo4j_url, tmp_path_factory):
    """MVSO and VSO's list, with synthetic counts and answers."""
    folder = tmp_path_factory.mktemp("catalogue")
    graph = mvso_kg.open(shutil.copytree(real.path, folder / "graph"))
    draw = random.Random(0)
    anps = real.query("concepts", languages="en,es,zh")["language", "key"].rows()
    counts = [(*anp, int(draw.paretovariate(1) * 20)) for anp in anps]
    graph.add("counts", write_csv(folder / "b.csv", [("language", "key", "images"), *counts]))
    for kind, answers in (("votes", ["yes", "no"]), ("ratings", "12345")):
        rows = [(*anp, n, draw.choice(answers)) for anp in anps[::20] for n in range(5)]
        graph.add(
            kind, write_csv(folder / "c.csv", [("language", "key", "worker", "answer"), *rows])
        )
    graph.add("vso", data / "vso/3244ANPs.txt")
    graph.add("photos", data / "flickr/landmarks.csv")
    add_synthetic_photos(graph, 3_000)
    graph.load(neo4j_url)
    return graph


@pytest.mark.parametrize(
    ("name", "parameters"), [*((name, {}) for name in query_names()), *FURTHER]
)
def test_three_engines_agree(graph, neo4j_url, name, parameters):
    expected = graph.query(name, parameters)
    assert expected.height
    for engine in ("sparql", neo4j_url):
        assert_frame_equal(
            graph.query(name, parameters, engine=engine), expected, rel_tol=0, abs_tol=1e-9
        )


def test_the_known_facts_of_the_release_come_out(graph):
    assert graph.query("vso-overlap")["vso_anps", "shared"].row(0) == (3244, 426)
    assert graph.query("emotion-by-language").filter(emotion="joy")["uniform_anps"].sum() == 1123
    counts = graph.query("counts")
    assert counts["anps"].to_list() == counts["paper_anps"].to_list()
    assert "es:casa" in graph.query("score-gaps", languages="es,it").head(100)["word"]
