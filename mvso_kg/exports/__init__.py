"""Export formats: a small table of writers, imported on demand."""

from pathlib import Path
from typing import BinaryIO

from mvso_kg.errors import InputError
from mvso_kg.files import drafting
from mvso_kg.mapping.projection import Projection
from mvso_kg.rdf.writer import write_rdf

SUFFIXES = {
    "turtle": ".ttl",
    "skos": ".ttl",
    "ntriples": ".nt",
    "jsonld": ".jsonld",
    "rdfxml": ".rdf",
}


def export_format(format: str | None, path: Path | None) -> str:
    """The format that was asked for, or else the one that the file's name suggests."""
    if format:
        name = format.lower()
        if name not in SUFFIXES:
            raise InputError(f"there is no format {format!r}. Choose from {', '.join(SUFFIXES)}")
        return name
    suffix = path.suffix.lower() if path else ".ttl"
    if named := [name for name, ending in SUFFIXES.items() if ending == suffix]:
        return named[0]
    raise InputError(f"the name does not tell the format. Choose from {', '.join(SUFFIXES)}", path)


def export(projection: Projection, format: str | None, target: Path | BinaryIO) -> None:
    if not isinstance(target, Path):
        write_rdf(projection, export_format(format, None), target)
        return
    format = export_format(format, target)
    if target.resolve() in projection.graph.files():
        raise InputError("this file is part of the graph. Choose another name", target)
    with drafting(target) as draft, draft.open("wb") as file:
        export(projection, format, file)
