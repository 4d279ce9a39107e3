"""A graph's edits and its history."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from mvso_kg.api.arguments import AnyPath, Names, checks_keywords, listed
from mvso_kg.api.folder import GraphFolder
from mvso_kg.api.writing import written
from mvso_kg.base import defaults
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    import polars as pl


class CurationCalls(GraphFolder):
    @checks_keywords
    def review(
        self,
        to: AnyPath | None = None,
        *,
        limit: int = defaults.REVIEW_ROWS,
        languages: Names = (),
        replace: bool = False,
        progress: Progress = silent,
    ) -> pl.DataFrame:
        """The doubtful senses, memberships and links, worst first, as a sheet that `add` reads.

        - `to`: a `.csv` or `.tsv` file to write the sheet to as well.
        - `limit`: the most rows. 0 is all.
        - `languages`: only these languages' ANPs, and their links. With none, all.
        - `replace`: whether to overwrite a file that is not ours, or that was edited.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.reviewing import review

        target = None if to is None else Path(to)
        return review(self.path, target, limit, listed(languages), replace, progress)

    @checks_keywords
    def edits(self) -> pl.DataFrame:
        """The edits in order, as `add` reads them, with names that hold in any build."""
        from mvso_kg.building.revisions import edits

        return edits(self.path)

    @checks_keywords
    def log(self) -> pl.DataFrame:
        """The revisions that are kept, the latest first, with each one's command and changes."""
        from mvso_kg.building.revisions import log

        return log(self.path)

    @checks_keywords
    def revert(
        self, revision: int | None = None, *, dry_run: bool = False, progress: Progress = silent
    ) -> Outcome:
        """Go back to a revision, IRIs included. That is itself a new revision.

        - `revision`: its number in `log`. None is the one before the latest.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.revisions import revert

        return written(
            ["revert", revision], lambda: revert(self.path, revision, progress), dry_run=dry_run
        )

    @checks_keywords
    def drop_history(self, keep: int, *, progress: Progress = silent) -> Outcome:
        """Forget the older revisions, which frees the room that only they take.

        - `keep`: how many of the latest stay.
        - `progress`: is told of each step.
        """
        from mvso_kg.building.revisions import drop_history

        return drop_history(self.path, keep, progress)
