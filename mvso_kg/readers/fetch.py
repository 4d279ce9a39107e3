"""Download the pinned copy of the MVSO release."""

import hashlib
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from mvso_kg.base.errors import InputError, ServerError, one_line
from mvso_kg.base.files import require_outside_graphs
from mvso_kg.base.progress import Progress, silent
from mvso_kg.base.redaction import shown_url, without_secrets

if TYPE_CHECKING:
    import httpx

PINNED_URL = (
    "https://raw.githubusercontent.com/gdiprisco/VisualFlickr/"
    "f793d1fe2694c2ed31d527a5092150db26b6f3c7/mvso_scores"
)

CREDIT = """\
MVSO is the work of Brendan Jou and colleagues, released by Columbia University. This copy is
kept by a third party, at github.com/gdiprisco/VisualFlickr. Its terms of redistribution are not
cleared: ask the authors before you publish the data, or a graph built from it.

Please cite:
  B. Jou, T. Chen, N. Pappas, M. Redi, M. Topkara and S.-F. Chang. Visual Affect Around the World:
  A Large-scale Multilingual Visual Sentiment Ontology. ACM Multimedia 2015, pages 159-168.

  N. Pappas, M. Redi, M. Topkara, B. Jou, H. Liu, T. Chen and S.-F. Chang. Multilingual Visual
  Sentiment Concept Matching. ACM ICMR 2016. doi:10.1145/2911996.2912016"""

# The release's largest file has 1.7 MB.
MAX_DOWNLOAD_BYTES = 16 * 2**20
_TIMEOUT_SECONDS = 30
_STEP = "Downloading MVSO"


def fetch(folder: Path, url: str = PINNED_URL, progress: Progress = silent) -> Path:
    """Put the release into `folder`, and return that.

    `url` is the folder that holds mvso_sentiment/. Nothing is added until every missing file has
    arrived and passed its checksum, as half a release would build without complaint.
    """
    if not url.lower().startswith(("http://", "https://")):
        raise InputError("the address must start with http:// or https://")
    require_outside_graphs(folder / "mvso_sentiment")
    try:
        wanted = {
            name: checksum
            for name, checksum in checksums().items()
            if not _is_present(folder / name, checksum)
        }
        if wanted:
            _write(folder, _download_all(url, wanted, progress))
    except OSError as error:
        message = f"the release cannot be saved here ({error.strerror or error})"
        raise InputError(message, folder) from error
    return folder


def checksums() -> dict[str, str]:
    """The SHA-256 of each of the release's files, by its path."""
    listing = files("mvso_kg.readers").joinpath("mvso.sha256").read_text(encoding="utf-8")
    return {name: checksum for checksum, name in map(str.split, listing.splitlines())}


def _is_present(path: Path, checksum: str) -> bool:
    try:
        with path.open("rb") as stream:
            found = hashlib.file_digest(stream, "sha256").hexdigest()
    except FileNotFoundError:
        return False
    if found != checksum:
        message = "differs from the release's file. Move it away, or fetch into another folder"
        raise InputError(message, path)
    return True


def _download_all(url: str, wanted: dict[str, str], progress: Progress) -> dict[str, bytes]:
    # Imported here, as the command line imports this module for PINNED_URL.
    import httpx

    contents: dict[str, bytes] = {}
    folder, mark, query = url.partition("?")
    progress(_STEP, 0, len(wanted))
    with httpx.Client(follow_redirects=True, timeout=_TIMEOUT_SECONDS) as client:
        for name, checksum in wanted.items():
            address = f"{folder.rstrip('/')}/{name}{mark}{query}"
            shown = shown_url(address)
            try:
                contents[name] = _download(client, address)
            except (httpx.InvalidURL, UnicodeError):  # their words quote a part of the address
                raise ServerError(
                    f"cannot download {shown}: it is not a valid URL. Percent-encode any password"
                ) from None
            except httpx.HTTPError as error:
                cause = one_line(without_secrets(str(error), url)) or type(error).__name__
                raise ServerError(
                    f"cannot download {shown} ({cause}). "
                    "Check the connection, or give a mirror with --url"
                ) from None
            if hashlib.sha256(contents[name]).hexdigest() != checksum:
                raise ServerError(f"{shown} fails its checksum: it is not the pinned file")
            progress(_STEP, len(contents), len(wanted))
    return contents


def _download(client: "httpx.Client", address: str) -> bytes:
    content, shown = bytearray(), shown_url(address)
    with client.stream("GET", address) as response:
        if not response.is_success:
            status = f"{response.status_code} {without_secrets(response.reason_phrase, address)}"
            raise ServerError(f"cannot download {shown}: the server answered {status}")
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > MAX_DOWNLOAD_BYTES:
                raise ServerError(f"{shown} is far larger than the pinned file")
    return bytes(content)


def _write(folder: Path, contents: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # The dot hides the staging folder from `read_source`, should a kill leave it behind.
    with TemporaryDirectory(dir=folder, prefix=".fetch-") as staging:
        moves = {Path(staging, str(number)): name for number, name in enumerate(contents)}
        for staged, name in moves.items():
            staged.write_bytes(contents[name])
            (folder / name).parent.mkdir(exist_ok=True)
        for staged, name in moves.items():
            staged.replace(folder / name)
