"""A graph's list of edits, and what a row of a curator's file does to it."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace

from mvso_kg.base.errors import InputError
from mvso_kg.base.identifiers import anp_id
from mvso_kg.building.curation.edits import ACTIONS, ANP, LINKING, Edit
from mvso_kg.building.curation.interpreting import Row
from mvso_kg.building.curation.naming import Names
from mvso_kg.store.schema import SUBCLUSTER


class EditList:
    """Edits in order. One that a later edit overrides stays, since the curator wrote it."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self._edits: dict[str, Edit] = {}
        self._by_row: dict[str | None, str] = {}
        self._by_content: dict[tuple[str | None, ...], str] = {}
        self._mentioning: dict[str | None, set[str]] = defaultdict(set)
        self._by_slot: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for edit in edits:
            self.append(edit)

    def edits(self) -> list[Edit]:
        return list(self._edits.values())

    def append(self, edit: Edit) -> None:
        self._edits.pop(edit.id, None)
        self._edits[edit.id] = edit
        self._by_row[edit.row] = self._by_content[edit.content()] = edit.id
        self._by_slot[edit.slot()].append(edit.id)
        members = (edit.subject_members or "").split() if edit.level == SUBCLUSTER else []
        for name in (edit.subject, edit.target, edit.named_by, *members):
            self._mentioning[name].add(edit.id)

    def typed_as(self, row: Row) -> Edit | None:
        return self._edits.get(self._by_row.get(row.checksum(), ""))

    def doing(self, edit: Edit) -> Edit | None:
        return self._edits.get(self._by_content.get(edit.content(), ""))

    def overrider(self, edit: Edit) -> Edit:
        """The edit that has the last word on the same thing."""
        ids = (id for id in reversed(self._by_slot[edit.slot()]) if id in self._edits)
        return self._edits[next(ids)]

    def also_typed_as(self, edit: Edit, row: Row) -> None:
        self._by_row.setdefault(row.checksum(), edit.id)

    def credit(self, edit: Edit, row: Row) -> None:
        """A row that is added again can bring an author or a reason."""
        author, reason = row.author or edit.author, row.reason or edit.reason
        self._edits[edit.id] = replace(edit, author=author, reason=reason)

    def undo(self, row: Row, names: Names, spared: Container[str | None]) -> list[Edit]:
        """Remove the edits of a concept: all, or those of the action in the row's value.

        Those that were typed as one of the `spared` rows stay.
        """
        action = row.value and row.value.lower().replace(" ", "-")
        if action and action not in ACTIONS:
            raise InputError(f"{row.value!r} is not one of {', '.join(ACTIONS)}")
        concept = self._concept(row, names)
        is_placed_anp = names.tree.level.get(concept) == ANP
        cluster = names.tree.parent[concept] if is_placed_anp else concept
        ids = self._mentioning[concept] | self._mentioning[cluster]
        if names.tree.level.get(concept) == SUBCLUSTER:  # it may have had another id
            ids = ids.union(*(self._mentioning[anp] for anp in names.tree.members(concept)))
        undone = [
            edit
            for edit in (self._edits[id] for id in sorted(ids) if id in self._edits)
            if action in (None, edit.action)
            and edit.row not in spared
            and _is_about(edit, concept, cluster, names, is_asked_for=bool(action))
        ]
        for edit in undone:
            del self._edits[edit.id]
        return undone

    def _concept(self, row: Row, names: Names) -> str:
        """It may be one that an edit took out of the tree."""
        name = names.bare(row.key)
        code, _, key = name.partition(":")
        for id in (name, anp_id(row.language or "", name.replace(" ", "_")), anp_id(code, key)):
            if self._mentioning.get(id):
                return id
        return names.concept(row.key, row.language)


def _is_about(edit: Edit, concept: str, cluster: str, names: Names, *, is_asked_for: bool) -> bool:
    """An ANP stands for its subcluster if it did in that edit, or if the action is asked for."""
    if concept in (edit.subject, edit.named_by):
        return True
    if edit.action in LINKING and edit.target:
        return is_asked_for and concept == edit.target
    if edit.level == ANP:
        return False
    is_member = concept in (edit.subject_members or "").split()
    if edit.action == "merge":
        return is_member and (is_asked_for or edit.named_by is None)
    is_here = names.tree.places(edit)[0] == cluster
    if concept == cluster:
        return is_here
    return edit.action == "rename" and is_here and (is_asked_for or edit.named_by is None)
