"""What a user gets from `pip install`, in a new environment and outside the checkout."""

import ast
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support import ROOT, contents, write_csv

UV = (sys.executable, "-m", "uv")


def attempt(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def call(*command, cwd):
    done = attempt(*command, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A bare git repository of the checkout as it is now, without what git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    call("git", "init", "--bare", cwd=folder)
    git = ("git", "--git-dir", folder, "--work-tree", ROOT)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    call(*git, "add", ".", cwd=ROOT)
    call(*git, *author, "commit", "-m", "Test", cwd=ROOT)
    return folder


@pytest.fixture(scope="module")
def plain(repository, tmp_path_factory):
    """An environment with the wheel and its dependencies, and no extra."""
    folder = tmp_path_factory.mktemp("plain")
    call("git", "clone", repository, "clone", cwd=folder)
    call(*UV, "build", "--wheel", "clone", "--out-dir", "dist", cwd=folder)
    shutil.rmtree(folder / "clone")
    [wheel] = folder.glob("dist/*.whl")
    call(*UV, "venv", "--python", sys.executable, "environment", cwd=folder)
    options = ("--python", "environment", "--compile-bytecode", "-c", ROOT / "constraints.txt")
    call(*UV, "pip", "install", *options, wheel, cwd=folder)
    yield folder / "environment"
    shutil.rmtree(folder)


def test_the_plain_install_has_no_torch_and_is_under_1_gb(plain):
    [packages] = plain.glob("lib/*/site-packages")
    heavy = ("torch", "transformers", "nvidia", "triton")
    assert [path.name for path in packages.iterdir() if path.name.startswith(heavy)] == []
    assert sum(path.stat().st_size for path in packages.rglob("*") if path.is_file()) < 10**9


def test_the_plain_install_does_the_main_job(plain, store_url, tmp_path):
    def mvso_kg(*arguments):
        return call(plain / "bin/mvso-kg", *arguments, cwd=tmp_path)

    mvso_kg("build", "-o", "graph", "--encoder", "fast")
    mvso_kg("export", "graph", "-o", "mvso.ttl")
    mvso_kg("validate", "mvso.ttl")
    assert "happy dog" in mvso_kg("query", "graph", "shared-clusters", "-p", "languages=de,es")
    assert "happy dog" in mvso_kg("search", "graph", "cheerful puppy")
    mvso_kg("load", "graph", f"{store_url}/store")
    mvso_kg("release", "graph", "1", "-o", "release")
    assert (tmp_path / "release/metadata.ttl").exists()


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("build -o other --encoder model", "models"),
        ("match graph --translator model", "models"),
        ("describe graph tags.csv", "vision"),
        ("train graph -o bank", "vision"),
        ("serve graph", "web"),
        ("report graph -o report.html", "web"),
        ("discover tags.csv -o found -l en --encoder fast", "discovery"),
        ("embed graph tags.csv", "words"),
    ],
)
def test_a_missing_extra_names_the_command_that_installs_it(
    plain, sample, copy_of, tmp_path, command, extra
):
    copy_of(sample, "graph")
    (tmp_path / "model").mkdir()
    write_csv(tmp_path / "tags.csv", [("id", "uploader", "tags"), (1, "me", "happy dog")])
    done = attempt(plain / "bin/mvso-kg", *command.split(), cwd=tmp_path)
    assert done.returncode == 2, done.stderr
    [wheel] = plain.parent.glob("dist/*.whl")
    advice = shlex.split(done.stderr.partition("Run: ")[2])
    assert advice[-1:] == [f"mvso-kg[{extra}] @ {wheel.as_uri()}"], done.stderr


def test_a_git_url_installs_the_same_files_and_its_advice_works(repository, plain, tmp_path):
    call(*UV, "venv", "--python", sys.executable, "environment", cwd=tmp_path)
    python = tmp_path / "environment/bin/python"
    url = f"git+{repository.as_uri()}"
    call(*UV, "pip", "install", "--python", python, "--no-deps", url, cwd=tmp_path)

    def files(environment):
        [package] = environment.glob("lib/*/site-packages/mvso_kg")
        return {path: data for path, data in contents(package).items() if path.suffix != ".pyc"}

    assert files(tmp_path / "environment") == files(plain)

    [extras] = tmp_path.glob("environment/lib/*/site-packages/mvso_kg/base/extras.py")
    code = f"import runpy; print(runpy.run_path({str(extras)!r})['how_to_install']('words'))"
    advice = shlex.split(call(python, "-c", code, cwd=tmp_path).removeprefix("Run: "))
    assert advice[-1].startswith("mvso-kg[words] @ git+file://localhost/")
    trial = ("--dry-run", "-c", ROOT / "constraints.txt")
    assert "+ gensim" in attempt(sys.executable, "-m", *advice, *trial, cwd=tmp_path).stderr


def test_every_data_file_is_installed(plain):
    [package] = plain.glob("lib/*/site-packages/mvso_kg")
    for folder in ("ontology", "shapes", "queries"):
        assert set(contents(ROOT / folder)) <= set(contents(package / folder))


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


def test_all_that_we_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = list(project["dependencies"])
    for extra, requirements in project["optional-dependencies"].items():
        if extra not in ("dev", "bench"):
            lines += requirements
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    providers = packages_distributions()
    undeclared = {}
    for path in (ROOT / "mvso_kg").rglob("*.py"):
        for module in set(imported_modules(path)) - sys.stdlib_module_names - {"mvso_kg"}:
            if declared.isdisjoint(map(canonicalize_name, providers.get(module, [module]))):
                undeclared[module] = str(path.relative_to(ROOT))
    assert undeclared == {}
