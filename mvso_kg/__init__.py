"""A knowledge graph of the Multilingual Visual Sentiment Ontology."""

from mvso_kg.api import Graph, open
from mvso_kg.api.building import build, fetch
from mvso_kg.api.discovery import crawl, discover, tag
from mvso_kg.api.release import diff, validate
from mvso_kg.base.errors import MvsoError
from mvso_kg.base.outcome import Outcome

__all__ = [
    "Graph",
    "MvsoError",
    "Outcome",
    "build",
    "crawl",
    "diff",
    "discover",
    "fetch",
    "open",
    "tag",
    "validate",
]
