"""Each writing command, killed or out of room. `make faults` runs 108 kills, and `make test` 12."""

import contextlib
import os
import random
import resource
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import changed_source, contents, write_csv
from synthetic import write_synthetic_table

import mvso_kg
from mvso_kg.readers.sample import sample_folder
from mvso_kg.store.integrity import faults
from mvso_kg.store.snapshot import Snapshot

KILLS_A_COMMAND = int(os.environ.get("MVSO_KG_KILLS", "1"))
COMMANDS = [
    "build ../source -o graph",
    "add graph photos ../photos.csv",
    "add graph edits ../edits.csv",
    "add graph ratings ../ratings.csv",
    "embed graph ../photos.csv",
    "match graph --threshold 0.7",
    "cluster graph --method kmeans",
    "faces graph ../faces",
    "detect graph ../faces -l nl",
    "tasks graph votes -o out",
    "release graph 1 -o out",
    "export graph -f neo4j-csv -o out",
]


@pytest.fixture(scope="module")
def place(sample, data, tmp_path_factory):
    """Makes a folder with a copy of the sample, beside the commands' inputs."""
    inputs = tmp_path_factory.mktemp("faults")
    changed_source(sample_folder(), inputs / "source", 0.04)
    write_synthetic_table(sample, 3_000, inputs / "photos.csv")
    write_csv(
        inputs / "edits.csv",
        [("action", "language", "key", "value"), ("deprecate", "en", "sad dog", "")],
    )
    write_csv(
        inputs / "ratings.csv",
        [("language", "key", "worker", "answer"), *(("en", "happy dog", n, 5) for n in range(5))],
    )
    (inputs / "faces").mkdir()
    shutil.copy(min((data / "faces").rglob("*.jpg")), inputs / "faces")

    def new(name="trial"):
        shutil.rmtree(inputs / name, ignore_errors=True)
        shutil.copytree(
            sample.path, inputs / name / "graph", ignore=shutil.ignore_patterns("cache")
        )
        return inputs / name

    return new


def start(command, folder, **options):
    arguments = [sys.executable, "-m", "mvso_kg", *command.split()]
    return subprocess.Popen(
        arguments,
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


def finish(command, folder):
    errors = (process := start(command, folder)).communicate()[1]
    assert process.returncode == 0, errors


def state(folder):
    """The graph's tables, having checked that they are whole, and what else was written."""
    graph = Snapshot.open(folder / "graph")
    assert not list(faults(graph))
    return graph.tables, contents(folder / "out")


def until_it_writes(process, folder):
    def listing():
        return {*folder.iterdir(), *(folder / "graph/tables").iterdir()}

    before = listing()
    while listing() == before and process.poll() is None:
        time.sleep(0.0005)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_the_old_or_the_new_and_running_again_succeeds(place, command):
    old, began = state(folder := place()), time.monotonic()
    finish(command, folder)
    new, seconds, draw = state(folder), time.monotonic() - began, random.Random(command)
    assert new != old
    kills = 0
    while kills < KILLS_A_COMMAND:
        process = start(command, folder := place())
        if kills % 2:
            with contextlib.suppress(subprocess.TimeoutExpired):
                began = time.monotonic()
                process.wait(draw.uniform(0, seconds))
                seconds = time.monotonic() - began  # caches have made it quicker
        else:  # most of a run is computing, so half of the kills wait for the writing
            until_it_writes(process, folder)
            time.sleep(draw.expovariate(200))
        process.kill()
        process.communicate()
        kills += process.returncode == -9
        tables, written = state(folder)
        assert tables in (old[0], new[0])
        assert written in (old[1], new[1])
        if not written:
            finish(command, folder)
        assert state(folder) == new
        assert not list(folder.glob(".*"))


@pytest.mark.parametrize(
    "command", [COMMANDS[1], COMMANDS[2], *COMMANDS[-2:], "query graph counts"]
)
def test_without_room_it_says_so_and_leaves_all_as_it_was(place, command):
    old = state(folder := place())
    process = start(
        command,
        folder,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3_000, 3_000)),
    )
    errors = process.communicate()[1]
    assert (process.returncode, "Traceback" in errors) == (2, False), errors
    assert state(folder) == old
    finish(command, folder)


def test_two_writers_both_land_and_a_reader_sees_only_whole_graphs(place):
    graph = mvso_kg.open((folder := place()) / "graph")
    with ThreadPoolExecutor() as pool:
        writers, seen = [pool.submit(finish, command, folder) for command in COMMANDS[1:4]], set()
        while not all(writer.done() for writer in writers):
            seen.add(graph.show("happy dog")["images"].item())
        [writer.result() for writer in writers]
    stored = Snapshot.open(graph.path)
    assert (stored.rows("images"), stored.rows("retired"), stored.rows("verdicts")) == (3_000, 1, 1)
    assert seen <= {None, graph.show("happy dog")["images"].item()}


@pytest.mark.parametrize("engine", ["cypher", "sparql"])
def test_a_corrupt_cache_is_built_again(tiny, copy_of, engine):
    expected = (graph := copy_of(tiny)).query("counts", engine=engine)
    draw = random.Random(0)
    for path in (
        path for path in (graph.path / "cache").rglob("*") if path.is_file() and path.name != "seal"
    ):
        path.write_bytes(draw.randbytes(path.stat().st_size))
    assert graph.query("counts", engine=engine).equals(expected)
