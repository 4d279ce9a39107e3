import pytest
from support import contents, sample_scores, write_csv, write_source

import mvso_kg
from mvso_kg.store import spans
from mvso_kg.store.snapshot import Snapshot

TAGS = "MATCH (i:Image)-[:TAGGED_WITH]->(a:ANP) RETURN i.title, a.id ORDER BY i.title, a.id"


def add(graph, *rows, header=("id", "title", "tags")):
    return graph.add("photos", write_csv(graph.path.parent / "photos.csv", [header, *rows]))


def test_tags_become_edges_and_counts_and_a_photo_can_be_corrected(sample, copy_of):
    graph = copy_of(sample)
    add(
        graph, (1, "a", "HappyDog, park"), (2, "b", "happy dog, Alter Hund"), (3, "c", "happy, dog")
    )
    assert graph.cypher(TAGS).rows() == [
        ("a", "en.happy_dog"),
        ("b", "de.alter_hund"),
        ("b", "en.happy_dog"),
    ]
    assert graph.show("happy dog")["images"].item() == 2
    add(graph, (2, "", "old dog, park"))
    assert graph.cypher(TAGS).rows() == [("a", "en.happy_dog"), ("b", "en.old_dog")]
    assert graph.validate().passes()


def test_a_rebuild_keeps_photos_and_tags_them_with_new_anps(sample, copy_of, tmp_path):
    graph, scores = copy_of(sample), sample_scores()
    add(graph, (1, "a", "happy dog, joyful dog"))
    scores["en"]["joyful_dog"] = scores["en"].pop("happy_dog")
    mvso_kg.build(write_source(tmp_path / "source", scores), graph.path)
    assert graph.cypher(TAGS).rows() == [("a", "en.joyful_dog")]
    assert graph.validate().passes()


def test_the_tables_do_not_depend_on_the_spans(sample, copy_of, monkeypatch):
    rows = [
        (n * 37 % 200, f"t{n % 200}", ["happy dog, a", "old dog, b"][n % 2]) for n in range(300)
    ]
    add(whole := copy_of(sample, "whole"), *rows)
    monkeypatch.setattr(spans, "PHOTOS_A_SPAN", 50)
    for start in range(0, 300, 100):
        add(
            cut := copy_of(sample, "cut") if not start else mvso_kg.open(whole.path.parent / "cut"),
            *rows[start : start + 100],
        )
    one, other = Snapshot.open(whole.path), Snapshot.open(cut.path)
    assert len(other.tables["images"]) > 2
    for name in ("images", "tags", "counts"):
        assert one.read(name).equals(other.read(name))


def test_no_export_or_release_says_where_a_photo_lies(tiny, copy_of, tmp_path):
    graph = copy_of(tiny)
    add(graph, ("private-folder/a.jpg", "happy dog"), header=("file", "tags"))
    graph.release("1", release := tmp_path / "release")
    assert not any(b"private-folder" in content for content in contents(release).values())
    assert Snapshot.open(release).read("images")["file"].count() == 0
    mvso_kg.build(release, graph.path)
    assert Snapshot.open(graph.path).read("images")["file"].count() == 1


def test_a_refused_file_leaves_nothing_behind(tiny, copy_of):
    before = contents((graph := copy_of(tiny)).path)
    with pytest.raises(mvso_kg.MvsoError, match="most rows"):
        add(graph, (1, 2, 3, 4))
    assert contents(graph.path) == before
