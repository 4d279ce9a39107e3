"""Turns the rows of a curator's file into edits."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.folding import folded
from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.words import words
from mvso_kg.building.curation.edits import ACTIONS, NO_ADJECTIVE, Edit
from mvso_kg.building.curation.tree import ANP, Tree
from mvso_kg.readers.ontology import shipped_ontology, unknown_sense
from mvso_kg.store.schema import ANNOTATIONS, NOUN_CLUSTER, SUBCLUSTER


@dataclass(frozen=True)
class Row:
    action: str
    language: str | None
    key: str
    value: str | None
    target_language: str | None = None


def _spelling(text: str) -> str:
    return str(pl.select(folded(pl.lit(text))).item())


def _checked_senses(value: str) -> str:
    """A noun's sense, an adjective's, or one of each."""
    senses = value.lower().replace(",", " ").split()
    known = shipped_ontology().senses["id"].to_list()
    for sense in senses:
        if sense not in known and sense != NO_ADJECTIVE:
            raise InputError(unknown_sense(sense))
    nouns = [sense for sense in senses if sense.endswith(".n")]
    if len(nouns) > 1 or len(senses) - len(nouns) > 1 or senses == [NO_ADJECTIVE]:
        raise InputError(
            f"give a noun's sense, an adjective's or both, such as `hot.a dog.n`, or"
            f" `{NO_ADJECTIVE}` with the sense of the whole"
        )
    return " ".join(senses)


class Interpreter:
    """Reads rows in order. Each sees the hierarchy as the rows before it left it."""

    def __init__(
        self, edits: list[Edit], tree: Tree, anps: pl.DataFrame, labels: pl.DataFrame, base_iri: str
    ) -> None:
        self.edits, self.tree = list(edits), tree
        self._namespace = f"{base_iri}concept/"
        self._anps = {
            id: (language, key) for id, language, key in anps["id", "language", "key"].rows()
        }
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        self._by_label: dict[str, set[str]] = defaultdict(set)
        for id, spelling in anps.select("id", folded(pl.col("key"))).rows():
            self._by_spelling[spelling].append(id)
        for id, spelling in labels.select("cluster", folded(pl.col("label"))).rows():
            self._by_label[spelling].add(id)

    def read(self, rows: pl.DataFrame, file: Path) -> None:
        for *cells, line in rows.select(*Row.__dataclass_fields__, "line").rows():
            try:
                self.take(Row(*cells))
            except InputError as error:
                raise InputError(str(error), file, line) from error

    def take(self, row: Row) -> None:
        id = digest(row)
        if any(edit.id == id for edit in self.edits):  # the same file, added again
            return
        if row.action == "undo":
            self._undo(row)
            return
        if row.action not in ACTIONS:
            raise InputError(f"{row.action!r} is not one of {', '.join(ACTIONS)} and undo")
        if not row.value and row.action != "deprecate":
            raise InputError(f"{row.action} needs a value")
        edit = self._anchored(self._edit(id, row))
        self.edits = [*(earlier for earlier in self.edits if not edit.overrides(earlier)), edit]
        self.tree.apply(edit)

    def _edit(self, id: str, row: Row) -> Edit:
        value = row.value or ""
        if row.action in ("rename", "merge"):
            subject = self._cluster(row.key, row.language)
        else:
            subject = self._concept(row.key, row.language)
        edit = Edit(id, row.action, subject, level := self.tree.level[subject])
        if row.action in ("rename", *ANNOTATIONS):
            own = self._anps[subject][0] if level == ANP else "en"
            return replace(edit, language=row.language or own, value=value)
        if row.action in ("merge", "move"):
            return replace(edit, target=self._destination(edit, value, row))
        if level != ANP:
            raise InputError(f"{row.action} is for an ANP, and {subject} is a cluster")
        if row.action == "relabel":
            return replace(edit, value=value)
        if row.action == "sense":
            return replace(edit, value=_checked_senses(value))
        if row.action == "noun":
            language, key = self._anps[subject]
            if (noun := words(value, language))[0] not in words(key, language) or len(noun) > 1:
                raise InputError(f"{value!r} is not one of the words of {key!r}")
            return replace(edit, value=noun[0])
        target = self._target(value, row) if value else None
        if target and (target == subject or self.tree.level[target] != ANP):
            raise InputError(f"{row.action} needs another ANP as its value, such as en:happy_dog")
        return replace(edit, target=target)

    def _destination(self, edit: Edit, value: str, row: Row) -> str | None:
        if edit.action == "move" and edit.level == NOUN_CLUSTER:
            raise InputError("a noun cluster has nothing above it to move to")
        if edit.action == "move" and value.lower() == "new":
            return None
        above = SUBCLUSTER if edit.level == ANP else NOUN_CLUSTER
        level = edit.level if edit.action == "merge" else above
        target = self._target(value, row, level)
        if self.tree.level[target] == NOUN_CLUSTER != level:
            raise InputError(f"{value!r} is a noun cluster, and this needs a subcluster")
        return self.tree.above(target, level)

    def _anchored(self, edit: Edit) -> Edit:
        def members(node: str | None) -> str | None:
            is_cluster = node is not None and self.tree.level[node] != ANP
            return " ".join(self.tree.members(str(node))) if is_cluster else None

        return replace(
            edit, subject_members=members(edit.subject), target_members=members(edit.target)
        )

    def _undo(self, row: Row) -> None:
        """Forget the subject's edits: all of them, or those of the action in `value`."""
        name = self._bare(row.key)
        subjects = {name, anp_id(row.language or "", name)}  # it may be deprecated
        with suppress(InputError):
            subjects.add(self._concept(row.key, row.language))
        undone = [e for e in self.edits if e.subject in subjects and row.value in (None, e.action)]
        self.edits = [edit for edit in self.edits if edit not in undone]

    def _bare(self, text: str) -> str:
        return text.removeprefix(self._namespace).removeprefix("concept:")

    def _target(self, text: str, row: Row, level: str | None = None) -> str:
        """A value that names a concept: in its stated language, the row's, or the only one."""
        with suppress(InputError):
            if level or row.action == "deprecate":
                return self._concept(text, row.target_language or row.language, level)
        return self._concept(text, row.target_language, level)

    def _cluster(self, text: str, language: str | None) -> str:
        """An ANP stands for its subcluster."""
        found = self._concept(text, language)
        return self.tree.parent[found] if self.tree.level[found] == ANP else found

    def _concept(self, text: str, language: str | None, level: str | None = None) -> str:
        """By id or IRI, then by an ANP's key, then by a cluster's label."""
        if (name := self._bare(text)) in self.tree.level:
            return self._survivor(name)
        code, colon, key = text.partition(":")
        if colon and any(code == known for known, _ in self._anps.values()):
            language, text = code, key
        anps = [
            id for id in self._by_spelling[_spelling(text)] if language in (None, self._anps[id][0])
        ]
        clusters = sorted(self._by_label[_spelling(text)])
        found = (
            [id for id in anps if self._anps[id][1] == text]
            or anps
            or [id for id in clusters if level in (None, self.tree.level[id])]
        )
        if len(found) != 1:
            where = f" in {language}" if language else ""
            cause = (
                f"could be any of {', '.join(found)}"
                if found
                else f"names no ANP{where} and no cluster"
            )
            raise InputError(f"{text!r} {cause}")
        return self._survivor(found[0])

    def _survivor(self, node: str) -> str:
        """A cluster that an earlier row merged away stands for what it was merged into."""
        if self.tree.members(node):
            return node
        merges = (e for e in reversed(self.edits) if e.action == "merge" and e.subject == node)
        if (merge := next(merges, None)) and (target := self.tree.places(merge)[1]):
            return target
        raise InputError(f"{node} has no members left")
