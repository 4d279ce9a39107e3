"""Where a table starts, what separates its cells and which column is which."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from mvso_kg.errors import InputError
from mvso_kg.readers.rows import Row, split_rows
from mvso_kg.readers.text import Text, shown

_HEAD_ROWS = 50
_HEAD_CHARACTERS = 200_000
_NUMERIC = re.compile(r"[-+−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?")


@dataclass(frozen=True)
class Column:
    """A column that a reader wants. Headers match whatever their case, spaces and punctuation."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = True
    """Whether the header must have this column."""
    blank: bool = False
    """Whether a required column may have empty cells. An optional one always may."""


@dataclass(frozen=True)
class Shape:
    """How one file lays out its table."""

    separator: str
    positions: dict[str, int]
    header: Row | None
    first_line: int
    """Rows above this line are the title and the header."""


def find_shape(
    text: Text, separators: Sequence[str], columns: Sequence[Column], header_optional: bool
) -> Shape:
    """Look for the header among the first rows, trying each separator."""
    heads = {separator: _head(text, separator) for separator in separators}
    names = {_fold(name): c.name for c in columns for name in (c.name, *c.aliases)}
    required = [column.name for column in columns if column.required]

    def named(row: Row) -> set[str]:
        return {names[cell] for cell in map(_fold, row.cells) if cell in names}

    def fit(candidate: tuple[str, Row]) -> tuple[int, bool, int]:
        # A title such as "ANP sentiment" reads as a header too, but only when split at spaces.
        separator, row = candidate
        return len(named(row).intersection(required)), separator != " ", len(named(row))

    candidates = [(separator, row) for separator, head in heads.items() for row in head]
    if header_optional:
        likeliest = max(heads, key=lambda separator: _likeness(heads[separator], separator))
        if likeliest != " ":
            candidates = [candidate for candidate in candidates if candidate[0] != " "]
    separator, header = max(candidates, key=fit, default=(",", Row(1, [])))
    missing = [name for name in required if name not in named(header)]
    if not missing:
        first_line = header.line + 1
        if header_optional:
            # Rows that were added above the header are rows all the same.
            above = (row.line for row in heads[separator] if _is_data(row))
            first_line = min(first_line, next(above, first_line))
        return Shape(separator, _positions(header, names, columns, text), header, first_line)
    if header_optional:
        positions = {name: position for position, name in enumerate(required)}
        return Shape(likeliest, positions, None, _first_data_line(heads[likeliest]))
    # A broken quote may be what hides the header; if so, that is the error to give.
    for _ in split_rows(text, separator) if not named(header) else ():
        pass
    raise _missing_columns(missing, required, header if named(header) else None, text)


def _head(text: Text, separator: str) -> list[Row]:
    start = Text(text.file, text.content.lstrip("\n")[:_HEAD_CHARACTERS])
    skipped = len(text.content) - len(text.content.lstrip("\n"))
    rows = []
    # Quotes look broken under the wrong separator. Under the right one, the full read reports them.
    with suppress(InputError):
        for line, cells in islice(split_rows(start, separator), _HEAD_ROWS):
            rows.append(Row(line + skipped, cells))
    return rows


def _likeness(head: list[Row], separator: str) -> tuple[bool, bool, int, bool]:
    """How well a separator gives rows of a key and a number. Greater is better."""
    pairs = sum(len(cells) > 1 and bool(_NUMERIC.fullmatch(cells[1])) for _, cells in head)
    split = any(len(cells) > 1 for _, cells in head)
    most = 2 * pairs >= len(head) and pairs > 0
    # "dog;0,5" splits at its comma too, so a rarer separator wins once it fits most rows.
    rare = separator not in ", "
    if separator == " ":
        # "dog, 0.5" splits at its space too.
        most = most and not any(cells[0][-1] in ",;|" for _, cells in head if cells[0])
        return most, False, 0, False
    return most, most and rare, pairs, split or (not head and separator == ",")


def _is_data(row: Row) -> bool:
    return _starts_with_key(row) or (len(row.cells) == 2 and bool(_NUMERIC.fullmatch(row.cells[1])))


def _starts_with_key(row: Row) -> bool:
    return "_" in row.cells[0].partition(" ")[0]


def _first_data_line(head: list[Row]) -> int:
    """Without a header, a title is a lone cell that cannot be a key which has lost its score."""
    keys = [cells[0] for _, cells in head if len(cells) > 1]
    underscored = all("_" in key for key in keys)
    most_words = max((len(key.replace("_", " ").split()) for key in keys), default=0)
    for row in head:
        if row.cells[0].startswith("# ") and not _is_data(row):
            continue
        unlike_keys = underscored or len(row.cells[0].split()) > most_words
        if len(row.cells) > 1 or not keys or _starts_with_key(row) or not unlike_keys:
            return row.line
    return 1


def _positions(
    header: Row, names: dict[str, str], columns: Sequence[Column], text: Text
) -> dict[str, int]:
    positions: dict[str, int] = {}
    cells = [_fold(cell) for cell in header.cells]
    for column in columns:
        # A column under its own name beats one under an alias.
        found = [i for i, cell in enumerate(cells) if cell == _fold(column.name)]
        found = found or [i for i, cell in enumerate(cells) if names.get(cell) == column.name]
        if len(found) > 1:
            both = " and ".join(shown(header.cells[i]) for i in found[:2])
            message = f"the columns {both} both give {column.name}. Remove or rename one"
            raise InputError(message, text.file, header.line)
        if found:
            positions[column.name] = found[0]
    return positions


def _missing_columns(
    missing: list[str], required: list[str], header: Row | None, text: Text
) -> InputError:
    if header is None:
        message = f"no header was found. Start with a row that names {', '.join(required)}"
        return InputError(message, text.file, 1)
    plural = "s" if len(missing) > 1 else ""
    message = f"the header lacks the column{plural} {', '.join(missing)}"
    return InputError(message, text.file, header.line)


def _fold(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())
