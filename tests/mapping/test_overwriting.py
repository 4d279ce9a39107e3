"""A command writes over its own untouched output, and over nothing else."""

import shutil

import pytest
from support import contents, write_csv

from mvso_kg.base.errors import InputError
from mvso_kg.base.outputs import write_outputs


@pytest.mark.parametrize("format", ["turtle", "jsonld", "graphml", "sssom", "neo4j-csv"])
def test_our_own_export_is_replaced_until_someone_edits_it(tiny, tmp_path, format):
    out = tmp_path / "out"
    for languages in ("en", "de,en", ()):
        tiny.export(out, format, languages=languages)
    exported = contents(tmp_path)
    edited = out / "ANP.csv" if out.is_dir() else out
    edited.write_bytes(edited.read_bytes() + b"\n")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="--replace"):
        tiny.export(out, format, languages="en")
    assert contents(tmp_path) == before
    tiny.export(out, format, replace=True)
    assert contents(tmp_path) == exported


def test_another_file_needs_replace(tiny, run, tmp_path):
    table = write_csv(tmp_path / "counts.tsv", [("key", "images")])
    assert run("export", tiny, "-o", table).code == 2
    assert table.read_text() == "key,images\n"
    assert run("export", tiny, "-o", table, "--replace").code == 0


def test_a_file_with_nothing_to_lose_is_replaced(tiny, run, tmp_path):
    (tmp_path / "empty.ttl").touch()
    (tmp_path / "same.ttl").write_bytes(run("export", tiny).out.encode())
    tiny.export(tmp_path / "empty.ttl")
    tiny.export(tmp_path / "same.ttl")
    tiny.export(tmp_path / "same.ttl", languages="en")


def test_a_graph_and_a_release_are_never_written_over(tiny, tiny_release, copy_of, run, tmp_path):
    other, release = copy_of(tiny).path, shutil.copytree(tiny_release, tmp_path / "1.0")
    (tmp_path / "link.ttl").symlink_to(release / "core.ttl")
    before = contents(tmp_path)
    for target in (
        *(other / "manifest.json", next((other / "tables").iterdir()), tmp_path / "link.ttl"),
        *(release / "core.ttl", release / "shapes/new.ttl", release),
    ):
        for command in (["export", "-f", "turtle"], ["export", "-f", "neo4j-csv"]):
            assert run(*command, tiny, "-o", target, "--replace").code == 2
    assert run("report", tiny, "-o", release / "validation.html", "--replace").code == 2
    assert run("release", tiny, "2", "-o", release / "2").code == 2
    assert contents(tmp_path) == before
    tiny.export(other / "beside.ttl")


def test_files_for_neo4j_leave_other_files_in_their_folder(tiny, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="--replace"):
        tiny.export(tmp_path, "neo4j-csv")
    tiny.export(tmp_path, "neo4j-csv", replace=True)
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert (tmp_path / "ANP.csv").exists()


def test_one_refusal_writes_none_of_several_files(tmp_path):
    (tmp_path / "b.svg").write_text("mine")
    with pytest.raises(InputError, match="--replace"):
        write_outputs({tmp_path / "a.svg": b"a", tmp_path / "b.svg": b"b"})
    assert [path.name for path in tmp_path.iterdir()] == ["b.svg"]


def test_an_edited_table_of_downloads_is_kept(tiny, tmp_path, copy_of):
    graph, folder = copy_of(tiny), tmp_path / "photos"
    graph.download(folder)
    graph.download(shutil.copytree(folder, tmp_path / "moved", copy_function=shutil.copyfile))
    (folder / "downloads.csv").write_text("mine")
    with pytest.raises(InputError, match="edited"):
        graph.download(folder)
