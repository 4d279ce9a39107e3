import shutil

import httpx
import pytest
from servers_for_tests import explorer
from support import oasis, write_csv

import mvso_kg


@pytest.fixture(scope="package")
def pictured(sample, data, tmp_path_factory):
    """The sample with one photo of a dog, and one `file` that is no photo."""
    folder = tmp_path_factory.mktemp("pictured")
    graph = mvso_kg.open(
        shutil.copytree(sample.path, folder / "graph", ignore=shutil.ignore_patterns("cache"))
    )
    (folder / "secret.txt").write_text("a secret")
    dog = oasis(data).filter(file="Dog 6.jpg")["path"].item()
    rows = [
        ("file", "tags", "title", "url"),
        (dog, "happy dog", "<b>Rex</b>", ""),
        ("secret.txt", "sad dog", "", ""),
        ("", "happy dog", "trap", "javascript:alert(1)"),
    ]
    graph.add("photos", write_csv(folder / "photos.csv", rows))
    return graph


@pytest.fixture(scope="package")
def site(pictured):
    limits = ("--seconds", 4, "--rows", 2000, "--megabytes", 600, "--upload-megabytes", 1)
    with explorer(pictured, *limits) as url, httpx.Client(base_url=url, timeout=120) as client:
        client.url = url
        yield client
