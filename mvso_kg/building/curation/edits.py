"""An edit, in a form that outlasts cluster ids."""

from dataclasses import asdict, dataclass
from typing import Any

import polars as pl

from mvso_kg.store.schema import ANNOTATIONS, TABLES

ACTIONS = (
    "rename",
    "merge",
    "move",
    "relabel",
    "noun",
    "sense",
    "deprecate",
    "vouch",
    "link",
    "reject",
    *ANNOTATIONS,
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
    """A cluster's ANPs when the edit was made, with spaces between. They find it again."""

    def overrides(self, earlier: "Edit") -> bool:
        return self._slot() == earlier._slot()

    def _slot(self) -> tuple[Any, ...]:
        """What this edit decides, so that a later decision takes its place."""
        match self.action:
            case "vouch" | "link" | "reject":
                return "link", *sorted([self.subject, str(self.target)])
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


def edits_of(table: pl.DataFrame) -> list[Edit]:
    return [Edit(**row) for row in table.sort("position").drop("position").iter_rows(named=True)]


def table_of(edits: list[Edit]) -> pl.DataFrame:
    """Annotations come last, so that the others' positions do not depend on them."""
    ordered = sorted(edits, key=lambda edit: edit.action in ANNOTATIONS)
    rows = [asdict(edit) | {"position": n} for n, edit in enumerate(ordered, 1)]
    return pl.DataFrame(rows, schema=TABLES["edits"].columns)
