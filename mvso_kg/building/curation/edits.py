"""An edit, in a form that outlasts cluster ids."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import polars as pl

from mvso_kg.store.schema import ANNOTATIONS, TABLES

ANP = "anp"
LINKING = ("vouch", "link", "reject")
REARRANGING = ("merge", "move")
REREADING = ("noun", "sense")
CONFIRM = "confirm"
ITS_SENSES, ITS_PLACE = "senses", "place"
"""What a `confirm` edit can be about, beside a link."""
ACTIONS = (
    *("rename", *REARRANGING, "relabel", *REREADING, "sentiment", "emotions", "deprecate"),
    *LINKING,
    *ANNOTATIONS,
    CONFIRM,
)
NO_ADJECTIVE = "idiom"
"""In a `sense` edit: the noun's sense is that of the whole ANP."""


@dataclass(frozen=True)
class Edit:
    id: str
    action: str
    subject: str
    level: str
    """The subject's: anp, subcluster or noun_cluster."""
    target: str | None = None
    language: str | None = None
    value: str | None = None
    subject_members: str | None = None
    target_members: str | None = None
    """Some ANPs of a cluster when the edit was made, with spaces between. They find it again."""
    author: str | None = None
    reason: str | None = None
    row: str | None = None
    """A checksum of the row as it was typed, by which the same row is known again."""
    named_by: str | None = None
    """The ANP that stood for the subject, if that is a cluster."""

    def content(self) -> tuple[str | None, ...]:
        """What it does."""
        return self.action, self.subject, self.target, self.language, self.value

    def points_outside(self) -> bool:
        """Such a link has an IRI as its value, and no target."""
        return self.action in LINKING and self.target is None

    def slot(self) -> tuple[Any, ...]:
        """What it decides, so that a later decision takes its place."""
        match self.action:
            case "vouch" | "link" | "reject":
                return "link", *sorted([self.subject, str(self.target or self.value)])
            case "confirm":
                return self.action, self.subject, self.target, self.value
            case "rename" | "definition":
                return self.action, self.subject, self.language
            case "sense":
                is_noun = {sense.endswith(".n") for sense in str(self.value).split()}
                return self.action, self.subject, *sorted(is_noun)
            case "alt-label" | "note":
                return self.action, self.subject, self.language, self.value
        return self.action, self.subject

    def __str__(self) -> str:
        return " ".join(
            filter(None, (self.action, self.subject, self.target, self.value and repr(self.value)))
        )


def in_force(edits: Iterable[Edit]) -> list[Edit]:
    """Without those whose place a later one took. The graph keeps them all."""
    last_first: dict[tuple[Any, ...], Edit] = {}
    for edit in reversed(list(edits)):
        last_first.setdefault(edit.slot(), edit)
    return list(reversed(last_first.values()))


def edits_of(table: pl.DataFrame) -> list[Edit]:
    return [Edit(**row) for row in table.sort("position").drop("position").iter_rows(named=True)]


def table_of(edits: Iterable[Edit]) -> pl.DataFrame:
    rows = [vars(edit) | {"position": n} for n, edit in enumerate(edits, 1)]
    return pl.DataFrame(rows, schema=TABLES["edits"].columns)
