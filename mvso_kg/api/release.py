"""Exporting, checking, comparing and releasing."""

from __future__ import annotations

from collections.abc import Sequence
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from mvso_kg.api.arguments import (
    AnyPath,
    AnyPaths,
    Names,
    checks_keywords,
    listed,
    paths,
)
from mvso_kg.api.folder import GraphFolder
from mvso_kg.base import defaults
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, silent

if TYPE_CHECKING:
    import networkx
    import polars as pl
    import rdflib

    from mvso_kg.release.validation.report import Report

_NO_LICENCE = "The release states no licence. Give one with --license, if it is yours to give."
_DEFAULT_BASE = (
    "Its IRIs start with the default base, {}, and do not resolve. To choose a base that you can"
    " serve, run `mvso-kg build SOURCE -o GRAPH --base-iri IRI` before your first release."
)


@checks_keywords
def validate(
    target: AnyPaths,
    *,
    shapes: AnyPaths = (),
    engine: str | None = None,
    afresh: bool = False,
    all_advice: bool = False,
    progress: Progress = silent,
) -> Report:
    """Check a graph, a release or RDF. The result has `findings`, `coverage` and `passes()`.

    - `target`: a graph, a release, or RDF files that are taken together.
    - `shapes`: your own SHACL shapes, which are added to ours.
    - `engine`: `shacl` or `pyshacl`. None is the faster `shacl`, if it is installed.
    - `afresh`: run every shape on a graph, even those whose statements are unchanged.
    - `all_advice`: list every place that a piece of SKOS advice applies to, however many.
    - `progress`: is told of each step.
    """
    from mvso_kg.release.validation.advice import said_once
    from mvso_kg.release.validation.validate import validate

    report = validate(paths(target), paths(shapes), engine, progress, afresh)
    return report if all_advice else said_once(report)


@checks_keywords
def diff(old: AnyPath, new: AnyPath) -> pl.DataFrame:
    """What changed between two versions.

    - `old`: a graph, a release or an RDF file.
    - `new`: any of the same.
    """
    from mvso_kg.release.diff.changes import diff

    return diff(Path(old), Path(new))


class ReleaseCalls(GraphFolder):
    @checks_keywords
    def export(
        self,
        to: AnyPath | BinaryIO,
        format: str | None = None,
        *,
        modules: Names = (),
        languages: Names = (),
        name_uploaders: bool = False,
        replace: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Write the graph as RDF, GraphML, SSSOM or files for Neo4j's importer.

        - `to`: a path, or a file that is open for bytes.
        - `format`: `turtle`, `skos`, `ntriples`, `jsonld`, `rdfxml`, `graphml`, `sssom` or
          `neo4j-csv`. None goes by the path's suffix, and is Turtle for an open file.
        - `modules`: only these.
        - `languages`: only these.
        - `name_uploaders`: give uploaders as they were supplied, and not as pseudonyms.
        - `replace`: overwrite a file that mvso-kg did not write, or that was edited since.
        - `progress`: is told of each step.
        """
        from mvso_kg.mapping.exports import export
        from mvso_kg.mapping.projection import Projection

        target = Path(to) if isinstance(to, str | PathLike) else to
        projection = Projection(
            self._snapshot(),
            listed(modules),
            listed(languages),
            progress=progress,
            name_uploaders=name_uploaders,
        )
        export(projection, format, target, replace)
        return Outcome(f"Wrote {target}" if isinstance(target, Path) else "Wrote the graph")

    @checks_keywords
    def validate(
        self,
        *,
        shapes: AnyPaths = (),
        engine: str | None = None,
        afresh: bool = False,
        all_advice: bool = False,
        progress: Progress = silent,
    ) -> Report:
        """Check the graph. The result has `findings` and `passes()`.

        - `shapes`: your own SHACL shapes, which are added to ours.
        - `engine`: as in `mvso_kg.validate`.
        - `afresh`: run every shape, even those whose statements are unchanged.
        - `all_advice`: as in `mvso_kg.validate`.
        - `progress`: is told of each step.
        """
        return validate(
            self.path,
            shapes=shapes,
            engine=engine,
            afresh=afresh,
            all_advice=all_advice,
            progress=progress,
        )

    @checks_keywords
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
        fail_on: str = defaults.FAIL_ON,
        progress: Progress = silent,
    ) -> Outcome:
        """Validate and publish a version, or raise `ValidationFailed` and publish nothing.

        The report is the validation's findings, and the counts are theirs by severity.

        - `version`: its name, such as `1.0`.
        - `to`: a new folder.
        - `title`: the data set's.
        - `creators`: their names, ORCIDs or web addresses.
        - `license`: its URL. None is stated unless you give one.
        - `date`: as `YYYY-MM-DD`. None is stated unless you give one.
        - `previous`: earlier releases. The notes compare with the last of them, and its title,
          creators and licence carry over unless you give others, or `""` for none.
        - `shapes`: your own SHACL shapes, which are added to ours.
        - `engine`: as in `mvso_kg.validate`.
        - `fail_on`: the mildest severity that fails, `error`, `warning` or `info`.
        - `progress`: is told of each step.
        """
        from mvso_kg.release.details import Details
        from mvso_kg.release.publishing import Checks, release
        from mvso_kg.release.validation.report import SEVERITIES
        from mvso_kg.store.release import description
        from mvso_kg.store.snapshot import DEFAULT_BASE_IRI

        names = (creators,) if isinstance(creators, str) else tuple(creators)
        details = Details(version, title, names, license, date)
        checks = Checks(paths(shapes), engine, fail_on)
        report = release(self._snapshot(), details, Path(to), paths(previous), checks, progress)
        notes = [report.verdict(fail_on)]
        if not description(Path(to))["license"]:
            notes.append(_NO_LICENCE)
        if self.base_iri == DEFAULT_BASE_IRI:
            notes.append(_DEFAULT_BASE.format(DEFAULT_BASE_IRI))
        return Outcome(
            summary=f"Released {version} in {Path(to)}",
            counts={severity: report.count(severity) for severity in SEVERITIES},
            notes=tuple(notes),
            report=report.findings,
        )

    @checks_keywords
    def to_rdflib(self, *, modules: Names = (), languages: Names = ()) -> rdflib.Graph:
        """The RDF in memory. rdflib is slow on all of MVSO, so choose a part.

        - `modules`: only these.
        - `languages`: only these.
        """
        import rdflib

        from mvso_kg.mapping.rdf.writer import write_rdf

        write_rdf(self._projection(modules, languages), "turtle", turtle := BytesIO())
        return rdflib.Graph().parse(data=turtle.getvalue(), format="turtle")

    @checks_keywords
    def to_networkx(
        self, *, modules: Names = (), languages: Names = ()
    ) -> networkx.MultiDiGraph[str]:
        """The property graph in memory.

        - `modules`: only the nodes of these.
        - `languages`: only these.
        """
        from mvso_kg.mapping.exports.networks import to_networkx

        return to_networkx(self._projection(modules, languages))
