"""Reads RDF files. The parser has no network code, so no context or entity is ever fetched."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO, Any

import polars as pl
from pyoxigraph import RdfFormat, parse, serialize

from mvso_kg.base.errors import InputError, one_line
from mvso_kg.mapping.rdf.json_depth import shallow_json
from mvso_kg.mapping.rdf.statements import TRIPLE
from mvso_kg.mapping.rdf.xml_text import ALREADY_PLAIN, plain_xml

MOST_BYTES = 1 << 30
"""About six million triples, or three times MVSO."""
_CHUNK = 1 << 18
FORMATS = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".jsonld": RdfFormat.JSON_LD,
    ".json": RdfFormat.JSON_LD,
    ".rdf": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
}


def rdf_format(path: Path) -> RdfFormat | None:
    return FORMATS.get(Path(path.name.lower().removesuffix(".gz")).suffix)


def read_triples(paths: Sequence[Path]) -> pl.DataFrame:
    """The triples of some files, as the columns `s`, `p` and `o`. Some may repeat."""
    return pl.concat(_read(path, f"f{n}") for n, path in enumerate(paths))


def ntriples(triples: pl.DataFrame) -> bytes:
    buffer = BytesIO()
    lines = triples.select(*TRIPLE, end=pl.lit("."))
    lines.write_csv(buffer, separator=" ", include_header=False, quote_style="never")
    return buffer.getvalue()


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        if file.read(len(BOM_UTF8)) != BOM_UTF8:
            file.seek(0)
        yield file  # type: ignore[misc]


def _read(path: Path, scope: str) -> pl.DataFrame:
    if not path.is_file():
        raise InputError("there is no such file", path)
    if path.stat().st_size > MOST_BYTES:
        raise _too_large(path)
    if not (format := rdf_format(path)):
        raise InputError(f"the name of an RDF file ends in one of {', '.join(FORMATS)}", path)
    try:
        with _opened(path) as file:
            text = _normalised(iter(partial(file.read, _CHUNK), b""), format, path)
        return _number_blank_nodes(triples_of(text), scope)
    except SyntaxError as error:
        if "LoadDocumentCallback" in error.msg:
            raise InputError(
                "its @context names another document, and contexts are never fetched. Put that"
                " document's context inline, in place of its address",
                path,
            ) from error
        line = error.lineno or _line_of_failure(path, format)
        raise InputError(f"not valid {format.name}: {one_line(error.msg)}", path, line) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"not a whole gzip file: {error}", path) from error


def _normalised(chunks: Iterator[bytes], format: RdfFormat, path: Path) -> bytes | None:
    """As N-Triples. Named graphs are merged into one."""
    start = next(chunks, b"")
    chunks = chain([start], chunks)
    if format == RdfFormat.JSON_LD:
        chunks = shallow_json(chunks, path)
    elif format == RdfFormat.RDF_XML and not ALREADY_PLAIN.match(start):
        chunks = plain_xml(chunks, path)
    quads = parse(_Joined(chunks), format, base_iri=path.resolve().as_uri())  # type: ignore[arg-type]
    triples = (quad.triple for quad in quads) if format.supports_datasets else quads
    serialize(triples, text := _Bounded(path), format=RdfFormat.N_TRIPLES)
    return text.getvalue()


class _Joined:
    """A file made of chunks, which takes the next only when it must."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._current = filter(None, chunks), BytesIO()

    def read(self, size: int = -1) -> bytes:
        if data := self._current.read(size):
            return data
        self._current = BytesIO(next(self._chunks, b""))
        return self._current.read(size)


class _Bounded(BytesIO):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def write(self, data: Any) -> int:
        if self.tell() > MOST_BYTES:
            raise _too_large(self._path)
        return super().write(data)


def _too_large(path: Path) -> InputError:
    return InputError(
        f"an RDF file is read whole, and may be {MOST_BYTES >> 20:,} MB as N-Triples. Give the"
        " graph or release that it came from, or an export without photos",
        path,
    )


def _line_of_failure(path: Path, format: RdfFormat) -> int:
    """The RDF/XML parser gives no position, so see how many lines it takes before it fails."""
    taken = 0

    def lines(file: IO[bytes]) -> Iterator[bytes]:
        nonlocal taken
        at_start = True
        while line := file.readline(_CHUNK):
            taken += at_start
            at_start = line.endswith(b"\n")
            yield line

    with _opened(path) as file, suppress(SyntaxError):
        _normalised(lines(file), format, path)
    return taken


def triples_of(text: bytes | None) -> pl.DataFrame:
    """From N-Triples as Oxigraph writes them."""
    if not text:
        return pl.DataFrame(schema=TRIPLE)
    lines = pl.read_csv(text, has_header=False, separator="\0", quote_char=None, infer_schema=False)
    return lines.select(
        pl.first().str.strip_suffix(" .").str.splitn(" ", 3).struct.rename_fields(list(TRIPLE))
    ).unnest()


def _number_blank_nodes(triples: pl.DataFrame, scope: str) -> pl.DataFrame:
    """Name blank nodes by their file and first place in it, since the parser's names are random."""
    blank = pl.concat(triples[end].filter(triples[end].str.starts_with("_:")) for end in "so")
    if blank.is_empty():
        return triples
    names = {node: f"_:{scope}b{n}" for n, node in enumerate(blank.unique(maintain_order=True))}
    return triples.with_columns(pl.col("s", "o").replace(names))
