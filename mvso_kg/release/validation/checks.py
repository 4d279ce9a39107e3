"""The list of every check."""

import polars as pl

from mvso_kg.release.validation.files import FILE_CHECKS, LINEAGE_CHECKS
from mvso_kg.release.validation.rules import RULES
from mvso_kg.release.validation.shapes import Shapes


def all_checks() -> pl.DataFrame:
    """code, severity, message, remedy, and the `kind` of check."""
    shapes = Shapes.read()
    severities = {
        shape: level.rpartition("#")[2][:-1].lower()
        for shape, level in shapes.statements["sh:severity"].rows()
    }
    described = shapes.meanings().drop_nulls("code")["shape", "code", "message", "remedy"].rows()
    rows = [
        (code, severities.get(shape, "error"), *texts, "shape") for shape, code, *texts in described
    ]
    rows += [(rule.code, rule.severity, rule.message, rule.remedy, "rule") for rule in RULES]
    for kind, checks in (("file", FILE_CHECKS), ("lineage", LINEAGE_CHECKS)):
        rows += [(code, "error", *texts, kind) for code, texts in checks.items()]
    return pl.DataFrame(
        sorted(set(rows)), ["code", "severity", "message", "remedy", "kind"], orient="row"
    )
