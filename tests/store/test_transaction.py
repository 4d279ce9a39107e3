import json
import os
import threading

import polars as pl
import pytest
from support import contents

import mvso_kg
from mvso_kg.base.errors import GraphError
from mvso_kg.store.cache import cached
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import writing


def add_variant(folder, anp):
    with writing(folder, create=True) as graph:
        graph.upsert("variants", pl.DataFrame({"anp": [anp], "other": ["z"]}))


def test_a_reader_keeps_its_view_while_the_graph_is_written(tmp_path):
    add_variant(tmp_path, "a")
    reader = Snapshot.open(tmp_path)
    add_variant(tmp_path, "b")
    assert reader.read("variants")["anp"].to_list() == ["a"]
    assert Snapshot.open(tmp_path).read("variants")["anp"].to_list() == ["a", "b"]


def test_replaced_parts_go_after_their_revision_and_their_period_of_grace(tmp_path):
    add_variant(tmp_path, "a")
    [first] = Snapshot.open(tmp_path).parts()
    os.utime(first, (0, 0))
    add_variant(tmp_path, "b")
    mvso_kg.open(tmp_path).drop_history(1)
    assert first.exists()
    os.utime(first, (0, 0))
    add_variant(tmp_path, "c")
    assert not first.exists()


def test_an_error_leaves_the_graph_as_it_was(tmp_path):
    add_variant(tmp_path, "a")
    before = contents(tmp_path)
    with pytest.raises(ZeroDivisionError), writing(tmp_path) as graph:
        graph["variants"] = graph["variants"].clear()
        raise ZeroDivisionError
    assert contents(tmp_path) == before


def test_writers_take_turns(tmp_path):
    add_variant(tmp_path, "first")
    writers = [threading.Thread(target=add_variant, args=(tmp_path, str(n))) for n in range(6)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert Snapshot.open(tmp_path).rows("variants") == 7


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_folder_that_is_not_ours_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text('{"name": "a web app"}')
    before = contents(tmp_path)
    with pytest.raises(GraphError, match="not an mvso-kg"):
        add_variant(tmp_path, "a")
    assert contents(tmp_path) == before


def test_a_truncated_table_is_named(tmp_path):
    add_variant(tmp_path, "a")
    [part] = Snapshot.open(tmp_path).parts()
    part.write_bytes(part.read_bytes()[:-9])
    with pytest.raises(GraphError, match="the table variants is truncated"):
        Snapshot.open(tmp_path).read("variants")


def test_a_newer_format_is_named(tmp_path):
    add_variant(tmp_path, "a")
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    with pytest.raises(GraphError, match="newer format version 99"):
        Snapshot.open(tmp_path)


def test_a_cache_is_filled_once_and_again_when_damaged(tmp_path):
    fills = []

    def read():
        def fill(folder):
            fills.append((folder / "db").write_text("whole"))

        with cached(tmp_path, "name", fill) as folder:
            return (folder / "db").read_text()

    assert (read(), read(), len(fills)) == ("whole", "whole", 1)
    (tmp_path / "cache/name/db").write_text("torn")
    assert (read(), len(fills)) == ("whole", 2)
