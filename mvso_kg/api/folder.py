"""What every part of a `Graph` stands on."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from mvso_kg.api.arguments import AnyPath, Names, listed
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    from mvso_kg.mapping.projection import Projection
    from mvso_kg.store.snapshot import Snapshot


class GraphFolder:
    def __init__(self, path: AnyPath, ask_password: Callable[[str], str] | None = None) -> None:
        self.path = Path(path)
        self._ask_password = ask_password
        self._snapshot()

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    @property
    def base_iri(self) -> str:
        return self._snapshot().base_iri

    def _snapshot(self) -> "Snapshot":
        from mvso_kg.store.snapshot import Snapshot

        return Snapshot.open(self.path)

    def _projection(
        self, modules: Names = (), languages: Names = (), progress: Progress = silent
    ) -> "Projection":
        from mvso_kg.mapping.projection import Projection

        return Projection(self._snapshot(), listed(modules), listed(languages), progress=progress)
