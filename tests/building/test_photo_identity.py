import shutil

import polars as pl
import pytest
from support import write_csv

import mvso_kg
from mvso_kg.base.progress import silent
from mvso_kg.building.photo_metadata import store_images
from mvso_kg.discovery.corpus import shards_of
from mvso_kg.photos.detect import _Pass
from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.photos.identity import short_id
from mvso_kg.readers.streams import Tally
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import writing

TAGGED = ("id", "tags")
PETS = [TAGGED, (1, "happy dog"), (2, "sad dog"), (3, "a park")]


class Project:
    """A folder that holds a graph and the tables of its photos."""

    def __init__(self, folder):
        self.folder = folder
        self.there_before = self.read("images")["image"].implode()

    def read(self, name):
        return Snapshot.open(self.folder / "graph").read(name)

    def add(self, name, rows=None):
        path = self.folder / name
        if rows:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_csv(path, rows)
        mvso_kg.open(self.folder / "graph").add("photos", path)

    def new(self, name="images"):
        return self.read(name).filter(~pl.col("image").is_in(self.there_before))

    def move(self):
        self.folder = self.folder.rename(self.folder.with_name("moved"))

    def store(self, *photos):
        with writing(self.folder / "graph") as graph:
            store_images(graph, [pl.DataFrame(photos)], silent)


@pytest.fixture
def project(tiny, tmp_path):
    shutil.copytree(tiny.path, tmp_path / "project" / "graph")
    return Project(tmp_path / "project")


def test_tables_of_one_name_keep_their_own_photos(project):
    project.add("2023/photos.csv", [TAGGED, (1, "happy dog")])
    project.add("2024/photos.csv", [TAGGED, (1, "sad dog")])
    project.move()
    project.add("2024/photos.csv", [TAGGED, (1, "old house")])
    project.add("2023/photos.csv")
    assert project.new()["image", "keywords"].rows() == [
        ("row-2024_photos-1", "old house"),
        ("row-photos-1", "happy dog"),
    ]


def test_discovery_tells_tables_of_one_name_apart_but_not_copies(tmp_path):
    for year, tag in (("2023", "a"), ("2024", "b"), ("copy", "b")):
        (tmp_path / year).mkdir()
        write_csv(tmp_path / year / "photos.csv", [TAGGED, (1, tag)])
    (shard,) = shards_of([tmp_path])
    ids = [next(read_photos(stream, Tally("")))["id"].item() for stream in shard.streams]
    assert ids == ["row-photos-1", "row-2024_photos-1", "row-2024_photos-1"]


def test_a_table_that_moved_alone_and_was_corrected_is_recognised(project):
    project.add("a/photos.csv", PETS)
    shutil.rmtree(project.folder / "a")
    project.add("b/pets.csv", [*PETS[:-1], (3, "old house")])
    assert project.new()["keywords"].to_list() == ["happy dog", "sad dog", "old house"]


def test_a_near_copy_needs_a_collection(project):
    project.add("a/photos.csv", PETS)
    rows = [*PETS[:-1], (3, "old house")]
    with pytest.raises(mvso_kg.MvsoError, match=r"line 4: this may be a corrected copy"):
        project.add("b/photos.csv", rows)
    project.add("b/photos.csv", [(*TAGGED, "collection"), *((*row, "b") for row in rows[1:])])
    assert project.new().height == 6


@pytest.mark.parametrize("title", ["Rex", ""])
def test_a_table_without_ids_may_be_sorted(project, title):
    rows = [(title, "sad dog"), (title, "happy dog"), (title, "sad dog")]
    project.add("photos.csv", [("title", "tags"), *rows])
    before = project.new()
    project.move()
    project.add("photos.csv", [("title", "tags"), *sorted(rows)])
    assert before.height == 3
    assert project.new().equals(before)


@pytest.mark.parametrize("content", [b"a photo", None])
def test_files_move_with_their_project(project, content):
    for year in ("2023", "2024"):
        project.add(f"{year}/photos.csv", [("title",), ("x",)])
        if content:
            (project.folder / year / "a.jpg").write_bytes(content + year.encode())
        project.add(f"{year}/photos.csv", [("file", "tags"), ("a.jpg", year)])
    before = project.new().drop_nulls("file")
    project.move()
    for year in ("2023", "2024"):
        project.add(f"{year}/photos.csv")
    after = project.new().drop_nulls("file")
    assert before.height == 2
    assert after.drop("file").equals(before.drop("file"))
    assert after["file"].str.contains("moved").all()


def test_detection_finds_the_photo_of_a_file_that_moved(project, tmp_path):
    (project.folder / "a.jpg").write_bytes(b"a photo")
    project.add("photos.csv", [("file",), ("a.jpg",)])
    moved = (project.folder / "a.jpg").rename(tmp_path / "a.jpg")
    with writing(project.folder / "graph") as graph:
        (chunk,) = _Pass(graph, [moved], tmp_path, ()).chunks()
    assert chunk["image", "file"].rows() == [(project.new()["image"].item(), str(moved))]


def test_photos_of_format_1_keep_their_ids(project):
    (file := project.folder / "a.jpg").write_bytes(b"a photo")
    blank = {"title": None, "keywords": "happy dog", "file": None}
    project.store(
        blank | {"image": short_id("file", str(file)), "file": str(file)},
        blank | {"image": "row-photos-1"},
        blank | {"image": short_id("row", "line 2"), "title": "Rex"},
        blank | {"image": short_id("row", "line 3")},
    )
    before = project.new()["image"].to_list()
    project.move()
    project.add("files.csv", [("file", "tags"), ("a.jpg", "happy dog")])
    project.add("photos.csv", [TAGGED, (1, "happy dog")])
    project.add("plain.csv", [("title", "tags"), ("", "happy dog"), ("Rex", "happy dog")])
    assert project.new()["image"].to_list() == before


def test_a_corrected_key_replaces_what_its_own_table_listed(project):
    header, url = ("url", "language", "key"), "https://example.org/b.jpg"
    project.add("a.csv", [header, (url, "en", "happy_dog")])
    project.add("b.csv", [header, (url, "en", "old_house")])
    project.add("a.csv", [header, (url, "en", "sad_dog"), (url, "en", "absent_cat")])
    assert project.new("tags")["anp"].to_list() == ["en.old_house", "en.sad_dog"]
    assert "en.absent_cat" in project.new("listings")["anp"]


def test_a_photo_has_the_tags_of_all_its_rows(project):
    project.add("photos.csv", [TAGGED, (1, "happy dog"), (1, "sad dog")])
    assert project.new()["keywords"].to_list() == ["happy dog; sad dog"]
