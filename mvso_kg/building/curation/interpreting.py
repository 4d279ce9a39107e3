"""Turns one row of a curator's file into an edit."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.words import words
from mvso_kg.building.curation.edits import (
    ACTIONS,
    ANP,
    CONFIRM,
    ITS_PLACE,
    ITS_SENSES,
    LINKING,
    NO_ADJECTIVE,
    REARRANGING,
    Edit,
)
from mvso_kg.building.curation.naming import Names, language_and_key
from mvso_kg.building.curation.scores import emotions_of, emotions_text, number_of
from mvso_kg.mapping.outside import outside_iri
from mvso_kg.readers.ontology import shipped_ontology, unknown_sense
from mvso_kg.store.schema import ANNOTATIONS, NOUN_CLUSTER, SUBCLUSTER

UNDO = "undo"
_MOST_MEMBERS = 64
_NEW_CLUSTER = re.compile(r"new(?:\s+as\s+([\w%-]+))?", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Row:
    action: str
    language: str | None
    key: str
    value: str | None
    target_language: str | None = None
    author: str | None = None
    reason: str | None = None
    file: Path | None = None
    line: int | None = None

    def checksum(self) -> str:
        return digest(self.action, self.language, self.key, self.value, self.target_language)


def interpret(row: Row, names: Names) -> Edit:
    """The edit's id comes from what it does, so that one edit has one id in any graph."""
    if row.action not in ACTIONS:
        raise InputError(f"{row.action!r} is not one of {', '.join(ACTIONS)} and {UNDO}")
    if not row.value and row.action != "deprecate":
        raise InputError(f"{row.action} needs a value")
    tree = names.tree
    subject = named = names.concept(row.key, row.language)
    if row.action in ("rename", "merge") and tree.level[named] == ANP:
        subject = tree.parent[named]
    edit = _with_value(Edit("", row.action, subject, tree.level[subject]), row, names)

    def members(node: str | None) -> str | None:
        if node is None or tree.level.get(node, ANP) == ANP:
            return None
        anps = tree.members(node)
        return " ".join(anps[:: 1 + len(anps) // _MOST_MEMBERS])

    return replace(
        edit,
        id=digest(*edit.content()),
        subject_members=members(edit.subject),
        target_members=members(edit.target),
        author=row.author,
        reason=row.reason,
        row=row.checksum(),
        named_by=named if named != subject else None,
    )


def _with_value(edit: Edit, row: Row, names: Names) -> Edit:
    value = row.value or ""
    if row.action in ("rename", *ANNOTATIONS):
        own = language_and_key(edit.subject)[0] if edit.level == ANP else "en"
        return replace(edit, language=row.language or own, value=value)
    if row.action in REARRANGING:
        return _with_destination(edit, value, row, names)
    if row.action in LINKING and (iri := outside_iri(value, names.base_iri)):
        return replace(edit, value=iri)
    if edit.level != ANP:
        advice = ", which can be linked only to an outside IRI" if row.action in LINKING else ""
        raise InputError(f"{row.action} is for an ANP, and {edit.subject} is a cluster{advice}")
    if row.action == CONFIRM and value.lower() in (ITS_SENSES, ITS_PLACE):
        return replace(edit, value=value.lower())
    if row.action in ("deprecate", CONFIRM, *LINKING):
        target = _target(value, row, names) if value else None
        if target and (target == edit.subject or names.tree.level[target] != ANP):
            raise InputError(f"{row.action} needs another ANP as its value, such as en:happy_dog")
        return replace(edit, target=target)
    match row.action:
        case "noun":
            value = _checked_noun(value, edit.subject)
        case "sense":
            value = _checked_senses(value)
        case "sentiment":
            value = repr(number_of(value))
        case "emotions":
            value = emotions_text(emotions_of(value))
    return replace(edit, value=value)


def _with_destination(edit: Edit, value: str, row: Row, names: Names) -> Edit:
    if edit.action == "move" and edit.level == NOUN_CLUSTER:
        raise InputError("a noun cluster has nothing above it to move to")
    above = SUBCLUSTER if edit.level == ANP else NOUN_CLUSTER
    if edit.action == "move" and (new := _NEW_CLUSTER.fullmatch(value)):
        if names.tree.level.get(new[1], above) != above:
            raise InputError(f"{new[1]} is already the id of something else")
        return replace(edit, value=new[1])
    level = edit.level if edit.action == "merge" else above
    target = _target(value, row, names, level)
    if names.tree.level[target] == NOUN_CLUSTER and level != NOUN_CLUSTER:
        raise InputError(f"{value!r} is a noun cluster, and this needs a subcluster")
    return replace(edit, target=names.tree.above(target, level))


def _target(text: str, row: Row, names: Names, level: str | None = None) -> str:
    """A value that names a concept: in its stated language, the row's, or the only one."""
    if level or row.action == "deprecate":
        with suppress(InputError):
            return names.concept(text, row.target_language or row.language, level)
    return names.concept(text, row.target_language, level)


def _checked_noun(value: str, anp: str) -> str:
    language, key = language_and_key(anp)
    noun = words(value, language)
    if len(noun) > 1 or noun[0] not in words(key, language):
        raise InputError(f"{value!r} is not one of the words of {key!r}")
    return noun[0]


def _checked_senses(value: str) -> str:
    """A noun's sense, an adjective's, or one of each."""
    senses = value.lower().replace(",", " ").split()
    for sense in senses:
        if sense != NO_ADJECTIVE and sense not in shipped_ontology().senses["id"]:
            raise InputError(unknown_sense(sense))
    nouns = [sense for sense in senses if sense.endswith(".n")]
    if len(nouns) > 1 or len(senses) - len(nouns) > 1 or senses == [NO_ADJECTIVE]:
        raise InputError(
            "give a noun's sense, an adjective's or both, such as `hot.a dog.n`, or"
            f" `{NO_ADJECTIVE}` with the sense of the whole"
        )
    return " ".join(senses)
