"""Validates a graph or RDF files."""

import codecs
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from polars import col

from mvso_kg.errors import InputError
from mvso_kg.exports import export
from mvso_kg.mapping.projection import Projection
from mvso_kg.rdf.reader import ntriples, read_triples
from mvso_kg.rdf.statements import Statements, iri_of
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.validation.engines import chosen_engine, run_shacl
from mvso_kg.validation.report import FINDING, SEVERITIES, Report
from mvso_kg.validation.shapes import Shapes


def validate(targets: Sequence[Path], shape_files: Sequence[Path], engine: str | None) -> Report:
    engine = chosen_engine(engine)
    shapes = Shapes.read(shape_files)
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(1) as pool:
        check = partial(run_shacl, engine, shapes.text)
        if any(target.is_dir() for target in targets):
            if len(targets) > 1:
                raise InputError("give one graph, or any number of RDF files")
            projection = Projection(Snapshot.open(targets[0]))
            export(projection, "turtle", data := Path(scratch, "data.ttl"))
            results = pool.submit(check, data)
            statements = Statements.from_projection(projection)
        elif engine == "shacl" and _is_plain_turtle(targets):
            results = pool.submit(check, targets[0].resolve())  # it reads the file while we do
            statements = Statements.from_triples(read_triples(targets))
        else:
            triples = read_triples(targets)
            (data := Path(scratch, "data.nt")).write_bytes(ntriples(triples))
            results = pool.submit(check, data)
            statements = Statements.from_triples(triples)
        labels = _labels(statements)
        findings = [] if shapes.find_a_target(statements) else [_no_target(targets[0])]
        findings.append(_explained(results.result(), shapes))
    found = pl.concat([pl.DataFrame(schema=FINDING), *findings], how="diagonal")
    return Report(
        found.join(labels, left_on="focus", right_on="s", how="left")
        .sort(col("severity").cast(pl.Enum(SEVERITIES)), "code", "focus", "value", "component")
        .unique(["code", "focus", "value", "message"], keep="first", maintain_order=True)
    )


def _is_plain_turtle(paths: Sequence[Path]) -> bool:
    if len(paths) != 1 or paths[0].suffix not in (".ttl", ".nt") or not paths[0].is_file():
        return False
    with paths[0].open("rb") as file:
        return file.read(3) != codecs.BOM_UTF8


def _explained(results: pl.DataFrame, shapes: Shapes) -> pl.DataFrame:
    """Findings in the shapes' own words, which do not depend on the engine."""
    constraint = col("component").str.extract(r"([^#/]+?)(?:ConstraintComponent)?>$")
    named = pl.coalesce(col("parent"), col("shape")).str.extract(r"^<[^u].*[#/]([^#/]+)>$")
    path = pl.when(col("path").str.contains("^<[^>]*>$")).then("path")
    fallback = pl.concat_str(
        "Fails the " + constraint + " constraint", " on " + iri_of(path), ignore_nulls=True
    )
    return (
        results.join(shapes.meanings(), on="shape", how="left")
        .with_columns(
            severity=col("severity").replace_strict(
                {"Warning": "warning", "Info": "info"}, default="error"
            ),
            code=pl.coalesce("code", named, constraint),
            message=pl.coalesce("message", fallback),
            path=path,
        )
        .select(*FINDING)
    )


def _labels(statements: Statements) -> pl.DataFrame:
    """A node with no label of its own, such as an opinion, takes its ANP's."""
    labels = statements.labels()
    owned = statements["marl:hasOpinion onyx:hasEmotionSet"].join(labels, on="s")
    owned = owned.select(s="o", label="label").sort("label")
    return pl.concat([labels, owned]).unique("s", keep="first")


def _no_target(path: Path) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "severity": "error",
            "code": "no-target",
            "focus": f"<{path.resolve().as_uri()}>",
            "message": "No shape finds anything to check",
            "remedy": "See that the file is not empty, and that its namespaces are spelt right",
        }
    )
