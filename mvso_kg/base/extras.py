"""The command that adds an extra to this installation.

mvso-kg is not on PyPI, so the command names the clone, wheel or URL that it was installed from.
"""

import json
import shlex
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname


def how_to_install(extra: str) -> str:
    if find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:  # uv makes environments without pip
        installer = ["uv", "pip", "install", "--python", sys.executable]
    if requirement := _requirement(extra, _origin()):
        return f"Run: {shlex.join([*installer, *requirement])}"
    return f"In a clone of mvso-kg, run: {shlex.join([*installer, f'.[{extra}]'])}"


def _origin() -> dict[str, Any]:
    """What the installer recorded (PEP 610). A clone's own egg-info has no such record."""
    for distribution in metadata.distributions(name="mvso-kg"):
        if record := distribution.read_text("direct_url.json"):
            return dict(json.loads(record))
    return {}


def _requirement(extra: str, origin: dict[str, Any]) -> list[str]:
    """The installer's arguments, or none if the origin is unknown or gone."""
    if not (url := origin.get("url")):
        return []
    address = urlsplit(url)
    path = Path(url2pathname(address.path))
    if address.scheme == "file" and not path.exists():
        return []
    if origin.get("dir_info", {}).get("editable"):
        return ["-e", f"{path}[{extra}]"]
    if repository := origin.get("vcs_info"):
        url = url.replace("file:///", "file://localhost/")  # older pips want a host here
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    if folder := origin.get("subdirectory"):
        url = f"{url}#subdirectory={folder}"
    return [f"mvso-kg[{extra}] @ {url}"]
