"""Handing a graph to others."""

from collections.abc import Callable, Sequence
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from mvso_kg.api.arguments import AnyPath, AnyPaths, Names, listed, optional_path, paths
from mvso_kg.api.folder import Folder
from mvso_kg.api.functions import validate
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    import networkx
    import rdflib

    from mvso_kg.base.outcome import Outcome
    from mvso_kg.query.servers.summary import LoadSummary
    from mvso_kg.release.validation.report import Report


class Publishing(Folder):
    def load(self, url: str, *, progress: Progress = silent) -> "LoadSummary":
        """Make a Neo4j database (neo4j://) or a SPARQL Graph Store (http://) hold this graph."""
        from mvso_kg.query.servers import load

        return load(self._projection(), url, progress, self._ask_password)

    def export(
        self,
        to: AnyPath | BinaryIO,
        format: str | None = None,
        *,
        modules: Names = (),
        languages: Names = (),
        progress: Progress = silent,
    ) -> None:
        """Write the graph, in the format that the file's name suggests unless one is given."""
        from mvso_kg.mapping.exports import export

        target = Path(to) if isinstance(to, str | PathLike) else to
        export(self._projection(modules, languages, progress), format, target)

    def validate(
        self, *, shapes: AnyPaths = (), engine: str | None = None, progress: Progress = silent
    ) -> "Report":
        """Check the graph. See `mvso_kg.validate`."""
        return validate(self.path, shapes=shapes, engine=engine, progress=progress)

    def release(
        self,
        version: str,
        to: AnyPath,
        *,
        title: str | None = None,
        creators: str | Sequence[str] = (),
        license: str | None = None,
        date: str | None = None,
        previous: AnyPaths = (),
        shapes: AnyPaths = (),
        engine: str | None = None,
        fail_on: str = "error",
        progress: Progress = silent,
    ) -> "Report":
        """Publish a version in a new folder, or raise `ValidationFailed` and publish nothing."""
        from mvso_kg.release.details import Details
        from mvso_kg.release.publishing import Checks, release

        names = (creators,) if isinstance(creators, str) else tuple(creators)
        details = Details(version, title, names, license, date)
        checks = Checks(paths(shapes), engine, fail_on)
        return release(self._snapshot(), details, Path(to), paths(previous), checks, progress)

    def report(
        self,
        to: AnyPath,
        *,
        figures: AnyPath | None = None,
        source: str = "lexicon",
        progress: Progress = silent,
    ) -> "Outcome":
        """Write the papers' tables and figures as one page, and into `figures` as SVG and PNG."""
        from mvso_kg.web.figures.report import report

        return report(self._snapshot(), Path(to), optional_path(figures), source, progress)

    def serve(
        self,
        *,
        host: str = "127.0.0.1",
        port: int = 8000,
        allow_hosts: Names = (),
        progress: Progress = silent,
        ready: Callable[[str], None] = print,
        **limits: Any,
    ) -> None:
        """Run the explorer until it is interrupted. `ready` is called with its URL.

        The limits are a query's `seconds`, `rows` and `megabytes`, the number of `workers`, and
        `upload_megabytes`.
        """
        from mvso_kg.web.limits import Limits
        from mvso_kg.web.server import serve

        serve(self.path, host, port, listed(allow_hosts), Limits(**limits), progress, ready)

    def to_rdflib(self, *, modules: Names = (), languages: Names = ()) -> "rdflib.Graph":
        """The RDF in memory. rdflib is slow on all of MVSO, so choose modules or languages."""
        import rdflib

        turtle = BytesIO()
        self.export(turtle, "turtle", modules=modules, languages=languages)
        return rdflib.Graph().parse(data=turtle.getvalue(), format="turtle")

    def to_networkx(
        self, *, modules: Names = (), languages: Names = ()
    ) -> "networkx.MultiDiGraph[str]":
        """The property graph, whole or with the nodes of the chosen modules."""
        from mvso_kg.mapping.exports.networks import to_networkx

        return to_networkx(self._projection(modules, languages))
