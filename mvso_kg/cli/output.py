"""Results on standard output, everything else on standard error."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from mvso_kg.base.progress import Progress

if TYPE_CHECKING:
    import polars as pl

    from mvso_kg.base.outcome import Outcome

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_NARROWEST_COLUMN = 12
_WIDEST_PADDING = 48


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def warn(message: str) -> None:
    """For a line that quotes a user's files."""
    tell(cell(message))


def password_prompt() -> Callable[[str], str] | None:
    """A way to ask for a password, if someone is there to type it."""
    from getpass import getpass

    return getpass if sys.stdin and sys.stdin.isatty() else None


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar on a terminal. In a log, a line a step and one every ten seconds."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress as Bars

        bars = Bars(console=Console(stderr=True), transient=True, redirect_stdout=False)
        task = bars.add_task("")

        def draw(step: str, done: int, total: int) -> None:
            bars.start()  # not sooner, or it would draw over a prompt for a password
            bars.update(task, description=escape(cell(step)), completed=done, total=total or None)

        try:
            yield draw
        finally:
            bars.stop()
        return

    last_step, last_time = "", 0.0

    def log(step: str, done: int, total: int) -> None:
        nonlocal last_step, last_time
        if step != last_step or time.monotonic() - last_time > 10:
            count = (
                f": {done:,} of {total:,}"
                if total > 1
                else f": {done:,}"
                if done and not total
                else ""
            )
            tell(cell(step) + count)
            last_step, last_time = step, time.monotonic()

    yield log


def print_outcome(outcome: "Outcome", format: str = "table") -> None:
    for note in outcome.notes:
        warn(note)
    (print if format == "table" else tell)(outcome.summary)
    if outcome.report is not None:
        print_rows(outcome.report, format)


def print_report(outcome: "Outcome", format: str) -> None:
    """For a command whose result is its table, which is then alone on standard output."""
    for line in (*outcome.notes, outcome.summary):
        warn(line)
    if outcome.report is not None:
        print_rows(outcome.report, format)


def print_rows(rows: "pl.DataFrame", format: str) -> None:
    if format == "json":
        print(rows.write_json())
    elif format == "csv":
        from mvso_kg.base.spreadsheet import spreadsheet_safe

        sys.stdout.write(spreadsheet_safe(rows).write_csv())
    else:
        _print_table(rows)


def cell(value: Any) -> str:
    """A value on one line, with nothing that a terminal would obey."""
    if isinstance(value, float):
        return f"{round(value, 4):.15g}"
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    if isinstance(value, dict):
        value = json.dumps(value, ensure_ascii=False)
    return "" if value is None else _CONTROL.sub(lambda found: repr(found[0])[1:-1], str(value))


def _print_table(rows: "pl.DataFrame") -> None:
    """Aligned columns. Only a terminal's are cut to fit. Rich's tables are slow at our sizes."""
    from shutil import get_terminal_size

    from rich.cells import cell_len, set_cell_size

    columns = [[cell(column.name), *map(cell, column.to_list())] for column in rows]
    widths = [max(map(cell_len, column)) for column in columns]
    if is_terminal := sys.stdout.isatty():
        room = get_terminal_size().columns - 2 * len(widths)
        while sum(widths) > room and max(widths) > _NARROWEST_COLUMN:
            widths[widths.index(max(widths))] -= 1
    else:
        widths = [min(width, _WIDEST_PADDING) for width in widths]
    for column, width, dtype in zip(columns, widths, rows.dtypes, strict=True):
        column.insert(1, "-" * width)
        for n, text in enumerate(column):
            gap = width - cell_len(text)
            if gap < 0 and is_terminal:
                column[n] = set_cell_size(text, width - 1) + "…"
            else:
                column[n] = " " * gap + text if dtype.is_numeric() else text + " " * gap
    print("\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True)))
    if rows.is_empty():
        tell("No rows.")
