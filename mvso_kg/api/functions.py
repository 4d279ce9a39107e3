"""The calls that need no graph, or make one."""

from pathlib import Path
from typing import TYPE_CHECKING

from mvso_kg.api.arguments import AnyPath, AnyPaths, optional_path, paths
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl

    from mvso_kg.building.build import BuildSummary
    from mvso_kg.release.validation.report import Report


def fetch(to: AnyPath, *, url: str | None = None, progress: Progress = silent) -> Path:
    """Download the pinned copy of MVSO into a folder, and check it."""
    from mvso_kg.readers import fetch as pinned

    return pinned.fetch(Path(to), url or pinned.PINNED_URL, progress)


def build(
    source: AnyPath | None,
    to: AnyPath,
    *,
    encoder: str | None = None,
    base_iri: str | None = None,
    progress: Progress = silent,
) -> "BuildSummary":
    """Build or rebuild the graph at `to`. A source of None is the bundled sample.

    A rebuild keeps the graph's encoder and base IRI unless others are given.
    """
    from mvso_kg.building.build import build

    return build(optional_path(source), Path(to), encoder, base_iri, progress)


def validate(
    target: AnyPaths,
    *,
    shapes: AnyPaths = (),
    engine: str | None = None,
    progress: Progress = silent,
) -> "Report":
    """Check a graph, a release, or RDF files taken together. `shapes` are added to ours."""
    from mvso_kg.release.validation.validate import validate

    return validate(paths(target), paths(shapes), engine, progress)


def diff(old: AnyPath, new: AnyPath) -> "pl.DataFrame":
    """What changed between two graphs, releases or RDF files."""
    from mvso_kg.release.diff.changes import diff

    return diff(Path(old), Path(new))
