"""How library code tells its caller that long work is moving."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a step's name, the units done and the units in all, or 0 if that is unknown."""
Warn = Callable[[str], None]
"""Called with a line about something that a call went on without, such as a damaged photo."""


def silent(step: str, done: int, total: int) -> None:
    """Report nothing."""
