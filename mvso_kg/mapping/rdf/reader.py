"""Reads RDF files. The parser has no network code, so no context or entity is ever fetched."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from io import BytesIO, RawIOBase
from pathlib import Path
from typing import IO, Any

import polars as pl
from pyoxigraph import RdfFormat, parse, serialize

from mvso_kg.base.errors import InputError, one_line
from mvso_kg.mapping.rdf.statements import TRIPLE

MOST_BYTES = 1 << 30
"""About six million triples, or three times MVSO."""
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
            return _number_blank_nodes(triples_of(_normalised(file, format, path)), scope)
    except SyntaxError as error:
        line = error.lineno or _line_of_failure(path, format)
        raise InputError(f"not valid {format.name}: {one_line(error.msg)}", path, line) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"not a whole gzip file: {error}", path) from error


def _normalised(file: IO[bytes], format: RdfFormat, path: Path) -> bytes | None:
    quads = parse(file, format, base_iri=path.resolve().as_uri(), without_named_graphs=True)
    serialize(quads, text := _Bounded(path), format=RdfFormat.N_TRIPLES)
    return text.getvalue()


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


class _LineByLine(RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.line, self._at_end = file, 0, True

    def read(self, size: int = -1) -> bytes:
        text = self.file.readline(size)
        self.line += self._at_end and bool(text)
        self._at_end = text.endswith(b"\n")
        return text


def _line_of_failure(path: Path, format: RdfFormat) -> int:
    """The RDF/XML parser gives no position, so see how many lines it takes before it fails."""
    with _opened(path) as file, suppress(SyntaxError):
        lines = _LineByLine(file)
        _normalised(lines, format, path)  # type: ignore[arg-type]
    return lines.line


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
