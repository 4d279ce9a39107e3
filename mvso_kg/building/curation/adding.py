"""Adds the rows of a curator's files to a graph's edits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from mvso_kg.base.errors import InputError
from mvso_kg.building.curation.edit_list import EditList
from mvso_kg.building.curation.edits import (
    CONFIRM,
    ITS_PLACE,
    ITS_SENSES,
    REARRANGING,
    REREADING,
    Edit,
    edits_of,
    table_of,
)
from mvso_kg.building.curation.interpreting import UNDO, Row, interpret
from mvso_kg.building.curation.naming import Names
from mvso_kg.building.curation.printing import names_before, printed
from mvso_kg.building.curation.tree import Tree
from mvso_kg.building.steps import Steps
from mvso_kg.readers.edits import UNDECIDED, read_edits
from mvso_kg.store.partition import current_partition
from mvso_kg.store.transaction import Transaction


@dataclass(frozen=True)
class Change:
    added: list[Edit]
    removed: list[Edit]
    notes: list[str]


def rows_of(files: Sequence[Path]) -> tuple[list[Row], list[str]]:
    """The rows that a curator has decided on, and a note on any others."""
    rows, notes = [], []
    for file in files:
        table = read_edits(file)
        decided = table.filter(table["accept"].ne_missing(UNDECIDED))
        if table.height and decided.is_empty():
            message = "no row is decided. In the column accept, put yes or no in place of ?"
            raise InputError(message, file)
        if undecided := table.height - decided.height:
            notes.append(f"{file}: passed over {undecided:,} rows whose accept is still ?.")
        for cells in decided.iter_rows(named=True):
            is_declined = cells.pop("accept") == "no"
            row = Row(**cells, file=file)
            rows.append(_confirmation(row) if is_declined else row)
    return rows, notes


def _confirmation(row: Row) -> Row:
    """To decline a proposed edit is to say that the graph is right."""
    confirmed = {"sense": ITS_SENSES, "move": ITS_PLACE, "reject": row.value}
    if row.action not in confirmed:
        message = f"only {', '.join(confirmed)} can be declined. Delete the row instead"
        raise InputError(message, row.file, row.line)
    return replace(row, action=CONFIRM, value=confirmed[row.action])


@contextmanager
def _at(row: Row) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(str(error), row.file, row.line) from error


def add_rows(graph: Transaction, rows: list[Row], steps: Steps, *, repeats: bool = True) -> Change:
    """Rows are read in order, and each sees the hierarchy as the rows before it left it.

    A row that the graph has is passed over, so adding a file twice is adding it once. With
    `repeats` it counts again if an edit from elsewhere has overridden it since.
    """
    before = edits_of(graph["edits"])
    edits, notes = EditList(before), []
    last_typed = {row.checksum(): n for n, row in enumerate(rows)}
    for edit, row in printed(graph, steps) if before and rows else ():
        edits.also_typed_as(edit, row)
        if row.checksum() in last_typed:
            last_typed.setdefault(str(edit.row), last_typed[row.checksum()])

    def names_after(coming: list[Edit]) -> Names:
        names = names_before(graph, [*edits.edits(), *coming], steps)
        names.learn(text for row in rows for text in _texts(row))
        for edit in edits.edits():
            names.follow(edit)
        return names

    def stays(edit: Edit | None, n: int) -> bool:
        if edit is None:
            return False
        overrider = edits.overrider(edit)
        return not repeats or overrider.id == edit.id or overrider.row in _Later(last_typed, n)

    def take(row: Row, n: int) -> None:
        known = edits.typed_as(row)
        if not stays(known, n):
            edit = interpret(row, names)
            known = edits.doing(edit)
            if edit.action == "merge" and edit.subject == edit.target:
                return
            if not stays(known, n):
                edits.append(replace(edit, id=known.id) if known else edit)
                names.follow(edit)
                return
        if known:
            edits.credit(known, row)

    # An undo, and the places that new senses lead to, must be known before any name is looked up.
    names, effective, coming = names_after([]), set(), []
    for n, row in enumerate(rows):
        with _at(row):
            if row.action == UNDO and edits.undo(row, names, _Later(last_typed, n)):
                effective.add(n)
            elif row.action in REREADING and not edits.typed_as(row):
                coming.append(interpret(row, names))
    if effective or coming:
        names = names_after(coming)
    for n, row in enumerate(rows):
        with _at(row):
            if row.action != UNDO:
                take(row, n)
                continue
            undone = edits.undo(row, names, _Later(last_typed, n))
        if any(edit.action in (*REARRANGING, *REREADING) for edit in undone):
            names = names_after(coming)
        if not undone and n not in effective:
            notes.append(f"{row.file}, line {row.line}: {row.key!r} has no such edit to undo.")
    return _stored(graph, before, edits.edits(), notes)


@dataclass(frozen=True)
class _Later:
    """The rows that come after one, by their checksums."""

    last_typed: dict[str, int]
    number: int

    def __contains__(self, checksum: object) -> bool:
        return self.last_typed.get(str(checksum), -1) > self.number


def _texts(row: Row) -> list[str]:
    return [text.partition(":")[2] or text for text in (row.key, row.value) if text]


def replace_rows(graph: Transaction, rows: list[Row], steps: Steps) -> Change:
    """Make these rows all the edits that there are, as on a new build.

    An edit that cannot be read anew, because its effect is in the base or its ANP is absent, stays
    as it is while its row does.
    """
    before, baked = edits_of(graph["edits"]), set(graph["baked"]["id"])
    present = Tree(current_partition(graph.base()))
    fixed: dict[str, Edit] = {}
    for edit, row in printed(graph, steps):
        subject, target = present.places(edit)
        if edit.id in baked or not subject or (edit.target and not target):
            fixed |= {row.checksum(): edit, str(edit.row): edit}
    kept = {
        same.id: replace(same, author=row.author, reason=row.reason)
        for row in rows
        if (same := fixed.get(row.checksum()))
    }
    graph["edits"] = table_of(kept.values())
    change = add_rows(graph, [row for row in rows if row.checksum() not in fixed], steps)
    places = {row.checksum(): n for n, row in enumerate(rows)}
    places |= {str(fixed[typed].row): n for typed, n in places.items() if typed in fixed}
    after = edits_of(graph["edits"])
    if fixed and all(edit.row in places for edit in after):
        after.sort(key=lambda edit: places[str(edit.row)])
    return _stored(graph, before, after, change.notes)


def _stored(graph: Transaction, before: list[Edit], after: list[Edit], notes: list[str]) -> Change:
    graph["edits"] = table_of(after)
    old, new = ({edit.id for edit in edits} for edits in (before, after))
    added = [edit for edit in after if edit.id not in old]
    return Change(added, [edit for edit in before if edit.id not in new], notes)
