"""Against a local server with the limits of Flickr's search."""

import json
import logging
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from servers_for_tests import web_server
from support import contents, write_source

import mvso_kg
from mvso_kg.base.errors import InputError, ServerError

KEY = "5ecretkey123"


class Flickr:
    """9,000 photos tagged joy, and 300 of a happy dog, a third of those by one uploader."""

    def __init__(self):
        joy = [(n, f"{n}@N00", "joy", "") for n in range(9_000)]
        dogs = [(n, f"{max(n, 9_099)}@N00", "happydog", "") for n in range(9_000, 9_300)]
        self.photos = [*joy, *dogs, (9_999, "1@N00", "park", "a happy dog")]
        self.calls, self.failures = [], {}

    def __call__(self, path):
        query = dict(parse_qsl(urlsplit(path).query))
        self.calls.append(query | {"time": time.monotonic()})
        code = 100 if query["api_key"] != KEY else self.failures.get(len(self.calls))
        if code == 429:
            return 429, {"Retry-After": "0"}, b""
        if code:
            body = {"stat": "fail", "code": code, "message": f"No luck with {query['api_key']}"}
            return 200, {}, json.dumps(body).encode()
        tags, span = (
            query.get("tags", "").replace(" ", "").split(","),
            (int(query[f"{end}_upload_date"]) for end in ("min", "max")),
        )
        start, end = span
        found = [
            {"id": str(n), "owner": owner, "tags": tag, "title": title, "ispublic": 1}
            for n, owner, tag, title in self.photos
            if start <= 1_200_000_000 + 5_000 * n <= end
            if tag in tags or ("text" in query and query["text"].strip('"') in title)
        ]
        size = min(500, int(query["per_page"]))
        first = min(int(query["page"]) - 1, 4_000 // size - 1) * size
        body = {
            "stat": "ok",
            "photos": {"total": str(len(found)), "photo": found[first : first + size]},
        }
        return 200, {}, json.dumps(body).encode()


@pytest.fixture
def flickr(monkeypatch):
    monkeypatch.setenv("FLICKR_API_KEY", KEY)
    with web_server(server := Flickr()) as url:
        server.options = {"url": url, "delay": 0, "languages": "en"}
        yield server


def photos(folder):
    return [
        json.loads(line)
        for path in folder.glob("*/*.jsonl")
        for line in path.read_text().splitlines()
    ]


def test_it_gets_past_4000_results_and_through_passing_failures(flickr, tmp_path, caplog):
    flickr.failures = {2: 105, 5: 429}
    with caplog.at_level(logging.DEBUG):
        mvso_kg.crawl(tmp_path, **flickr.options)
    assert sorted(int(photo["id"]) for photo in photos(tmp_path)) == list(range(9_000))
    assert "api_key=[key]" in caplog.text
    assert KEY not in caplog.text + str(contents(tmp_path))


def test_a_crawl_that_was_cut_off_repeats_no_call(flickr, tmp_path):
    mvso_kg.crawl(tmp_path / "whole", **flickr.options)
    needed = len(flickr.calls)
    flickr.failures = {needed + 20: 116}
    with pytest.raises(ServerError, match=r"No luck with \[key\]. Run it again"):
        mvso_kg.crawl(tmp_path / "parts", **flickr.options)
    mvso_kg.crawl(tmp_path / "parts", **flickr.options)
    assert len(flickr.calls) == 2 * needed + 1
    assert len(photos(tmp_path / "parts")) == 9_000
    assert mvso_kg.crawl(tmp_path / "parts", **flickr.options).counts["calls"] == 0


def test_by_anp_it_limits_uploaders_and_never_asks_for_what_is_blocked(
    flickr, tmp_path, tiny, copy_of
):
    source = write_source(tmp_path / "source", {"english": {"happy_dog": 1, "sexy_child": 0}})
    mvso_kg.crawl(tmp_path / "found", anps=source, **flickr.options | {"delay": 0.2})
    assert [call.get("tags") or call["text"] for call in flickr.calls] == [
        "happy dog",
        '"happy dog"',
    ]
    assert flickr.calls[1]["time"] - flickr.calls[0]["time"] > 0.15
    assert len(photos(tmp_path / "found")) == 20 + 200 + 1
    (graph := copy_of(tiny)).add("photos", tmp_path / "found")
    assert (
        graph.cypher("MATCH (:Image)-[:TAGGED_WITH]->(a {key: 'happy_dog'}) RETURN count(*)").item()
        == 221 + 2
    )


def test_a_bad_or_absent_key_is_named_and_not_shown(flickr, tmp_path, monkeypatch, run):
    monkeypatch.setenv("FLICKR_API_KEY", "wr0ngkey")
    done = run("crawl", "-o", tmp_path, "--url", flickr.options["url"])
    assert (done.code, len(flickr.calls)) == (2, 1)
    assert "Check FLICKR_API_KEY" in done.err
    assert "wr0ngkey" not in done.err
    monkeypatch.delenv("FLICKR_API_KEY")
    with pytest.raises(InputError, match="set FLICKR_API_KEY"):
        mvso_kg.crawl(tmp_path, **flickr.options)
