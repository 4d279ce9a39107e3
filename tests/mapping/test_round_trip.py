"""The one mapping, both ways."""

import polars as pl
import pytest
from support import add_edits
from tiny import write_tiny

import mvso_kg
from mvso_kg.building.curation.scores import emotion_checksums
from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.terms import Edge, entry, link
from mvso_kg.mapping.views import image_counts
from mvso_kg.models.text.encoder import MODELS
from mvso_kg.store.runs import record_run
from mvso_kg.store.schema import TABLES, table
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import writing

MAPPED_TABLES = sorted({name for one in ENTRIES for name in one.tables})


@pytest.fixture
def antonyms(monkeypatch):
    """All that a new kind of edge takes: a table and an entry."""
    monkeypatch.setitem(TABLES, "antonyms", table("anp other"))
    ENTRIES.append(
        entry(
            "mappings",
            "antonyms",
            link("concept:{anp}", "lexinfo:antonym", "concept:{other}"),
            Edge(("ANP", "anp"), "ANTONYM_OF", ("ANP", "other")),
        )
    )
    yield pl.DataFrame({"anp": ["en.happy_dog"], "other": ["en.sad_dog"]})
    ENTRIES.pop()


def test_a_new_edge_is_exported_queried_compared_and_restored(antonyms, tiny, copy_of, tmp_path):
    graph = copy_of(tiny)
    with writing(graph.path) as tables:
        tables["antonyms"] = antonyms

    graph.export(tmp_path / "graph.ttl")
    assert "lexinfo:antonym concept:en.sad_dog" in (tmp_path / "graph.ttl").read_text("utf-8")

    opposed = graph.cypher("MATCH (a:ANP)-[:ANTONYM_OF]->(b:ANP) RETURN a.key, b.key")
    assert opposed.rows() == [("happy_dog", "sad_dog")]

    changes = mvso_kg.diff(tiny.path, graph.path)
    assert changes["label", "what", "new"].rows() == [("happy dog", "antonym", "sad dog")]

    mvso_kg.build(tmp_path / "graph.ttl", tmp_path / "restored")
    restored = Snapshot.open(tmp_path / "restored")
    assert restored.read("antonyms").equals(antonyms)
    assert restored.rows("extras") == 0


@pytest.fixture(scope="module")
def full_and_restored(tmp_path_factory):
    """A graph with rows in every mapped table, and the graph built from its Turtle."""
    folder = tmp_path_factory.mktemp("round-trip")
    write_tiny(folder / "full")
    graph = mvso_kg.open(folder / "full")
    with writing(graph.path) as tables:
        tables["flags"] = pl.DataFrame({"anp": ["en.sad_dog"], "flag": ["sensitive"]})
        tables["added"] = pl.DataFrame({"anp": ["en.sad_dog"], "origin": ["user"]})
        tables["emotion_checksums"] = emotion_checksums(tables["emotions"])
        tables["extras"] = pl.DataFrame({"s": ["<urn:a>"], "p": ["<urn:b>"], "o": ['"c"']})
    add_edits(
        graph,
        ["note", "en", "sad_dog", "A note"],
        ["deprecate", "es", "negro_gato", "triste_gato"],
        ["vouch", "en", "happy_dog", "wd:Q144"],
        ["reject", "en", "sad_dog", "de:lustiger_hund"],
    )
    with writing(graph.path) as tables:
        record_run(tables, "embed", "encoder", "none", model=MODELS["fast"])
    graph.cluster()
    graph.export(folder / "full.ttl")
    mvso_kg.build(folder / "full.ttl", folder / "restored")
    return Snapshot.open(folder / "full"), Snapshot.open(folder / "restored")


@pytest.mark.parametrize("name", sorted(set(MAPPED_TABLES) - {"variants"}))
def test_each_mapped_table_comes_back_from_turtle(full_and_restored, name):
    """Spelling variants are not read back, as they follow from the keys."""
    full, restored = (Projection(graph).scan(name).collect() for graph in full_and_restored)
    if name == "counts":  # RDF has the one count that is in force for each ANP
        full, restored = (
            image_counts(graph.scan("anps"), graph.scan("counts")).sort("anp").collect()
            for graph in full_and_restored
        )
    if name == "edits":  # how a row was typed is the graph folder's own business
        full, restored = full.drop("row", "named_by"), restored.drop("row", "named_by")
    assert full.height > 0
    assert restored.rows() == full.rows()
