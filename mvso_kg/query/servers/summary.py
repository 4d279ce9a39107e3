"""What a load reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LoadSummary:
    place: str
    """Where the graph now is."""
    counts: dict[str, int]
    """What is there: nodes and relationships, or the size of the upload."""
    changes: dict[str, int] | None = None
    """For Neo4j: how many were created, updated, deleted and deprecated."""
