"""With spans of 200 photos, a small synthetic collection takes the paths of a large one."""

import shutil

import polars as pl
import pytest
from polars.testing import assert_frame_equal
from support import ROOT
from synthetic import add_synthetic_photos

import mvso_kg
from mvso_kg.base.errors import MvsoError
from mvso_kg.mapping import projection
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import triple_count
from mvso_kg.query.catalogue import answers
from mvso_kg.query.engines import ladybug, oxigraph
from mvso_kg.release.validation import photos
from mvso_kg.store import spans
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import writing


@pytest.fixture(scope="module")
def collection(tiny, tmp_path_factory):
    graph = mvso_kg.open(shutil.copytree(tiny.path, tmp_path_factory.mktemp("scale") / "graph"))
    add_synthetic_photos(graph, 1_000)
    return graph


@pytest.fixture
def large(monkeypatch):
    def make():
        monkeypatch.setattr(spans, "PHOTOS_A_SPAN", 200)
        monkeypatch.setattr(photos, "_PIECE_BYTES", 50_000)
        monkeypatch.setattr(answers, "PHOTOS_A_SLICE", 300)
        monkeypatch.setattr(ladybug, "_ROWS_A_BATCH", 7)
        for module, name in (
            (photos, "MOST_PHOTOS_WHOLE"),
            (oxigraph, "MOST_PHOTOS"),
            (projection, "MOST_PHOTOS_AT_ONCE"),
            (ladybug, "MOST_PHOTOS_AT_ONCE"),
        ):
            monkeypatch.setattr(module, name, 500)

    return make


@pytest.mark.parametrize("suffix", ["ttl", "jsonld", "rdf"])
def test_an_export_in_spans_has_the_same_triples(collection, large, tmp_path, suffix):
    collection.export(whole := tmp_path / f"whole.{suffix}")
    large()
    collection.export(parts := tmp_path / f"parts.{suffix}")
    assert whole.read_bytes() != parts.read_bytes()
    assert_frame_equal(
        triples := read_triples([whole]), read_triples([parts]), check_row_order=False
    )
    is_declaration = pl.col("p").str.ends_with("#type>") & pl.col("o").str.contains(
        "/owl#|rdf-schema#Datatype"
    )
    stated = triples.filter(~is_declaration)
    assert triple_count(projection.Projection(Snapshot.open(collection.path))) == stated.height


def test_queries_answer_alike(collection, copy_of, large):
    names = ("co-occurrence", "cluster-pictures", "cluster-companions")
    expected = list(map(collection.query, names))
    large()
    for rows, found in zip(expected, map(copy_of(collection).query, names), strict=True):
        assert_frame_equal(found, rows)


def test_validation_in_spans_finds_the_same_faults(collection, copy_of, large, tmp_path):
    with writing((graph := copy_of(collection)).path) as stored:
        rows = stored["detections"].with_row_index()
        stored["detections"] = rows.with_columns(
            score=pl.when(pl.col("index") == 2_000).then(2.0).otherwise("score")
        )
        stored["images"] = stored["images"].filter(pl.col("image") != rows["image"][500])
    expected = graph.validate().findings.filter(severity="error")
    assert set(expected["code"]) == {"detection", "dangling-reference"}
    large()
    found = graph.validate().findings.filter(severity="error")
    assert set(found["code"]) == set(expected["code"])
    assert found.filter(code="detection").equals(expected.filter(code="detection"))
    with pytest.raises(MvsoError, match="error"):
        graph.release("1", tmp_path / "release")


def test_a_release_in_spans_validates_and_a_diff_counts_photos(tiny, collection, large, tmp_path):
    large()
    collection.release("1", tmp_path / "release")
    assert mvso_kg.diff(collection.path, tmp_path / "release").is_empty()
    added = mvso_kg.diff(tiny.path, tmp_path / "release").filter(kind="photos", change="added")
    assert added.filter(what="photos")["new"].item() == "1,000"


def test_what_needs_all_photos_at_once_names_its_limit_and_the_way_on(collection, large):
    large()
    with pytest.raises(MvsoError, match=r"up to 500 photos.*mvso-kg load"):
        collection.sparql("ASK {}")
    assert collection.sparql("ASK { ?anp a mvso:ANP }", modules="core").item()
    with pytest.raises(MvsoError, match=r"up to 500 photos.*mvso-kg load"):
        collection.validate(shapes=ROOT / "shapes/skos.ttl")
    with pytest.raises(MvsoError, match=r"up to 500.*neo4j-csv"):
        collection.to_networkx()
