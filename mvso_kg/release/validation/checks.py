"""The list of every check."""

import polars as pl

from mvso_kg.release.validation.explaining import SEVERITY_OF
from mvso_kg.release.validation.files import FILE_CHECKS, LINEAGE_CHECKS, severity_of
from mvso_kg.release.validation.rules import RULES
from mvso_kg.release.validation.shapes import Shapes


def all_checks() -> pl.DataFrame:
    """code, severity, message, remedy, and the `kind` of check."""
    described = Shapes.read().meanings().drop_nulls("code")
    rows = [
        (code, SEVERITY_OF.get(level, "error"), *texts, "shape")
        for level, code, *texts in described["level", "code", "message", "remedy"].rows()
    ]
    rows += [(rule.code, rule.severity, rule.message, rule.remedy, "rule") for rule in RULES]
    for kind, checks in (("file", FILE_CHECKS), ("lineage", LINEAGE_CHECKS)):
        rows += [(code, severity_of(code), *texts, kind) for code, texts in checks.items()]
    return pl.DataFrame(
        sorted(set(rows)), ["code", "severity", "message", "remedy", "kind"], orient="row"
    )
