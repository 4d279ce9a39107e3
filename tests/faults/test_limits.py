"""Input past a limit is refused quickly, with a message, in little memory."""

import gzip
import resource
import subprocess
import sys

import pytest

CAP = 1_500 * 2**20


def sparse(size):
    return lambda path: path.touch() or path.open("r+b").truncate(size)


def packed(piece, times):
    return lambda path: path.write_bytes(gzip.compress(piece) * times)


def holding(text):
    return lambda path: path.write_text(text)


@pytest.mark.parametrize(
    ("command", "name", "write", "message"),
    [
        ("add GRAPH counts", "a.csv", sparse(2**33), "larger than 128 MB"),
        ("add GRAPH edits", "a.csv", holding("a\n" * 2_000_001), "more than 2,000,000 lines"),
        ("add GRAPH votes", "a.csv", holding("a," * 50_001), "more than 100,000 characters"),
        ("add GRAPH photos", "a.csv.gz", packed(b"a" * 2**20, 4_000), "a line is over the limit"),
        ("add GRAPH photos", "a.json", holding('{"a":' * 200_000), "nested too deeply"),
        ("validate", "a.nt", sparse(2**33), "read whole"),
        ("validate", "a.ttl", holding("<a:a> <a:b> " + "[ <a:b> " * 200_000), "not valid Turtle"),
        ("validate", "a.jsonld", holding('{"a:b":' * 200_000), "nested too deeply"),
    ],
)
def test_it_is_refused_under_a_cap_on_memory(
    tiny, copy_of, tmp_path, command, name, write, message
):
    write(tmp_path / name)
    arguments = [copy_of(tiny).path if word == "GRAPH" else word for word in command.split()]
    done = subprocess.run(
        [sys.executable, "-m", "mvso_kg", *arguments, tmp_path / name],
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
    )
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr[-500:]
