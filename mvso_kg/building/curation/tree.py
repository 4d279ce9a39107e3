"""A hierarchy that can be rearranged."""

from collections import Counter, defaultdict

import polars as pl

from mvso_kg.building.curation.edits import ANP, REARRANGING, REREADING, Edit
from mvso_kg.store.schema import NOUN_CLUSTER, SUBCLUSTER


class Tree:
    """ANPs under subclusters under noun clusters. No two nodes may share a name."""

    def __init__(self, partition: pl.DataFrame, destinations: pl.DataFrame | None = None) -> None:
        """`destinations` is a partition too: where an edit of its senses takes an ANP."""
        rows = [] if destinations is None else destinations[ANP, SUBCLUSTER, NOUN_CLUSTER].rows()
        self._destinations = {anp: (subcluster, above) for anp, subcluster, above in rows}
        self.parent: dict[str, str] = {}
        self.level: dict[str, str] = {}
        self._children: dict[str, set[str]] = defaultdict(set)
        for anp, subcluster, noun_cluster in partition[ANP, SUBCLUSTER, NOUN_CLUSTER].iter_rows():
            self.level |= {anp: ANP, subcluster: SUBCLUSTER, noun_cluster: NOUN_CLUSTER}
            self._attach(anp, subcluster)
            self._attach(subcluster, noun_cluster)

    def partition(self) -> pl.DataFrame:
        rows = [
            (node, above, self.parent[above])
            for node, above in self.parent.items()
            if self.level[node] == ANP
        ]
        return pl.DataFrame(
            rows, dict.fromkeys((ANP, SUBCLUSTER, NOUN_CLUSTER), pl.String), orient="row"
        )

    def members(self, node: str) -> list[str]:
        if self.level[node] == ANP:
            return [node]
        return sorted(anp for child in self._children[node] for anp in self.members(child))

    def is_inhabited(self, node: str | None) -> bool:
        if node not in self.level:
            return False
        return self.level[node] == ANP or any(map(self.is_inhabited, self._children[node]))

    def above(self, node: str, level: str) -> str:
        while self.level[node] != level:
            node = self.parent[node]
        return node

    def find(self, name: str | None, members: str | None, level: str) -> str | None:
        """The node of this name, or else the cluster that holds the most of those members."""
        if self.is_inhabited(name):
            return name
        homes = Counter(
            self.above(anp, level) for anp in (members or "").split() if anp in self.level
        )
        return next((home for home, _ in homes.most_common(1)), None)

    def places(self, edit: Edit) -> tuple[str | None, str | None]:
        """Where an edit's subject and target now are."""
        level = {"merge": edit.level, "move": SUBCLUSTER if edit.level == ANP else NOUN_CLUSTER}
        return (
            self.find(edit.subject, edit.subject_members, edit.level),
            self.find(edit.target, edit.target_members, level.get(edit.action, ANP)),
        )

    def apply(self, edit: Edit) -> None:
        """Carry out an edit that moves something, if its two ends are still there."""
        if edit.action in REREADING and edit.subject in self._destinations:
            subcluster, noun_cluster = self._destinations[edit.subject]
            if not self.is_inhabited(subcluster):
                self.level |= {subcluster: SUBCLUSTER, noun_cluster: NOUN_CLUSTER}
                self._attach(subcluster, noun_cluster)
            self._attach(edit.subject, subcluster)
        if edit.action not in REARRANGING:
            return
        subject, target = self.places(edit)
        if subject and edit.action == "move" and not edit.target:  # into a cluster of its own
            level = self.level[self.parent[subject]]
            target = edit.value or f"{level[0]}-by-{edit.id}"
            self.level[target] = level
            if edit.level == ANP and not self.is_inhabited(target):
                self._attach(target, self.above(subject, NOUN_CLUSTER))
        if subject and target:
            for node in list(self._children[subject]) if edit.action == "merge" else [subject]:
                self._attach(node, target)

    def _attach(self, node: str, parent: str) -> None:
        if node in self.parent:
            self._children[self.parent[node]].discard(node)
        self.parent[node] = parent
        self._children[parent].add(node)
