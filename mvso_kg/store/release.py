"""What makes a graph folder a release: its description, its RDF and its checksums."""

import json
from pathlib import Path
from typing import Any

from mvso_kg.base.errors import GraphError, one_line

RELEASE = "release.json"
CHECKSUMS = "SHA256SUMS"
SKOS = "skos.ttl"


def description(folder: Path) -> dict[str, Any]:
    try:
        described: dict[str, Any] = json.loads((folder / RELEASE).read_bytes())
        return described | {
            "version": str(described["version"]),
            "modules": list(described["modules"]),
        }
    except FileNotFoundError:
        raise GraphError(f"{folder} is not a release: it has no {RELEASE}") from None
    except (ValueError, KeyError, TypeError) as error:
        raise GraphError(f"{folder / RELEASE} is damaged ({one_line(repr(error))})") from error


def module_files(folder: Path) -> list[Path]:
    return [folder / f"{Path(module).name}.ttl" for module in description(folder)["modules"]]
