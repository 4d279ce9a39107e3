"""Runs one computed stage again on a graph."""

from pathlib import Path

from mvso_kg.pipeline.build import BuildSummary, summary
from mvso_kg.pipeline.curating import lapsed_edits
from mvso_kg.pipeline.history import record_departures
from mvso_kg.pipeline.runs import forget_unused_runs
from mvso_kg.pipeline.steps import Steps
from mvso_kg.progress import Progress
from mvso_kg.stages.hierarchy import HierarchySettings
from mvso_kg.store.transaction import writing


def cluster(folder: Path, settings: HierarchySettings, progress: Progress) -> BuildSummary:
    with writing(folder, progress) as graph:
        steps = Steps(graph, None, progress)
        steps.fit_hierarchy(settings)
        record_departures(graph)
        forget_unused_runs(graph)
        return summary(steps, lapsed_edits(graph))
