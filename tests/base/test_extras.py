import shlex
import sys

import pytest

from mvso_kg.base import extras


def advice(monkeypatch, origin, has_pip=True):
    monkeypatch.setattr(extras, "_origin", lambda: origin)
    monkeypatch.setattr(extras, "find_spec", lambda name: has_pip)
    opening, _, command = extras.how_to_install("web").partition(": ")
    return opening, shlex.split(command)


def test_a_git_install_stays_at_its_commit(monkeypatch):
    origin = {"url": "https://example.org/kg.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    requirement = "mvso-kg[web] @ git+https://example.org/kg.git@abc"
    assert advice(monkeypatch, origin) == (
        "Run",
        [sys.executable, "-m", "pip", "install", requirement],
    )


def test_an_editable_clone_stays_editable(monkeypatch, tmp_path):
    (clone := tmp_path / "my clone").mkdir()
    _, command = advice(monkeypatch, {"url": clone.as_uri(), "dir_info": {"editable": True}})
    assert command[-2:] == ["-e", f"{clone}[web]"]


def test_without_pip_it_is_uv(monkeypatch, tmp_path):
    _, command = advice(monkeypatch, {"url": tmp_path.as_uri(), "dir_info": {}}, has_pip=False)
    requirement = f"mvso-kg[web] @ {tmp_path.as_uri()}"
    assert command == ["uv", "pip", "install", "--python", sys.executable, requirement]


@pytest.mark.parametrize("origin", [{}, {"url": "file:///a/deleted/clone", "dir_info": {}}])
def test_without_an_origin_it_asks_for_a_clone(monkeypatch, origin):
    opening, command = advice(monkeypatch, origin)
    assert opening == "In a clone of mvso-kg, run"
    assert command[-1] == ".[web]"
