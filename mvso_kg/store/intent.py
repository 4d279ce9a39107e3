"""What the user asked of the write that is under way, which every writing command shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Intent:
    command: str = "(a program)"
    """For the graph's history."""
    dry_run: bool = False
    replace: bool = False
    """Whether it may drop what was supplied, or deprecate over a tenth of the ANPs."""
    changes: str = ""
    """The write fills this in."""


_CURRENT: ContextVar[Intent] = ContextVar("intent")


def current_intent() -> Intent:
    return _CURRENT.get(Intent())


@contextmanager
def intending(intent: Intent) -> Iterator[None]:
    token = _CURRENT.set(intent)
    try:
        yield
    finally:
        _CURRENT.reset(token)
