"""Corpora, which can outgrow memory: files as blocks of whole lines, compressed or not."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from mvso_kg.base.errors import InputError, one_line
from mvso_kg.readers.text import MAX_FILE_BYTES, NOT_UTF8, Text, decode, unreadable
from mvso_kg.readers.tree import files_under, is_litter

BLOCK_CHARACTERS = 8 * 2**20
_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)
_LINES_NAMED = 5


class Block(NamedTuple):
    """Whole lines, each ending in a line feed, and the number of the first."""

    line: int
    text: str


@dataclass(frozen=True)
class Stream:
    """A file, or a file in a zip, that is not read yet."""

    path: Path
    member: str | None = None
    stretch: tuple[int, int, int] | None = None
    """To read only some whole lines: their first byte, their size, and the first one's number."""
    table: str | None = None
    """The name within which its rows' ids are unique, if that is not the file's own."""

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    @property
    def name(self) -> PurePath:
        """Its place, without a suffix that only tells the compression."""
        place = PurePath(self.path.absolute(), self.member or "")
        return place.with_suffix("") if place.suffix.lower() in _UNPACKERS else place

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as stack:
                file: IO[bytes] = stack.enter_context(self.path.open("rb"))
                if self.stretch:
                    file.seek(self.stretch[0])
                    file = io.BytesIO(file.read(self.stretch[1]))
                if self.member:
                    file = stack.enter_context(zipfile.ZipFile(file).open(self.member))
                if unpack := _UNPACKERS.get(PurePath(str(self)).suffix.lower()):
                    file = stack.enter_context(unpack(file))
                yield file
        except _BROKEN_ARCHIVE as error:
            raise InputError(f"cannot be unpacked ({one_line(error)})", str(self)) from error
        except OSError as error:
            raise unreadable(error, self.path) from error

    def whole(self) -> Text:
        with self.open() as file:
            return decode(file.read(MAX_FILE_BYTES + 1), str(self))

    def blocks(self) -> Iterator[Block]:
        line = self.stretch[2] if self.stretch else 1
        with self.open() as file, io.TextIOWrapper(file, "utf-8-sig") as stream:
            try:
                while text := stream.read(BLOCK_CHARACTERS):
                    text += (rest := stream.readline(MAX_FILE_BYTES))
                    if len(rest) == MAX_FILE_BYTES:
                        limit = f"{MAX_FILE_BYTES // 2**20} MB"
                        raise InputError(f"a line is over the limit of {limit}", str(self))
                    if "\0" in text:
                        line += text.count("\n", 0, text.index("\0"))
                        raise InputError(NOT_UTF8, str(self), line)
                    yield Block(line, text if text.endswith("\n") else text + "\n")
                    line += text.count("\n")
            except UnicodeDecodeError as error:
                line += error.object.count(b"\n", 0, error.start)
                raise InputError(NOT_UTF8, str(self), line) from error

    def stretches(self, size: int) -> Iterator["Stream"]:
        """In pieces of about this many bytes, unless it is packed. A row must be one line."""
        if self.name != self.path.absolute():
            yield self
            return
        start, line = 0, 1
        with self.open() as file:
            while data := file.read(size):
                data += file.readline(MAX_FILE_BYTES)
                if not start and not data.endswith(b"\n"):  # short, or with other line ends
                    yield self
                    return
                yield replace(self, stretch=(start, len(data), line))
                start, line = start + len(data), line + data.count(b"\n")


def streams(paths: Sequence[Path]) -> list[Stream]:
    """The files that these paths name or hold."""
    found = []
    for path in paths:
        if not (files := list(files_under(path)) if path.is_dir() else [path]):
            raise InputError("the folder is empty", path)
        for file in files:
            if file.suffix.lower() != ".zip":
                found.append(Stream(file))
                continue
            with Stream(file).open() as archive:
                names = sorted(zipfile.ZipFile(archive).namelist())
            found += [
                Stream(file, name)
                for name in names
                if not name.endswith("/") and not any(map(is_litter, name.split("/")))
            ]
    return found


@dataclass
class Tally:
    """How much of a corpus file could be read."""

    file: str
    rows: int = 0
    malformed: int = 0
    examples: list[str] = field(default_factory=list)

    def skip(self, line: int, cause: str, count: int = 1) -> None:
        self.malformed += count
        if len(self.examples) < _LINES_NAMED:
            self.examples.append(f"line {line} {cause}")

    def extend(self, other: "Tally") -> None:
        self.rows += other.rows
        self.malformed += other.malformed
        self.examples = [*self.examples, *other.examples][:_LINES_NAMED]

    def check(self) -> None:
        if self.malformed > self.rows:
            raise InputError(f"most rows are malformed: {'; '.join(self.examples)}", self.file)

    def notes(self) -> list[str]:
        told = (
            f"{self.file}: left out {self.malformed:,} malformed rows: {'; '.join(self.examples)}"
        )
        return [told] if self.malformed else []
