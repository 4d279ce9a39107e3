"""A knowledge graph of the Multilingual Visual Sentiment Ontology."""

from mvso_kg.api import Graph, open
from mvso_kg.api.discovery import crawl, discover, tag
from mvso_kg.api.functions import build, diff, fetch, validate
from mvso_kg.base.errors import MvsoError

__all__ = [
    "Graph",
    "MvsoError",
    "build",
    "crawl",
    "diff",
    "discover",
    "fetch",
    "open",
    "tag",
    "validate",
]
