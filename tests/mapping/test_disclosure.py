"""Paths, passwords and people's names stay in the graph folder."""

import io
import re

import httpx
import polars as pl
import pytest
from servers_for_tests import explorer, web_server
from support import contents, write_csv
from tiny import write_tiny

import mvso_kg
from mvso_kg.mapping.exports import SUFFIXES
from mvso_kg.models.text.encoder import Encoder
from mvso_kg.store.runs import record_run
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import writing

SECRET = re.compile(r"(?i)hunter2|quill|/home/|Users")
PHOTOS = [
    ("m", "https://quill:hunter2@example.org/a.jpg", "Ann Quill", "Dog by Ann Quill", "CC BY"),
    ("n", "https://example.org/b?id=2&sig=hunter2", "Ann Quill", "Dog", "quill@example.org"),
    ("o", "file:///home/quill/c.jpg", "quill@example.org", "/home/quill/c.jpg", None),
    ("p", "C:\\Users\\quill\\d.jpg", None, "Dog", None),
]


def write_private(folder, photos=PHOTOS):
    """With no stored pseudonyms, like a graph of format 1."""
    write_tiny(folder)
    with writing(folder) as graph:
        rows = pl.DataFrame(photos, ["image", "url", "uploader", "title", "license"], orient="row")
        rows = rows.with_columns(keywords=pl.lit("happy dog"), file=pl.lit("/home/quill/a.jpg"))
        graph["images"] = pl.concat([graph["images"], rows], how="diagonal_relaxed")
        tags = rows.select("image", anp=pl.lit("en.happy_dog"))
        graph["tags"] = pl.concat([graph["tags"], tags])
        run = record_run(graph, "words", "x", "", {"of": "/home/quill/x"}, "/home/quill/mine", "1")
        graph["words"] = graph["words"].with_columns(run=pl.lit(run))
        graph["extras"] = pl.DataFrame(
            {"s": ["<urn:a>"], "p": ["<urn:b>"], "o": ["<file:///home/quill/e.ttl>"]}
        )
    return mvso_kg.open(folder)


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    return write_private(tmp_path_factory.mktemp("private") / "graph")


def leaks(folder):
    found = []
    for name, content in contents(folder).items():
        if name.suffix == ".parquet":
            content = repr(pl.read_parquet(io.BytesIO(content)).rows()).encode()
        found += [(name, one) for one in SECRET.findall(content.decode())]
    return found


def images(graph, **options):
    graph.export(file := io.BytesIO(), modules="images", **options)
    return file.getvalue().decode()


def uploaders(graph):
    nodes = graph.to_networkx(modules="images").nodes(data="uploader")
    return {image: uploader for image, uploader in nodes if uploader}


@pytest.mark.parametrize("format", SUFFIXES)
def test_no_export_leaks(private, tmp_path, format):
    private.export(tmp_path / "out", format, modules="core,mappings,images")
    assert leaks(tmp_path) == []


def test_what_is_harmless_stays_and_names_can_be_asked_for(private):
    assert '"https://example.org/b?id=2"' in images(private)
    assert '"Ann Quill"' in images(private, name_uploaders=True)
    assert "hunter2" not in images(private, name_uploaders=True)


def test_a_release_leaks_nothing_and_equals_its_graph(private, tmp_path):
    private.release("1", tmp_path / "1")
    assert leaks(tmp_path / "1") == []
    assert mvso_kg.diff(tmp_path / "1", private.path).is_empty()
    assert images(mvso_kg.open(tmp_path / "1")) == images(private)


def test_the_explorer_leaks_nothing(private):
    everything = {"query": "SELECT * { ?s ?p ?o FILTER(!isNumeric(?o) && isLiteral(?o)) }"}
    with explorer(private, "--rows", 100_000) as url:
        replies = [
            httpx.get(f"{url}/api/concepts/en.happy_dog"),
            httpx.get(f"{url}/concept/en.happy_dog", headers={"Accept": "text/html"}),
            httpx.get(f"{url}/sparql", params=everything, timeout=60),
        ]
    for reply in replies:
        assert "local:mine" in reply.text
        assert not SECRET.search(reply.text)


def test_a_pseudonym_owes_nothing_to_the_name(private, tmp_path):
    renamed = [(*row[:2], row[2] and row[2][::-1], *row[3:]) for row in PHOTOS]
    names = uploaders(private)
    assert names["m"] == names["n"] != names["o"]
    assert uploaders(write_private(tmp_path / "other", renamed)) == names


def test_a_pseudonym_stays_as_photos_are_added(private, copy_of, tmp_path):
    graph = copy_of(private)
    rows = [("id", "uploader", "tags"), ("1", "Ann Quill", "happy dog")]
    graph.add("photos", write_csv(tmp_path / "more.csv", rows))
    rows[1] = ("1", "Ann Quill", "https://live.staticflickr.com/1/2_3.jpg")
    graph.add("photos", write_csv(tmp_path / "first.csv", [("id", "uploader", "url"), rows[1]]))
    assert uploaders(private).items() < uploaders(graph).items()
    assert len(set(uploaders(graph).values())) == 2


@pytest.mark.parametrize("way", ["rdf", "release"])
def test_a_round_trip_changes_no_pseudonym_and_loses_no_original(sample, copy_of, tmp_path, way):
    graph, out = copy_of(sample), tmp_path / ("out.ttl" if way == "rdf" else "out")
    rows = [("url", "uploader", "tags"), *((*row[1:3], "happy dog") for row in PHOTOS[:2])]
    graph.add("photos", write_csv(tmp_path / "photos.csv", rows))
    supplied = Snapshot.open(graph.path).read("images")
    graph.export(out) if way == "rdf" else graph.release("1", out)
    mvso_kg.build(out, tmp_path / "new")
    assert images(mvso_kg.open(tmp_path / "new")) == images(graph)
    mvso_kg.build(out, graph.path)
    assert Snapshot.open(graph.path).read("images").equals(supplied)


def test_a_local_model_is_found_again_by_its_revision(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/config.json").write_text("{}")
    revision = Encoder(str(tmp_path / "mine")).revision
    assert Encoder("local:mine", revision).revision == revision
    with pytest.raises(mvso_kg.MvsoError, match="--encoder"):
        assert Encoder("local:mine", "another").revision


@pytest.mark.parametrize(
    "form",
    [
        "http://ann:hunter2@{}/x",
        "http://ann:hunter2/x@{}/x",
        "http://{}/x?token=hunter2",
        "ftp://ann:hunter2@{}/x",
        "ann:hunter2@{}/x",
    ],
)
def test_no_error_prints_a_password(form, run, tiny, copy_of, tmp_path, monkeypatch):
    monkeypatch.setenv("FLICKR_API_KEY", "hunter2key")
    graph = copy_of(tiny)
    with web_server(lambda path: (404, {}, path.encode())) as server:
        url = form.format(server.removeprefix("http://"))
        outcomes = [
            run("fetch", "-o", tmp_path / "mvso", "--url", url),
            run("crawl", "-o", tmp_path / "crawl", "-l", "en", "--delay", 0, "--url", url),
            run("load", graph, url),
        ]
        assert [outcome.code for outcome in outcomes] == [2, 2, 2]
        assert not any("Usage" in outcome.err for outcome in outcomes)
        graph.add("photos", write_csv(tmp_path / "a.csv", [("url", "tags"), (url, "happy dog")]))
        outcomes.append(run("download", graph, "-o", tmp_path / "photos", "--delay", 0))
    assert "hunter2" not in str(outcomes) + (tmp_path / "photos/downloads.csv").read_text()
