"""Showing a graph in a browser."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from mvso_kg.api.arguments import (
    AnyPath,
    Names,
    checks_keywords,
    listed,
    optional_path,
)
from mvso_kg.api.folder import GraphFolder
from mvso_kg.base import defaults
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, silent


class WebCalls(GraphFolder):
    @checks_keywords
    def report(
        self,
        to: AnyPath,
        *,
        figures: AnyPath | None = None,
        source: str = defaults.SENTIMENT_SOURCE,
        replace: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Write the papers' tables and figures as one self-contained page.

        - `to`: the HTML file.
        - `figures`: a folder in which to save each figure too, as SVG and PNG.
        - `source`: whose sentiment, `lexicon` or `crowd`.
        - `replace`: overwrite files that mvso-kg did not write, or that were edited since.
        - `progress`: is told of each step.
        """
        from mvso_kg.web.figures.report import report

        return report(self._snapshot(), Path(to), optional_path(figures), source, replace, progress)

    @checks_keywords
    def serve(
        self,
        *,
        host: str = defaults.HOST,
        port: int = defaults.PORT,
        allow_hosts: Names = (),
        seconds: float = defaults.QUERY_SECONDS,
        rows: int = defaults.QUERY_ROWS,
        megabytes: int = defaults.QUERY_MEGABYTES,
        workers: int = defaults.QUERY_WORKERS,
        upload_megabytes: int = defaults.UPLOAD_MEGABYTES,
        progress: Progress = silent,
        ready: Callable[[str], None] = print,
    ) -> None:
        """Run the explorer until it is interrupted. It is read-only.

        - `host`: the address to listen on.
        - `port`: 0 takes a free one.
        - `allow_hosts`: further names that the server goes by.
        - `seconds`: the most time that a query may take.
        - `rows`: the most rows that a query may give.
        - `megabytes`: the most memory that a query may use.
        - `workers`: how many queries run at once.
        - `upload_megabytes`: the largest photo that it accepts.
        - `progress`: is told of each step.
        - `ready`: is called with the explorer's URL, once it answers.
        """
        from mvso_kg.web.limits import Limits
        from mvso_kg.web.server import serve

        limits = Limits(
            seconds=seconds,
            rows=rows,
            megabytes=megabytes,
            workers=workers,
            upload_megabytes=upload_megabytes,
        )
        serve(self.path, host, port, listed(allow_hosts), limits, progress, ready)
