"""Runs the shapes and the rules on one set of triples."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from polars import lit

from mvso_kg.mapping.rdf.reader import ntriples
from mvso_kg.mapping.rdf.statements import Statements
from mvso_kg.release.validation.engines import run_shacl
from mvso_kg.release.validation.explaining import explained
from mvso_kg.release.validation.files import file_finding
from mvso_kg.release.validation.quick_turtle import is_plain_turtle, quick_triples
from mvso_kg.release.validation.report import Coverage, Report
from mvso_kg.release.validation.rules import RULES, Rule
from mvso_kg.release.validation.rules.vocabulary import Vocabulary
from mvso_kg.release.validation.shapes import Shapes
from mvso_kg.release.validation.targets import Targets


@dataclass(frozen=True)
class Checker:
    engine: str
    shapes: Shapes
    scratch: Path

    def files(self, paths: Sequence[Path]) -> Report:
        """Where it can, the engine reads the files while we do."""
        with ThreadPoolExecutor(1) as pool:
            data = self._as_they_are(paths)
            early = pool.submit(self.run, data) if data else None
            triples = quick_triples(paths, self.scratch)
            if not early:
                (data := self.scratch / "data.nt").write_bytes(ntriples(triples))
                early = pool.submit(self.run, data)
            statements = Statements.from_triples(triples)
            count = triples.hash_rows().n_unique()
            return self.report(statements, count, early.result, paths[0])

    def run(self, data: Path) -> pl.DataFrame:
        return run_shacl(self.engine, self.shapes.text, data, apart=bool(self.shapes.users))

    def _as_they_are(self, paths: Sequence[Path]) -> Path | None:
        """One file for the engine, if that takes no parsing."""
        if self.engine != "shacl" or not all(map(is_plain_turtle, paths)):
            return None
        if len(paths) == 1 and not self.shapes.users:
            return paths[0].resolve()
        labelling = 0
        with (data := self.scratch / "data.ttl").open("wb") as joined:
            for path in paths:
                content = path.read_bytes()
                labelling += b"_:" in content
                joined.writelines([f"\n@base <{path.resolve().as_uri()}> .\n".encode(), content])
        return data if labelling <= 1 else None  # two files' blank nodes could clash

    def report(
        self, data: Statements, triples: int, results: Callable[[], pl.DataFrame], origin: Path
    ) -> Report:
        findings = [rule_findings(rule, rule.check(data)) for rule in RULES]
        targets, graph = Targets(self.shapes, data), self.shapes.graph
        focus_nodes = targets.count()
        if not focus_nodes and not targets.count(even_deactivated=True):
            findings.append(file_finding("no-target", origin))
        labels = _labels(data)
        findings += [explained(results(), self.shapes), *targets.findings(results())]
        labelled = pl.concat(findings, how="diagonal").join(
            labels, left_on="focus", right_on="s", how="left"
        )
        coverage = Coverage(triples, len(graph.reached(graph.targeted())), focus_nodes)
        return Report.of([labelled], coverage, tuple(targets.notes()))


def rule_findings(rule: Rule, rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        focus="s",
        value="o" if "o" in rows.columns else lit(None, pl.String),
        **{name: lit(getattr(rule, name)) for name in ("severity", "code", "message", "remedy")},
    )


def _labels(statements: Statements) -> pl.DataFrame:
    """A node with no label of its own, such as an opinion, takes its ANP's."""
    labels = pl.concat([statements.labels(), Vocabulary.of(statements).indirect_labels()])
    labels = labels.unique("s", keep="first")
    owned = statements["marl:hasOpinion onyx:hasEmotionSet"].join(labels, on="s")
    owned = owned.select(s="o", label="label").sort("label")
    return pl.concat([labels, owned]).unique("s", keep="first")
