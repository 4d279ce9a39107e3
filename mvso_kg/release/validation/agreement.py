"""Whether a release's RDF and mappings say what its tables say."""

import hashlib
from collections.abc import Iterable, Iterator
from io import BytesIO, RawIOBase
from pathlib import Path
from typing import Any

import polars as pl
from polars import col

from mvso_kg.base.files import sha256
from mvso_kg.mapping.exports import export
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.extras import canonical, comparable
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import TRIPLE, projected_triples, term
from mvso_kg.release.validation.files import check_findings, file_finding
from mvso_kg.release.validation.photos import turtle_pieces
from mvso_kg.release.validation.quick_turtle import quick_triples

_CODE = "tables-disagree"
_DECLARATIONS = (
    "owl:Class owl:ObjectProperty owl:DatatypeProperty owl:AnnotationProperty rdfs:Datatype"
    " owl:NamedIndividual"
)
_CREDITS = "dcterms:title dcterms:creator dcterms:license dcterms:issued owl:versionInfo"


class _Checksum(RawIOBase):
    def __init__(self) -> None:
        self.sha256 = hashlib.sha256()

    def write(self, data: Any) -> int:
        self.sha256.update(data)
        return len(data)


def module_disagreements(
    module: Projection, path: Path, scratch: Path, in_pieces: bool
) -> Iterator[pl.DataFrame]:
    export(module, "turtle", written := _Checksum())  # type: ignore[arg-type]
    if written.sha256.hexdigest() == sha256(path):
        return
    if not in_pieces:
        yield from _differences(quick_triples([path], scratch), projected_triples(module), path)
    elif _total(_pieces(path, scratch)) != _total(map(projected_triples, module.photo_parts())):
        yield file_finding(_CODE, path)


def skos_disagreements(whole: Projection, path: Path, scratch: Path) -> Iterator[pl.DataFrame]:
    """The scheme's credits are the release's, not the tables'."""
    with (expected := scratch / "expected.ttl").open("wb") as file:
        export(whole, "skos", file)
    is_credit = (col("s") == f"<{whole.graph.base_iri}scheme/mvso>") & col("p").is_in(
        list(map(term, _CREDITS.split()))
    )
    stated, stored = (quick_triples([p], scratch).filter(~is_credit) for p in (path, expected))
    yield from _differences(stated, stored, path)


def sssom_disagreements(whole: Projection, path: Path) -> Iterator[pl.DataFrame]:
    """In the columns that the file has, since an older release has fewer."""
    export(whole, "sssom", expected := BytesIO())
    stated, stored = _table(path.read_bytes()), _table(expected.getvalue())
    columns = {"subject_id", "predicate_id", "object_id"}
    if stated and stored:
        columns |= stated[0].keys() & stored[0].keys()
    ours, theirs = (
        sorted([row.get(name, "") for name in sorted(columns)] for row in rows)
        for rows in (stated, stored)
    )
    if ours != theirs:
        yield file_finding(_CODE, path)


def _table(content: bytes) -> list[dict[str, str]]:
    lines = [line.split("\t") for line in content.decode(errors="replace").split("\n") if line]
    rows = [cells for cells in lines if not cells[0].startswith("#")]
    return [dict(zip(rows[0], cells, strict=False)) for cells in rows[1:]]


def _facts(triples: pl.DataFrame) -> pl.DataFrame:
    """By value, and without the ontology's header and declarations, which no table holds."""
    is_type = col("p") == term("rdf:type")
    headers = triples.filter(is_type, o=term("owl:Ontology"))["s"].implode()
    is_declaration = is_type & col("o").is_in(list(map(term, _DECLARATIONS.split())))
    return comparable(canonical(triples.filter(~col("s").is_in(headers), ~is_declaration))).unique()


def _differences(stated: pl.DataFrame, stored: pl.DataFrame, path: Path) -> Iterator[pl.DataFrame]:
    stated, stored = _facts(stated), _facts(stored)
    for where, rows, others in (("Only", stated, stored), ("Not", stored, stated)):
        odd = rows.join(others, on=list(TRIPLE), how="anti")
        is_bare = ~col("o").str.contains('^["<_]')
        value = pl.when(is_bare).then(pl.format('"{}"', "o")).otherwise("o")
        yield check_findings(_CODE, odd.with_columns(o=value)).with_columns(
            message=col("message") + f". {where} in {path.name}", path=odd["p"]
        )


def _pieces(path: Path, scratch: Path) -> Iterator[pl.DataFrame]:
    with path.open("rb") as file:
        for piece in turtle_pieces(file):
            (copy := scratch / "piece.ttl").write_bytes(piece)
            yield read_triples([copy])


def _total(frames: Iterable[pl.DataFrame]) -> int:
    """The same for the same triples, however they are divided."""
    return sum(int(_facts(triples).hash_rows().sum()) for triples in frames) % 2**64
