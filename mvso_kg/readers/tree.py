"""The files under a folder or inside a zip, alike."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from mvso_kg.base.errors import InputError, one_line
from mvso_kg.readers.text import Text, check_size, decode, read_text, unreadable

MAX_ENTRIES = 50_000
# Tables of scores shrink about 3 times, and some 100 times if every row is uniform.
MAX_COMPRESSION = 300
_ALWAYS_SAFE_BYTES = 2**20

# Damaged archives fail in many ways; RuntimeError is a password.
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Entry:
    """A file that is not read yet."""

    file: str
    """Its name in messages."""
    path: PurePosixPath
    """Its place, starting with the name of the folder or zip."""
    read: Callable[[], Text]


@contextmanager
def open_tree(path: Path) -> Iterator[list[Entry]]:
    """List a folder, a zip or one file, leaving out what operating systems and editors add."""
    try:
        path.stat()
    except OSError as error:
        raise unreadable(error, path) from error
    if path.is_dir():
        yield _folder_entries(path)
    elif path.suffix.lower() == ".zip" or (not path.suffix and zipfile.is_zipfile(path)):
        try:
            archive = zipfile.ZipFile(path)
        except _ZIP_ERRORS as error:
            raise _broken_zip(error, str(path)) from error
        with archive:
            yield _zip_entries(archive, path)
    else:
        place = PurePosixPath(path.absolute().parent.name, path.name)
        yield [Entry(str(path), place, partial(read_text, path))]


def files_under(root: Path) -> Iterator[Path]:
    """A folder's files in a fixed order, at any depth. Each folder is entered once."""

    def fail(error: OSError) -> None:
        raise unreadable(error, root) from error

    entered = set()
    for folder, folders, names in os.walk(root, onerror=fail, followlinks=True):
        if (real := os.path.realpath(folder)) in entered:
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted(name for name in folders if not is_litter(name))
        yield from (Path(folder, name) for name in sorted(names) if not is_litter(name))


def _folder_entries(root: Path) -> list[Entry]:
    files = list(islice(files_under(root), MAX_ENTRIES + 1))
    _check_count(len(files), root)
    top = root.resolve().name
    return [
        Entry(
            str(file), PurePosixPath(top, *file.relative_to(root).parts), partial(read_text, file)
        )
        for file in files
    ]


def _zip_entries(archive: zipfile.ZipFile, path: Path) -> list[Entry]:
    _check_count(len(archive.infolist()), path)
    entries = []
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        # Some Windows programs write backslashes.
        name = member.filename.replace("\\", "/").lstrip("/")
        place = PurePosixPath(name)
        if not name.endswith("/") and not any(map(is_litter, place.parts)):
            file = f"{path}/{place}"
            entries.append(Entry(file, path.stem / place, partial(_unzip, archive, member, file)))
    return entries


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, file: str) -> Text:
    check_size(member.file_size, file)
    if member.file_size > max(_ALWAYS_SAFE_BYTES, MAX_COMPRESSION * member.compress_size):
        message = f"the file unpacks to over {MAX_COMPRESSION} times its size, which is the limit"
        raise InputError(message, file)
    # `zipfile` bounds its output only for these two methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(
            "the zip uses an unusual compression. Unpack it, and give the folder", file
        )
    try:
        with archive.open(member) as stream:
            return decode(stream.read(member.file_size + 1), file)
    except _ZIP_ERRORS as error:
        raise _broken_zip(error, file) from error


def _broken_zip(error: Exception, file: str) -> InputError:
    return InputError(f"the zip is broken or cannot be opened ({one_line(error)})", file)


def _check_count(count: int, path: Path) -> None:
    if count > MAX_ENTRIES:
        raise InputError(f"holds more than {MAX_ENTRIES:,} files, which is the limit", path)


def is_litter(name: str) -> bool:
    litter = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
    return name.startswith((".", "~$")) or name.lower() in litter
