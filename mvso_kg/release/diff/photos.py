"""How two graphs' photos differ, as counts: a row each would drown the changes to concepts."""

from collections import Counter
from collections.abc import Iterator

from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.store.schema import TABLES
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import spans

_COMPARED = {
    "images": ("photos", "annotated"),
    "tags": ("tags", ""),
    "detections": ("detections", "score changed"),
    "impressions": ("photos' sentiments", "score changed"),
    "faces": ("faces", "moved"),
}
"""What each table's rows are called, and the change that new values are. A tag has no values."""


def photo_changes(old: Snapshot, new: Snapshot) -> Iterator[tuple[str, str, int]]:
    """Each change, what it befell, and how many."""
    differing = [name for name in _COMPARED if old.checksums(name) != new.checksums(name)]
    counts: Counter[tuple[str, str]] = Counter()
    larger = max(old, new, key=lambda graph: graph.rows("images"))
    sides = [(graph, Disclosure(graph)) for graph in (old, new)]
    for span in spans(larger) if differing else ():
        for name in differing:
            before, after = (
                disclosure.of(name, span.of(graph.scan(name))).drop("file", "run", strict=False)
                for graph, disclosure in sides
            )
            if before.equals(after):
                continue
            what, altered = _COMPARED[name]
            kept = before.join(after, on=TABLES[name].key, how="semi").height
            same = before.join(after, on=before.columns, how="semi", nulls_equal=True).height
            counts["added", what] += after.height - kept
            counts["removed", what] += before.height - kept
            counts[altered, what] += kept - same
    return ((change, what, count) for (change, what), count in counts.items() if count)
