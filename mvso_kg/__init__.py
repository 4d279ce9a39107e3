"""A knowledge graph of the Multilingual Visual Sentiment Ontology."""

from mvso_kg.errors import MvsoError
from mvso_kg.graph import Graph, build, diff, fetch, open, validate

__all__ = ["Graph", "MvsoError", "build", "diff", "fetch", "open", "validate"]
