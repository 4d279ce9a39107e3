"""The manual's examples run, and its generated pages are current."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

from tools.generate_docs import DOCS, PAGES, page


def blocks(name, language):
    text = (DOCS / name).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", PAGES)
def test_generated_pages_are_current(name):
    assert (DOCS / name).read_text("utf-8") == page(name), "run `make docs`"


@pytest.mark.parametrize(
    ("sparql", "cypher"),
    list(zip(blocks("cookbook.md", "sparql"), blocks("cookbook.md", "cypher"), strict=True)),
    ids=lambda _: "",
)
def test_each_recipe_gives_the_same_rows_in_both_languages(sample, sparql, cypher):
    rows = sample.cypher(cypher).rows()
    assert rows
    assert sample.sparql(sparql).rows() == [pytest.approx(row) for row in rows]


@pytest.mark.parametrize(
    "name", [path.name for path in sorted(DOCS.glob("*.md")) if blocks(path.name, "sh")]
)
def test_the_commands_of_a_page_run(name, sample, copy_of, data, tmp_path):
    """With the sample as `graph`, and a folder `photos`."""
    if name != "tutorial.md":
        copy_of(sample, "graph")
    (tmp_path / "photos").mkdir()
    shutil.copy(data / "oasis/images/Dog 6.jpg", tmp_path / "photos")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "".join(
        blocks(name, "sh") + [f"python - <<'END'\n{code}END\n" for code in blocks(name, "python")]
    )
    done = subprocess.run(
        ["bash", "-euc", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for path in (ROOT / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
    listed = re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8"))
    assert set(listed) == {path.name for path in DOCS.glob("*.md")}
