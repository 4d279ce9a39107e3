import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mvso_kg.base.errors import InputError, ServerError
from mvso_kg.readers import fetch as fetching
from mvso_kg.readers.fetch import checksums, fetch
from mvso_kg.readers.mvso import read_source

DUTCH, ENGLISH = "mvso_sentiment/dutch.csv", "mvso_sentiment/english.csv"
RELEASE = {DUTCH: b"kalme_baai,1\n", ENGLISH: b"calm_bay,1\n"}


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/copy/")
        self.server.requests.append(name)
        if name not in self.server.files:
            self.send_error(404)
        elif self.server.files[name] is not None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(self.server.files[name])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(monkeypatch):
    """A local server with a two-file release, which stands in for the pinned one."""
    sums = {name: hashlib.sha256(content).hexdigest() for name, content in RELEASE.items()}
    monkeypatch.setattr(fetching, "checksums", lambda: sums)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.files, server.requests = dict(RELEASE), []
        server.url = f"http://127.0.0.1:{server.server_port}/copy/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_fetched_folder_is_a_source(mirror, tmp_path):
    steps = []
    folder = fetch(tmp_path / "new" / "mvso", mirror.url, lambda _, *count: steps.append(count))
    assert read_source(folder).anps["language"].to_list() == ["en", "nl"]
    assert [path.name for path in folder.iterdir()] == ["mvso_sentiment"]
    assert steps == [(0, 2), (1, 2), (2, 2)]


def test_only_missing_files_are_downloaded(mirror, tmp_path):
    fetch(tmp_path, mirror.url)
    (tmp_path / DUTCH).unlink()
    fetch(tmp_path, mirror.url)
    assert mirror.requests == [DUTCH, ENGLISH, DUTCH]


def test_an_edited_file_is_never_overwritten(mirror, tmp_path):
    fetch(tmp_path, mirror.url)
    (tmp_path / ENGLISH).write_text("mine")
    with pytest.raises(InputError, match=r"english\.csv: differs from the release"):
        fetch(tmp_path, mirror.url)
    assert (tmp_path / ENGLISH).read_text() == "mine"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "answered 404"),
        ({ENGLISH: b"calm_bay,2\n"}, "fails its checksum"),
        ({ENGLISH: bytes(200)}, "far larger"),
        ({ENGLISH: None}, "cannot download .* disconnected"),
    ],
)
def test_a_failed_download_leaves_nothing(mirror, tmp_path, monkeypatch, files, message):
    monkeypatch.setattr(fetching, "MAX_DOWNLOAD_BYTES", 100)
    mirror.files = {DUTCH: RELEASE[DUTCH], **files}
    with pytest.raises(ServerError, match=message):
        fetch(tmp_path / "mvso", mirror.url)
    assert not list(tmp_path.iterdir())


def test_bad_arguments(mirror, tmp_path):
    with pytest.raises(InputError, match="must start with http"):
        fetch(tmp_path, "mirror")
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be saved here"):
        fetch(tmp_path / "file", mirror.url)


def test_the_packaged_checksums_accept_the_real_release(mirror, data, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "checksums", checksums)
    mirror.files = {name: (data / "mvso" / name).read_bytes() for name in checksums()}
    assert len(list(fetch(tmp_path, mirror.url).glob("*/*.csv"))) == 24
