import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from servers_for_tests import PASSWORD, neo4j_environment, neo4j_server, oxigraph_server
from support import AWKWARD_KEYS, add_edits, emotion_row, missing, write_source
from tiny import write_tiny

import mvso_kg
from mvso_kg.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


# The real data, a Neo4j server, a new environment, and a model in sentence-transformers.
SLOW_FIXTURES = {"data", "neo4j_url", "plain", "stock"}
# The longest start first, so that neither process is left with one at the end.
LONG_GROUPS = ["real", "query", "models", "faults", "test_docs", "release", "test_install"]


def fixtures_of(item):
    """With those that a test asks for by a parameter, which pytest cannot see."""
    names = set(item.fixturenames)
    if "[real" in item.name:
        names |= {"real", "data"}
    if "[neo4j" in item.name:
        names.add("neo4j_url")
    return names


def group_of(item):
    """One process takes a whole group, and so builds its fixtures and loads its models once."""
    if "real" in fixtures_of(item):
        return "real"
    folder = item.path.parent.name
    return {"tests": item.path.stem, "photos": "models"}.get(folder, folder)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
        if fixtures_of(item) & SLOW_FIXTURES:
            item.add_marker(pytest.mark.slow)
    places = {group: place for place, group in enumerate(LONG_GROUPS)}
    items.sort(key=lambda item: places.get(group_of(item), len(places)))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """New for each run, and shared by its processes."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    os.environ.setdefault("MVSO_KG_CACHE", str(folder / "vectors"))


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets."""
    folder = os.environ.get("MVSO_KG_TEST_DATA")
    if not folder:
        missing("needs the real data: set MVSO_KG_TEST_DATA")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def real(data, tmp_path_factory):
    """MVSO, built with the defaults. Tests must not change it."""
    folder = tmp_path_factory.mktemp("real") / "graph"
    if earlier := os.environ.get("MVSO_KG_TEST_GRAPH"):  # its vectors save the encoding
        shutil.copytree(earlier, folder, ignore=shutil.ignore_patterns("cache"))
    mvso_kg.build(data / "mvso", folder)
    return mvso_kg.open(folder)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The bundled sample. Tests must not change it."""
    folder = tmp_path_factory.mktemp("sample") / "graph"
    mvso_kg.build(None, folder, encoder="fast")
    return mvso_kg.open(folder)


@pytest.fixture
def copy_of(tmp_path):
    """Makes a copy of a graph that a test may change."""

    def copy(graph, name="copy"):
        shutil.copytree(graph.path, tmp_path / name, ignore=shutil.ignore_patterns("cache"))
        return mvso_kg.open(tmp_path / name)

    return copy


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Keys, scores, a base IRI and a folder name that are hard to write down."""
    folder = tmp_path_factory.mktemp("awkward")
    scores = [1e-7, -0.0, 0.1 + 0.2, 1e16, -2.597]
    english = {key: scores[n % len(scores)] for n, key in enumerate(AWKWARD_KEYS)}
    source = write_source(
        folder / "source",
        {
            "english": english | {"happy_dog": 1.0},
            "arabic": {"كلب_سعيد": 0.5},
            "persian": {"دل\u200cتنگ_خوب": 0.25},
            "italian": {"città_morta": -1.0, "citta\u0300_morta": -0.5},
        },
        {"english": {key: emotion_row(joy=0.5) for key in english}},
    )
    graph = folder / "it's a [graph]*"
    mvso_kg.build(source, graph, encoder="fast", base_iri="https://example.org/a&b'c/")
    return mvso_kg.open(graph)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    write_tiny(folder := tmp_path_factory.mktemp("tiny"))
    return mvso_kg.open(folder)


@pytest.fixture(scope="session")
def tiny_release(tmp_path_factory):
    """Version 1.0 of the tiny graph, with one ANP deprecated."""
    folder = tmp_path_factory.mktemp("release")
    write_tiny(folder / "graph")
    add_edits(graph := mvso_kg.open(folder / "graph"), ["deprecate", "es", "negro_gato", ""])
    graph.release("1.0", folder / "1.0")
    return folder / "1.0"


@pytest.fixture(scope="session")
def real_release(real, tmp_path_factory):
    real.release("1", folder := tmp_path_factory.mktemp("real-release"))
    return folder


@pytest.fixture(scope="session")
def neo4j_url(tmp_path_factory):
    """A real Neo4j with a password, which the environment holds. Load what you need."""
    environment = neo4j_environment(tmp_path_factory.mktemp("neo4j"))
    with neo4j_server(environment) as url, pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_PASSWORD", PASSWORD)
        patch.delenv("NEO4J_USERNAME", raising=False)
        yield url


@pytest.fixture(scope="session")
def store_url():
    """A real Oxigraph server, with /store and /query."""
    with oxigraph_server() as url:
        yield url


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code in (0, 1), self.err
        return json.loads(self.out)


@pytest.fixture
def run(capfd):
    """Runs the command line."""

    def command(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(getattr(argument, "path", argument)) for argument in arguments])
        return Outcome(stop.value.code, *capfd.readouterr())

    return command
