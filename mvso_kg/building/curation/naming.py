"""The ways in which a curator names a concept, and the names that hold in any build."""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.folding import folded
from mvso_kg.building.curation.edits import ANP, Edit
from mvso_kg.building.curation.tree import Tree
from mvso_kg.store.schema import NOUN_CLUSTER, SUBCLUSTER

_BY_MEMBER = re.compile(r"(subcluster|noun cluster) of (.+)", re.IGNORECASE)


def language_and_key(anp: str) -> tuple[str, str]:
    language, _, key = anp.partition(".")
    return language, unquote(key)


class Names:
    """Finds concepts in a tree as it now stands."""

    def __init__(
        self,
        tree: Tree,
        labels: pl.DataFrame,
        meanings: dict[str, str],
        base_iri: str,
        baked: set[str],
    ) -> None:
        self.tree, self._meanings, self._baked = tree, meanings, baked
        self._meaning_of = {id: name for name, id in meanings.items()}
        self.base_iri = base_iri
        self._namespace = f"{base_iri}concept/"
        self._spellings: dict[str, str] = {}
        self._merged_into: dict[str, Edit] = {}
        self._anps = {id: language_and_key(id) for id, level in tree.level.items() if level == ANP}
        self._languages = {language for language, _ in self._anps.values()}
        self.learn(key for _, key in self._anps.values())
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        for id, (_, key) in sorted(self._anps.items()):
            self._by_spelling[self._spellings[key]].append(id)
        self._by_label: dict[str, set[str]] = defaultdict(set)
        for id, spelling in labels.select("cluster", folded(col("label"))).rows():
            self._by_label[spelling].add(id)

    def learn(self, texts: Iterable[str]) -> None:
        """Fold many texts at once, which is far quicker than one at a time."""
        new = pl.Series(list({*texts} - self._spellings.keys()), dtype=pl.String)
        self._spellings |= zip(new, pl.select(folded(pl.lit(new))).to_series(), strict=True)

    def spelling(self, text: str) -> str:
        if text not in self._spellings:
            self.learn([text])
        return self._spellings[text]

    def follow(self, edit: Edit) -> None:
        """Take account of an edit, for the rows that come after it."""
        if edit.action == "merge":
            self._merged_into[edit.subject] = edit
        if edit.action == "rename" and (cluster := self.tree.places(edit)[0]):
            self._by_label[self.spelling(str(edit.value))].add(cluster)
        if edit.id not in self._baked:
            self.tree.apply(edit)

    def bare(self, text: str) -> str:
        name = text.removeprefix(self._namespace).removeprefix("concept:")
        return self._meanings.get(name, name)

    def concept(self, text: str, language: str | None, level: str | None = None) -> str:
        """By id or IRI, by a member, by an ANP's key, and then by a cluster's label."""
        if (name := self.bare(text)) in self.tree.level:
            return self._survivor(name)
        if by_member := _BY_MEMBER.fullmatch(text):
            wanted = SUBCLUSTER if by_member[1].lower() == SUBCLUSTER else NOUN_CLUSTER
            return self.tree.above(self.concept(by_member[2], language, ANP), wanted)
        code, colon, key = text.partition(":")
        if colon and code in self._languages:
            language, text = code, key
        alike = self._by_spelling.get(self.spelling(text), [])
        anps = [id for id in alike if language in (None, self._anps[id][0])]
        found = (
            [id for id in anps if self._anps[id][1] == text] or anps or self._labelled(text, level)
        )
        if not found:
            where = f" in {language}" if language else ""
            raise InputError(f"{text!r} names no ANP{where} and no cluster")
        if len(found) > 1:
            raise InputError(f"{text!r} could be any of {', '.join(found)}")
        return self._survivor(found[0])

    def _labelled(self, text: str, level: str | None) -> list[str]:
        clusters = (
            id for id in self._by_label.get(self.spelling(text), ()) if id in self.tree.level
        )
        return sorted(id for id in clusters if level in (None, self.tree.level[id]))

    def _survivor(self, node: str) -> str:
        """A cluster that an earlier row merged away stands for what it was merged into."""
        if self.tree.is_inhabited(node):
            return node
        merge = self._merged_into.get(node)
        if merge and (target := self.tree.places(merge)[1]):
            return target
        raise InputError(f"{node} has no members left")

    def lasting(self, node: str) -> str:
        """A name for a concept that a new build of the same source also knows."""
        if node in self._meaning_of:
            return self._meaning_of[node]
        if self.tree.level.get(node, ANP) == ANP:
            return ":".join(language_and_key(node)) if "." in node else node
        member = self.lasting(self.tree.members(node)[0])
        return f"{self.tree.level[node].replace('_', ' ')} of {member}"
