"""Validates photos in memory that does not grow with their number.

Our shapes look at one node at a time, so they run on a part at a time. What points from one part
into another is checked by joins.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import BinaryIO

import polars as pl

from mvso_kg.base.workers import threads
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.statements import term, triple_count
from mvso_kg.mapping.rdf.writer import write_rdf
from mvso_kg.mapping.terms import Iri, Resource
from mvso_kg.release.validation.engines import RESULT, run_shacl
from mvso_kg.release.validation.report import Coverage
from mvso_kg.release.validation.shapes import Shapes

MOST_PHOTOS_WHOLE = 100_000
"""Up to here a graph is validated in one piece, which is what users' shapes need."""
_PIECE_BYTES = 8 * 2**20


def shape_results(
    pieces: Iterable[bytes], engine: str, shapes: Shapes, scratch: Path
) -> pl.DataFrame:
    with threads() as workers:
        results = workers.map(partial(_run, engine, shapes, scratch), pieces)
        return pl.concat([pl.DataFrame(schema=RESULT), *results])


def coverage(part: Projection, shapes: Shapes) -> Coverage:
    targeted = {name for _, name in shapes.graph.pairs("sh:targetClass")}
    focus_nodes = sum(
        part.rows(entry).height
        for resource, entry in part.targets(Resource)
        if any(term(name.template) in targeted for name in resource.classes)
    )
    return Coverage(triples=triple_count(part), focus_nodes=focus_nodes)


def _run(engine: str, shapes: Shapes, scratch: Path, turtle: bytes) -> pl.DataFrame:
    with NamedTemporaryFile(suffix=".ttl", dir=scratch, delete=False) as file:
        file.write(turtle)
    try:
        return run_shacl(engine, shapes.text, Path(file.name))
    finally:
        Path(file.name).unlink()


def exported_pieces(part: Projection, shapes: Shapes) -> Iterator[bytes]:
    """A part's Turtle, less the predicates that no shape mentions."""
    names = {name for resource, _ in part.targets(Resource) for name, _ in resource.statements}
    mentioned = {name for name in names if term(name) in shapes.text}
    write_rdf(part, "turtle", turtle := BytesIO(), only=mentioned)
    turtle.seek(0)
    return turtle_pieces(turtle)


def turtle_pieces(file: BinaryIO) -> Iterator[bytes]:
    """Our own Turtle as documents of whole blocks. No literal of ours holds a line break."""
    header = _to_a_blank_line(file)
    while piece := file.read(_PIECE_BYTES):
        yield header + piece + file.readline() + _to_a_blank_line(file)


def _to_a_blank_line(file: BinaryIO) -> bytes:
    return b"".join(takewhile(lambda line: line != b"\n", file))


def dangling(part: Projection) -> Iterator[pl.DataFrame]:
    """`s` and `o` of the statements that point at a photo, a concept or a run that is not there."""
    tables = {"image": ("images", "image"), "concept": ("anps", "id"), "run": ("runs", "id")}
    known = {
        prefix: part.scan(table).select(key).collect().to_series().implode()
        for prefix, (table, key) in tables.items()
    }

    def written(iri: Iri) -> pl.Expr:
        return f"<{part.prefixes[iri.prefix]}" + iri.local() + ">"

    for resource, entry in part.targets(Resource):
        for _, value in resource.statements:
            if isinstance(value, Iri) and value.prefix in known:
                loose = part.rows(entry).filter(~value.local().is_in(known[value.prefix]))
                yield loose.select(s=written(resource.subject), o=written(value))
