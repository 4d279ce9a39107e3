import inspect
import re

import pytest

import mvso_kg
from mvso_kg.building import additions, clustering_methods, matching
from mvso_kg.cli.app import JOBS

COMMANDS = {command.__name__: command for job in JOBS.values() for command in job}


def test_commands_are_listed_by_job(run):
    out = run("--help").out
    for job, commands in JOBS.items():
        section = out.partition(f"\n{job}:\n")[2].partition("\n\n")[0]
        assert re.findall(r"^  (\w+)", section, re.MULTILINE) == [c.__name__ for c in commands]


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("cluster", clustering_methods.METHODS),
        ("match", matching.METHODS),
        ("add", additions.KINDS),
    ],
)
def test_the_help_names_every_choice(run, command, names):
    unwrapped = re.sub(r"-\n +", "-", run(command, "-h").out)
    choices = re.search(r"--method NAME(.*?)\n  -", unwrapped, re.DOTALL)
    assert set(names) <= set(re.findall(r"[\w-]+", choices[1] if choices else unwrapped))


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"query"}))
def test_a_command_has_the_defaults_of_its_call(name):
    call = getattr(mvso_kg.Graph, name, None) or getattr(mvso_kg, name)
    options = inspect.signature(COMMANDS[name]).parameters
    for one in inspect.signature(call).parameters.values():
        if one.name in options and one.default is not one.empty:
            assert options[one.name].default == one.default, one.name


def test_the_help_shows_the_real_default(run):
    assert re.search(r"--threshold [^[]*\[default: \(0\.6\)\]", run("match", "--help").out)


@pytest.mark.parametrize(
    ("line", "offered"),
    [("clu", "cluster"), ("cluster graph --hi", "--hierarchy"), ("diff a b -f m", "markdown")],
)
def test_the_shell_completes(run, monkeypatch, line, offered):
    monkeypatch.setenv("_MVSO_KG_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"mvso-kg {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    assert run().out.split() == [offered]


def test_the_version_is_printed(run):
    assert re.fullmatch(r"mvso-kg, version \d\S+\n", run("--version").out)


def test_a_method_may_be_in_capitals(sample, run):
    assert run("cluster", sample, "--method", "KMeans", "--inertia", "2", "-f", "JSON").rows


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cluster", "--method", "best"], "kmeans"),
        (["match", "--method", "best"], "translation"),
        (["add", "songs", "a.csv"], "translations"),
        (["cluster", "--choose", "kmeans", "--seed", "0"], "no other option"),
        (["cluster", "-k", "0"], "--clusters"),
        (["search", "dog", "-f", "xml"], "json"),
        (["show"], "TEXT"),
    ],
)
def test_bad_arguments_exit_with_2_and_say_why(sample, copy_of, run, arguments, message):
    outcome = run(arguments[0], copy_of(sample), *arguments[1:])
    assert outcome.code == 2
    assert message in outcome.err
