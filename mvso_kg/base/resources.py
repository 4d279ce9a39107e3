"""Finds the files that ship beside the code."""

from importlib.resources import files
from pathlib import Path
from typing import Literal


def shipped(folder: Literal["ontology", "shapes", "queries", "loaders"]) -> Path:
    """One of the project's top-level folders, in a checkout or in an installed wheel."""
    return Path(str(files(f"mvso_kg.{folder}")))
