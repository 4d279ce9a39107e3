"""The manual's examples run, and its generated pages are current."""

import re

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


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for path in (ROOT / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
    listed = re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8"))
    assert set(listed) == {path.name for path in DOCS.glob("*.md")}
