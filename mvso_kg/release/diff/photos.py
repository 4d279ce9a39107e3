"""How two versions' photos differ, as counts: a row each would drown the changes to concepts."""

from collections import Counter
from collections.abc import Iterator

from polars import DataFrame

from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.release.diff.comparison import Comparison, counted
from mvso_kg.store.schema import TABLES
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import spans

_COMPARED = {
    "images": ("photos", "annotated"),
    "tags": ("tags", ""),
    "detections": ("detections", "score changed"),
    "impressions": ("photos' sentiments", "score changed"),
    "faces": ("faces", "moved"),
    "face_counts": ("photos' face counts", "score changed"),
}
"""What each table's rows are called, and the change that new values are. A tag has no values."""


def photo_changes(comparison: Comparison) -> list[DataFrame]:
    old, new = comparison.old, comparison.new
    triples = comparison.take(comparison.is_ours("image detection face"))
    counts = [
        (change, "statements about photos", triples.filter(side=side).height)
        for change, side in (("removed", "old"), ("added", "new"))
    ]
    if old.graph and new.graph:
        counts += _table_changes(old.graph, new.graph)
    elif old.graph and not new.has_photo_triples:
        counts.append(("removed", "photos", old.graph.rows("images")))
    elif new.graph and not old.has_photo_triples:
        counts.append(("added", "photos", new.graph.rows("images")))
    subject = f"<{comparison.base_iri}image/>"
    return [counted(change, subject, "photos", what, count) for change, what, count in counts]


def _table_changes(old: Snapshot, new: Snapshot) -> Iterator[tuple[str, str, int]]:
    """Each change, what it befell, and how many."""
    differing = [name for name in _COMPARED if old.checksums(name) != new.checksums(name)]
    counts: Counter[tuple[str, str]] = Counter()
    larger = max(old, new, key=lambda graph: graph.rows("images"))
    sides = [(graph, Disclosure(graph)) for graph in (old, new)]
    for span in spans(larger) if differing else ():
        for name in differing:
            before, after = (
                disclosure.of(name, span.of(graph.scan(name))).drop("file", strict=False)
                for graph, disclosure in sides
            )
            if before.equals(after):
                continue
            what, altered = _COMPARED[name]
            kept = before.join(after, on=TABLES[name].key, how="semi").height
            values = [column for column in before.columns if column != "run"]
            same, same_run = (
                before.join(after, on=columns, how="semi", nulls_equal=True).height
                for columns in (values, before.columns)
            )
            counts["added", what] += after.height - kept
            counts["removed", what] += before.height - kept
            counts[altered, what] += kept - same
            counts["annotated", f"runs of {what}"] += same - same_run
    return ((change, what, count) for (change, what), count in counts.items() if count)
