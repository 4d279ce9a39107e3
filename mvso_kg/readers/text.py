"""A user's file as text."""

from dataclasses import dataclass
from pathlib import Path

from mvso_kg.base.errors import InputError
from mvso_kg.readers.workbook import is_workbook, sheet_rows

MAX_FILE_BYTES = 128 * 2**20
MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 100_000
NOT_UTF8 = 'this is not UTF-8 text. Save the file as UTF-8 (in Excel: Save As, "CSV UTF-8")'


@dataclass(frozen=True)
class Text:
    """A file's name, for messages, and its content, with every line ending in a line feed."""

    file: str
    content: str
    sheet: list[list[str]] | None = None
    """A workbook's cells. `content` then has a line for each row, with tabs between cells."""


def read_text(path: Path) -> Text:
    """Read a UTF-8 file or a workbook."""
    try:
        with path.open("rb") as stream:
            return decode(stream.read(MAX_FILE_BYTES + 1), str(path))
    except OSError as error:
        raise unreadable(error, path) from error


def decode(data: bytes, file: str) -> Text:
    """Decode the bytes of a UTF-8 file or a workbook."""
    check_size(len(data), file)
    if is_workbook(file):
        sheet = sheet_rows(data, file)
        lines = ("\t".join(row).replace("\n", " ").rstrip() for row in sheet)
        return Text(file, "\n".join(lines), sheet)
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.count(b"\n") > MAX_LINES:
        raise InputError(f"the file has more than {MAX_LINES:,} lines, which is the limit", file)
    try:
        content = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(NOT_UTF8, file, error.object.count(b"\n", 0, error.start) + 1) from error
    for number, line in enumerate(content.split("\n"), 1):
        if len(line) > MAX_LINE_LENGTH:
            message = f"the line has more than {MAX_LINE_LENGTH:,} characters, which is the limit"
            raise InputError(message, file, number)
        if "\0" in line:
            message = "this is not UTF-8 text, as it holds a NUL character. Save the file as UTF-8"
            raise InputError(message, file, number)
    return Text(file, content)


def check_size(size: int, file: str) -> None:
    """Refuse a file of `size` bytes if that is past the limit."""
    if size > MAX_FILE_BYTES:
        message = f"the file is larger than {MAX_FILE_BYTES // 2**20} MB, which is the limit"
        raise InputError(message, file)


def unreadable(error: OSError, path: Path) -> InputError:
    """The system's reason for not reading a path, as bad input."""
    return InputError(f"cannot be read ({error.strerror or error})", error.filename or path)


def shown(cell: str) -> str:
    """A piece of a user's file, short and quoted, for a message."""
    return repr(cell if len(cell) <= 60 else cell[:57] + "...")
