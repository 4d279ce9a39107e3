"""The vocabulary, exports and releases in the OWL API, with the reasoner HermiT."""

import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import polars as pl
import pytest
from support import ROOT, add_edits, exported, missing, table
from tiny import write_tiny

import mvso_kg
from mvso_kg.mapping.entries import MODULES
from mvso_kg.models.text.encoder import MODELS
from mvso_kg.store.release import module_files
from mvso_kg.store.runs import record_run
from mvso_kg.store.transaction import writing

pytestmark = pytest.mark.slow

HERE = ROOT / "tests/release"
BASE = "https://w3id.org/mvso-kg/data/"
OWN_TRIPLES = [
    (f"<{BASE}concept/en.sad_dog>", "<https://example.org/seenIn>", "<https://example.org/film>"),
    (
        "<https://example.org/film>",
        "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>",
        "<https://example.org/Film>",
    ),
    (
        f"<{BASE}concept/en.sad_dog>",
        "<http://www.w3.org/2004/02/skos/core#scopeNote>",
        '"Not a wet one"@en',
    ),
]
CLASH = "concept:en.happy_dog a mvso:Subcluster ; <urn:undeclared> 1 .\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A graph with every module, its exports, its release, and a copy of that with two faults."""
    folder = tmp_path_factory.mktemp("owl") / "with a space"
    write_tiny(folder / "graph")
    graph = mvso_kg.open(folder / "graph")
    with writing(graph.path) as tables:
        tables["extras"] = pl.DataFrame(OWN_TRIPLES, ["s", "p", "o"], orient="row")
        record_run(tables, "embed", "encoder", "none", model=MODELS["fast"])
    add_edits(
        graph, ["note", "en", "sad_dog", "A note"], ["deprecate", "es", "negro_gato", "triste_gato"]
    )
    graph.cluster()
    for name in ("graph.ttl", "graph.nt", "graph.rdf"):
        graph.export(folder / name)
    graph.release(
        "1",
        folder / "release",
        title="Tiny",
        creators=["A lab", "0000-0002-1825-0097"],
        license="https://example.org/terms",
        date="2026-01-31",
    )
    shutil.copytree(folder / "release", folder / "faulty")
    with (folder / "faulty/core.ttl").open("a") as file:
        file.write(CLASH)
    return folder


def good_files(folder):
    release = folder / "release"
    return [
        *sorted(folder.glob("graph.*")),
        *module_files(release),
        *sorted(release.glob("ontology/*.ttl")),
        release / "skos.ttl",
        release / "metadata.ttl",
    ]


@pytest.fixture(scope="module")
def seen(folder, tmp_path_factory):
    """What the OWL API says, by file and topic. What it saves goes in the folder `saved`."""
    if not (shutil.which("java") and shutil.which("mvn")):
        missing("needs Java and Maven, to run the OWL API")
    jars = tmp_path_factory.mktemp("jars")
    fetch = ["mvn", "-q", "-B", "-f", HERE / "owlapi.xml", "dependency:copy-dependencies"]
    subprocess.run([*fetch, f"-DoutputDirectory={jars}"], check=True)
    (folder / "saved").mkdir()
    files = [*good_files(folder), folder / "faulty/metadata.ttl"]
    check = [
        "java",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        jars / "*",
        HERE / "OwlCheck.java",
        folder / "graph.ttl",
    ]
    done = subprocess.run([*check, folder / "saved", *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    said = defaultdict(list)
    for line in done.stdout.splitlines():
        path, topic, text = line.split("\t", 2)
        said[Path(path), topic].append(text)
    return said


def test_each_file_is_owl_dl_and_consistent_by_itself(folder, seen):
    assert [path.stem for path in module_files(folder / "release")] == list(MODULES)
    for path in good_files(folder):
        assert seen[path, "axioms"], path
        assert seen[path, "fault"] == [], path


def test_the_metadata_opens_the_whole_release_with_its_vocabulary(folder, seen):
    def axioms(*names):
        return sum(int(seen[folder / name, "axioms"][0]) for name in names)

    parts = axioms("graph.ttl", "release/ontology/mvso.ttl", "release/ontology/plutchik.ttl")
    assert axioms("release/metadata.ttl") >= parts


def test_the_check_finds_an_undeclared_term_and_a_contradiction(folder, seen):
    undeclared, contradiction = seen[folder / "faulty/metadata.ttl", "fault"]
    assert "urn:undeclared" in undeclared
    assert contradiction == "inconsistent"


@pytest.mark.parametrize("name", ["graph.ttl", "graph.owl"])
def test_a_save_by_the_owl_api_changes_nothing(folder, seen, tmp_path, name):
    saved = folder / "saved" / name
    assert "NamedIndividual" in saved.read_text("utf-8")
    mvso_kg.build(saved, tmp_path / "graph")
    graph = mvso_kg.open(tmp_path / "graph")
    assert sorted(table(graph, "extras").rows()) == sorted(OWN_TRIPLES)
    assert exported(graph) == (folder / "graph.ttl").read_bytes()
    assert mvso_kg.diff(folder / "graph", saved).is_empty()


@pytest.mark.parametrize("name", ["graph", "release"])
def test_the_declarations_are_no_difference(folder, name):
    assert mvso_kg.diff(folder / name, folder / "graph.ttl").is_empty()
