"""What released versions wrote, in `stored/`, still opens whole. Never write those files again."""

import json
import shutil

import pytest
from support import ROOT, add_edits

import mvso_kg
from mvso_kg.store.schema import BASE, FORMAT_VERSION, TABLES
from mvso_kg.store.snapshot import Snapshot

STORED = ROOT / "tests/stored"


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def folder(request, tmp_path):
    return shutil.copytree(STORED / f"format-{request.param}", tmp_path / "stored")


def test_every_row_reads_back(folder):
    graph = Snapshot.open(folder / "graph")
    for name, parts in json.loads((folder / "graph/manifest.json").read_text())["tables"].items():
        table = TABLES[name.removeprefix(BASE)]
        assert table.conform(graph.read(name)).height == sum(part["rows"] for part in parts)
    opened = mvso_kg.open(folder / "graph")
    assert opened.show("happy dog")["sentiment", "top_emotion", "images"].row(0) == (
        1.0,
        "joy",
        100,
    )
    assert opened.query("portrait-scores").filter(key="happy_dog")["faces"].item() == 2


def test_the_graph_and_its_release_validate_agree_and_go_on(folder):
    graph, release = folder / "graph", folder / "release"
    assert mvso_kg.validate(graph).passes("error")
    assert mvso_kg.validate(release).passes("error")
    assert mvso_kg.diff(release, graph).is_empty()
    assert mvso_kg.diff(release / "core.ttl", graph).filter(change="removed").is_empty()
    add_edits(mvso_kg.open(graph), ["relabel", "en", "sad_dog", "unhappy dog"])
    mvso_kg.open(graph).release("2", folder / "next", previous=release)
    assert "unhappy dog" in (folder / "next/NOTES.md").read_text()
