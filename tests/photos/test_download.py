import io
import time
from itertools import pairwise

import polars as pl
from PIL import Image
from servers_for_tests import web_server
from support import write_csv

from mvso_kg.base.polite_http import reach
from mvso_kg.store.snapshot import Snapshot


def test_a_download_is_polite_resumes_and_records_everything(tiny, copy_of, tmp_path):
    Image.new("RGB", (9, 9)).save(photo := io.BytesIO(), "JPEG")
    asked = []

    def answer(path):
        asked.append((path, time.monotonic()))
        if path == "/busy" and [name for name, _ in asked].count(path) == 1:
            return 429, {"Retry-After": "0"}, b""
        return {
            "/robots.txt": (200, {}, b"User-agent: *\nDisallow: /private"),
            "/gone": (404, {}, b""),
            "/page": (200, {}, b"<html>"),
            "/removed": (302, {"Location": "/photo_unavailable.png"}, b""),
        }.get(path, (200, {}, photo.getvalue()))

    graph, folder = copy_of(tiny), tmp_path / "photos"
    with web_server(answer) as url:
        names = ("fine", "busy", "gone", "page", "removed", "private", "unfit")
        rows = [
            (f"{url}/{name}", "CC BY", "sexy child" if name == "unfit" else "happy dog")
            for name in names
        ]
        graph.add("photos", write_csv(tmp_path / "a.csv", [("url", "license", "tags"), *rows]))
        graph.download(folder, limit=3, delay=0.05)
        graph.download(folder, delay=0.05)
        requests = len(asked)
        graph.download(folder)
    table = pl.read_csv(folder / "downloads.csv")
    statuses = dict(table.select(pl.col("url").str.extract(r"(\w+)$"), "status").rows())
    assert [statuses[name] for name in names] == ["saved"] * 2 + ["dead"] * 3 + ["refused"] * 2
    assert set(table["license"]) == {"CC BY"}
    paths = [path for path, _ in asked]
    assert (len(asked), paths.count("/fine"), "/private" in paths, "/unfit" in paths) == (
        requests,
        1,
        False,
        False,
    )
    assert sum(b - a < 0.03 for (_, a), (_, b) in pairwise(asked)) <= 1  # between the two runs
    assert Snapshot.open(graph.path).read("images")["file"].count() == 2


def test_addresses_are_told_apart_without_asking_any():
    assert [reach([one]) for one in ("8.8.8.8", "10.0.0.1", "::1", "fe80::1")] == [
        "public",
        "private",
        "private",
        "forbidden",
    ]
