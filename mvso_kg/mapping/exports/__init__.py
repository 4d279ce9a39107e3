"""Export formats: a small table of writers, imported on demand."""

from pathlib import Path
from typing import BinaryIO

from mvso_kg.base.errors import InputError
from mvso_kg.base.outputs import output_file
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.writer import write_rdf

SUFFIXES = {
    "turtle": ".ttl",
    "skos": ".ttl",
    "ntriples": ".nt",
    "jsonld": ".jsonld",
    "rdfxml": ".rdf",
    "graphml": ".graphml",
    "sssom": ".tsv",
    "neo4j-csv": None,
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


def export(
    projection: Projection, format: str | None, target: Path | BinaryIO, replace: bool = False
) -> None:
    if not isinstance(target, Path):
        _write(projection, export_format(format, None), target)
    elif (format := export_format(format, target)) == "neo4j-csv":
        from mvso_kg.mapping.exports.neo4j_csv import write_neo4j_csv

        write_neo4j_csv(projection, target, replace)
    else:
        with output_file(target, replace) as draft, draft.open("wb") as file:
            _write(projection, format, file)


def _write(projection: Projection, format: str, file: BinaryIO) -> None:
    match format:
        case "neo4j-csv":
            raise InputError("neo4j-csv is several files: name a folder to write them in")
        case "graphml":
            from mvso_kg.mapping.exports.networks import write_graphml

            write_graphml(projection, file)
        case "sssom":
            from mvso_kg.mapping.exports.sssom import write_sssom

            write_sssom(projection, file)
        case _:
            write_rdf(projection, format, file, as_ontology=True)
