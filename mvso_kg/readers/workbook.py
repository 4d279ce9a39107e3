"""An .xlsx workbook as rows of text."""

import io
import zipfile
from pathlib import PurePath

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from mvso_kg.base.errors import InputError, one_line

MAX_UNPACKED_BYTES = 2**30
_EXACT_BELOW = 1e15
"""Spreadsheets keep 15 digits, so a larger number must not pass for an exact one."""


def is_workbook(file: str | PurePath) -> bool:
    return str(file).lower().endswith(".xlsx")


def sheet_rows(data: bytes, file: str) -> list[list[str]]:
    """The cells of the one filled sheet that is not hidden, starting at A1."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError("the workbook unpacks to over 1 GB, which is the limit", file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError, RuntimeError) as error:
        message = f"this is no .xlsx workbook, or it is damaged or locked ({one_line(error)})"
        raise InputError(message, file) from error
    texts = {name: [list(map(_text, row)) for row in rows] for name, rows in sheets.items()}
    filled = {name: rows for name, rows in texts.items() if any(map(any, rows))}
    if len(filled) > 1:
        raise InputError(
            f"the workbook has several filled sheets: {', '.join(map(repr, filled))}."
            " Hide all but the one to read, or save each in a file of its own",
            file,
        )
    return next(iter(filled.values()), [])


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell)) if abs(cell) < _EXACT_BELOW else f"{cell:.16E}"
    return str(cell).replace("\r\n", "\n").strip()
