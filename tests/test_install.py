import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from support import ROOT


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_main_job_runs_when_installed_outside_the_checkout(tmp_path, origin):
    def call(*command, **options):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    clone = tmp_path / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "build", "demo", "*.egg-info"))
    uv = (sys.executable, "-m", "uv")
    if origin == "wheel":
        call(*uv, "build", "--wheel", clone, "--out-dir", "dist")
        [package] = tmp_path.glob("dist/*.whl")
    else:
        git = ("git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.org")
        for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            call(*git, *step)
        package = f"git+{clone.as_uri()}"
    call(
        *uv, "pip", "install", "--python", sys.executable, "--no-deps", "--target", "site", package
    )
    shutil.rmtree(clone)

    # Without `site` Python ignores the editable install, and still finds the dependencies.
    paths = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])

    def mvso_kg(*arguments):
        return call(
            sys.executable,
            "-S",
            "-m",
            "mvso_kg",
            *arguments,
            env=os.environ | {"PYTHONPATH": paths},
        )

    mvso_kg("build", "-o", "graph", "--encoder", "fast")
    mvso_kg("export", "graph", "-o", "mvso.ttl")
    mvso_kg("validate", "mvso.ttl")
    assert "happy dog" in mvso_kg("query", "graph", "shared-clusters", "-p", "languages=de,es")
