"""Where a table starts, what separates its cells and which column is which."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from mvso_kg.base.errors import InputError
from mvso_kg.readers.rows import Row, split_rows
from mvso_kg.readers.text import Text, shown

_HEAD_ROWS = 50
_HEAD_CHARACTERS = 200_000
_NUMERIC = re.compile(r"[-+−]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?")


class MissingColumnError(InputError):
    """No row is a header that has the required columns."""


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
    heads = _heads(text, separators)
    names = {fold_name(name): c.name for c in columns for name in (c.name, *c.aliases)}
    required = [column.name for column in columns if column.required]

    def named(row: Row) -> set[str]:
        # Most cells are scores, and folding them all would take longer than reading the file.
        words = (fold_name(cell) for cell in row.cells if not cell[:1].isdigit())
        return {names[word] for word in words if word in names}

    def fit(candidate: tuple[str, Row]) -> tuple[int, int]:
        found = named(candidate[1])
        return len(found.intersection(required)), len(found)

    candidates = [(separator, row) for separator, head in heads.items() for row in head]
    separator, header = max(candidates, key=fit, default=(",", Row(1, [])))
    missing = [name for name in required if name not in named(header)]
    if not missing:
        above = [row for row in heads[separator] if row.line < header.line]
        first_line = _first_line_under(header, above, len(required), text.file)
        return Shape(separator, _positions(header, names, columns, text), header, first_line)
    if header_optional:
        likeliest = max(heads, key=lambda separator: _likeness(heads[separator], separator))
        margin, head = _without_margin(heads[likeliest])
        positions = {name: position for position, name in enumerate(required, margin)}
        return Shape(likeliest, positions, None, _first_data_line(head))
    # A broken quote may be what hides the header; if so, that is the error to give.
    if not named(header):
        list(islice(split_rows(text, separator), _HEAD_ROWS))
    raise _missing_columns(missing, required, header if named(header) else None, text)


def _heads(text: Text, separators: Sequence[str]) -> dict[str, list[Row]]:
    """The first rows, under each separator that the file may be using."""
    start = Text(text.file, text.content[:_HEAD_CHARACTERS], text.sheet)
    heads = {s: _head(start, s) for s in separators if s in start.content or s == separators[-1]}
    heads = {s: head for s, head in heads.items() if not _is_padding(s, head)}
    return heads or {separators[0]: _head(start, separators[0])}


def _head(text: Text, separator: str) -> list[Row]:
    rows = []
    # Quotes look broken under the wrong separator. Under the right one, the full read reports them.
    with suppress(InputError):
        for row in islice(split_rows(text, separator), _HEAD_ROWS):
            rows.append(row)
    return rows


def _is_padding(separator: str, head: list[Row]) -> bool:
    """Whether tabs only line up cells that something else separates."""
    seams = [cells[0][-1:] + cells[1][:1] for _, cells in head if len(cells) > 1]
    beside_another = [any(mark in seam for mark in ",;|") for seam in seams]
    return separator.isspace() and 2 * sum(beside_another) > len(seams) and beside_another[0]


def _likeness(head: list[Row], separator: str) -> tuple[bool, int, bool]:
    """How well a separator gives rows of a key and a number. Greater is better."""
    split = [cells for _, cells in _without_margin(head)[1] if len(cells) > 1]
    pairs = sum(bool(_NUMERIC.fullmatch(cells[1])) for cells in split)
    # "dog;0,5" splits at its comma too, so a rarer separator wins once it splits most rows.
    rare_and_fitting = separator != "," and pairs > 0 and 2 * len(split) >= len(head)
    return rare_and_fitting, pairs, bool(split) or separator == ","


def _without_margin(head: list[Row]) -> tuple[int, list[Row]]:
    """The number of empty columns on the left, and the rows without them."""
    margin = min((cells.index(next(filter(None, cells))) for _, cells in head), default=0)
    return margin, [Row(line, cells[margin:]) for line, cells in head]


def _first_line_under(header: Row, above: list[Row], required: int, file: str) -> int:
    """Rows that were sorted or pasted above the header are rows all the same."""
    for line, cells in above:
        if len(cells) >= max(2, required) and any(map(_starts_with_key, cells)):
            return line
        filled = sum(map(bool, cells))
        if filled > 1 and filled >= min(3, sum(map(bool, header.cells))):
            message = "this lies above the header, and may be a row or a title. Move or remove it"
            raise InputError(message, file, line)
    return header.line + 1


def _starts_with_key(cell: str) -> bool:
    return "_" in cell.partition(" ")[0]


def _first_data_line(head: list[Row]) -> int:
    """Without a header, a title is a lone cell that cannot be a key which has lost its score."""
    keys = [cells[0] for _, cells in head if len(cells) > 1]
    underscored = all("_" in key for key in keys)
    most_words = max((len(key.replace("_", " ").split()) for key in keys), default=0)
    for row in head:
        if row.cells[0].startswith("# ") and not _NUMERIC.fullmatch(row.cells[-1]):
            continue
        unlike_keys = underscored or len(row.cells[0].split()) > most_words
        if len(row.cells) > 1 or not keys or _starts_with_key(row.cells[0]) or not unlike_keys:
            return row.line
    return 1


def _positions(
    header: Row, names: dict[str, str], columns: Sequence[Column], text: Text
) -> dict[str, int]:
    positions: dict[str, int] = {}
    cells = [fold_name(cell) for cell in header.cells]
    for column in columns:
        # A column under its own name beats one under an alias.
        found = [i for i, cell in enumerate(cells) if cell == fold_name(column.name)]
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
        return MissingColumnError(message, text.file, 1)
    plural = "s" if len(missing) > 1 else ""
    message = f"the header lacks the column{plural} {', '.join(missing)}"
    return MissingColumnError(message, text.file, header.line)


def fold_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())
