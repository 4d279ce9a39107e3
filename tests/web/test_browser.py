"""Walks in headless Chromium. A console error, or a request to anywhere else, fails the test."""

import shutil

import pytest
from playwright.sync_api import expect
from servers_for_tests import chromium, explorer

import mvso_kg

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def url(real, tmp_path_factory):
    folder = shutil.copytree(real.path, tmp_path_factory.mktemp("explored") / "graph")
    with explorer(mvso_kg.open(folder)) as address:
        yield address


@pytest.fixture
def page(browser):
    page, problems = browser.new_page(), []
    page.on(
        "console", lambda said: said.type in ("error", "warning") and problems.append(said.text)
    )
    page.on("pageerror", problems.append)
    page.on("request", lambda asked: "//127.0.0.1" in asked.url or problems.append(asked.url))
    yield page
    page.close()
    assert not problems


def test_from_search_to_a_concept_and_its_clusters_by_keyboard(page, url):
    page.goto(url)
    page.keyboard.press("/")
    page.keyboard.type("old house")
    expect(page.get_by_role("option").first).to_contain_text("old house")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{url}/concept/en.old_house")
    expect(page.locator(".wheel .mark-arc path")).to_have_count(24)
    assert (
        page.locator("bdi[lang=fa]").first.evaluate("e => getComputedStyle(e).direction") == "rtl"
    )
    expect(page.get_by_text("sentence-transformers/LaBSE").first).to_be_visible()
    page.locator(".crumbs a").last.press("Enter")
    expect(page.get_by_text("in Spanish.")).to_be_visible()
    expect(page.locator(".chart .mark-symbol path").first).to_be_visible()
    page.locator(".crumbs a").last.press("Enter")
    expect(page.locator(".cards a").first).to_be_visible()


def test_the_console_runs_shares_and_downloads(page, url):
    page.goto(f"{url}/console?dialect=cypher")
    page.get_by_label("The query").fill("MATCH (a:ANP) RETURN count(*) AS anps")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result td")).to_have_text("15630")
    page.reload()
    expect(page.locator("#result td")).to_have_text("15630")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig") == "anps\n15630\n"
    page.get_by_label("Named query").select_option("counts")
    page.get_by_role("button", name="Open").click()
    expect(page.locator("#result tr")).to_have_count(13)


def test_the_map_zooms_and_keeps_its_view_in_the_url(page, url):
    page.goto(f"{url}/map")
    expect(page.locator("#status")).to_be_hidden()
    page.locator("#map").press("+")
    expect(page).to_have_url(f"{url}/map#-50.00,50.00,-50.00,50.00")


@pytest.mark.parametrize(
    "path", ["", "search?q=casa", "concept/en.old_house", "compare", "console", "photo", "api"]
)
def test_a_page_fits_a_phone(page, url, path):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{url}/{path}", wait_until="networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_sparql_and_a_dropped_photo(page, site, data):
    """On the sample, since all of MVSO takes minutes to load into Oxigraph and SigLIP."""
    page.goto(f"{site.url}/console")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#result tr")).to_have_count(21)
    page.goto(f"{site.url}/photo")
    page.get_by_label("Choose a photo").set_input_files(data / "oasis/images/Dog 6.jpg")
    expect(page.locator("#result")).to_contain_text("dog")
    expect(page.locator("#result")).to_contain_text("Strongest emotions")
    page.goto(f"{site.url}/concept/en.happy_dog", wait_until="networkidle")
    assert (
        page.locator(".photos img").evaluate(
            "photo => photo.decode().then(() => photo.naturalWidth)"
        )
        == 480
    )


def test_the_report_is_one_file(page, real, tmp_path):
    outcome = real.report(tmp_path / "report.html", figures=tmp_path / "figures")
    page.set_content((tmp_path / "report.html").read_text("utf-8"))
    expect(page.locator("figure svg")).to_have_count(outcome.counts["sections"])
    expect(page.locator("#counts")).to_contain_text("4,421")
    expect(page.locator("#absent")).to_contain_text("add GRAPH vso")
    assert (tmp_path / "figures/chord.png").read_bytes()[1:4] == b"PNG"
