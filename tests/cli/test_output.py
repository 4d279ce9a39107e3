import csv
import subprocess
import sys

import pytest
from support import AWKWARD_KEYS


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "polars", "pydantic", "rich"}),
        (["show", "{}", "happy dog"], {"numpy", "rdflib", "torch"}),
    ],
)
def test_quick_commands_import_nothing_heavy(sample, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "mvso_kg"]
    command += [argument.format(sample.path) for argument in arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not unwanted & {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_json_keeps_keys_exactly_and_csv_disarms_formulas(awkward, run):
    keys = {row["key"] for row in run("query", awkward, "concepts", "--format", "json").rows}
    assert set(AWKWARD_KEYS) <= keys
    rows = list(csv.DictReader(run("query", awkward, "concepts", "-f", "csv").out.splitlines()))
    assert {row["key"] for row in rows} - keys == {"'=1+1_sum", "'-dash_*"}
    assert "-2.597" in {row["sentiment"] for row in rows}


def test_a_table_is_aligned_and_escapes_control_characters(sample, run):
    query = r'SELECT ?a ?n { VALUES (?a ?n) { ("狗" 1) ("x\ny" 10) } }'
    assert run("query", sample, "--sparql", query).out.splitlines() == [
        "a      n",
        "----  --",
        "狗     1",
        r"x\ny  10",
    ]


def test_query_alone_lists_the_names(sample, run):
    names = {row["name"] for row in run("query", sample, "--format", "json").rows}
    assert {"concepts", "matches", "shared-clusters"} <= names


def test_a_missing_graph_gets_a_message(tmp_path, run):
    outcome = run("show", tmp_path / "none", "dog")
    assert (outcome.code, "is not a graph" in outcome.err) == (2, True)
