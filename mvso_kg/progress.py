"""How library code tells its caller that long work is moving."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a step's name, the units done and the units in all, or 0 if that is unknown."""


def silent(step: str, done: int, total: int) -> None:
    """Report nothing."""
