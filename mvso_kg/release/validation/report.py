"""What a validation found."""

from dataclasses import dataclass

import polars as pl

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError, MvsoError
from mvso_kg.mapping.rdf.statements import iri_of, text_of
from mvso_kg.release.validation.documents import html_report, shacl_report

SEVERITIES = ("error", "warning", "info")

FINDING = dict.fromkeys(
    ("severity", "code", "focus", "value", "message", "remedy", "path", "shape", "component"),
    pl.String,
)
"""What a check gives. `focus`, `value` and `path` are terms in N-Triples syntax."""


@dataclass(frozen=True)
class Report:
    results: pl.DataFrame
    """Rows of `FINDING`, with each focus's `label`."""

    @classmethod
    def of(cls, findings: list[pl.DataFrame]) -> "Report":
        """From frames with any of the columns of `results`."""
        empty = pl.DataFrame(schema=FINDING | {"label": pl.String})
        order = ("code", "focus", "value", "message", "component", "label")
        return cls(
            pl.concat([empty, *findings], how="diagonal_relaxed")
            .sort(pl.col("severity").cast(pl.Enum(SEVERITIES)), *order)
            .unique(order[:4], keep="first", maintain_order=True)
        )

    @property
    def findings(self) -> pl.DataFrame:
        """The gravest first: severity, code, focus, label, value, message and remedy."""
        value = pl.col("value")
        return self.results.select(
            "severity",
            "code",
            iri_of(pl.col("focus")),
            "label",
            pl.coalesce(text_of(value), iri_of(value)),
            "message",
            "remedy",
        )

    def count(self, severity: str) -> int:
        return self.results.filter(severity=severity).height

    def passes(self, fail_on: str = defaults.FAIL_ON) -> bool:
        """Whether nothing is this grave. `sh:conforms` cannot say: a warning makes it false."""
        if fail_on not in SEVERITIES:
            raise InputError(f"a severity is one of {', '.join(SEVERITIES)}, not {fail_on!r}")
        return not any(map(self.count, SEVERITIES[: SEVERITIES.index(fail_on) + 1]))

    def require(self, fail_on: str = defaults.FAIL_ON) -> "Report":
        """Itself, if it passes."""
        if not self.passes(fail_on):
            raise ValidationFailed(self, fail_on)
        return self

    def verdict(self, fail_on: str = defaults.FAIL_ON) -> str:
        counts = ", ".join(f"{name}: {self.count(name):,}" for name in SEVERITIES)
        return f"{'Passed' if self.passes(fail_on) else 'Failed'} ({counts})"

    def to_shacl(self) -> str:
        """The standard validation report, in Turtle."""
        return shacl_report(self.results)

    def to_html(self, fail_on: str = defaults.FAIL_ON) -> str:
        return html_report(self.findings, self.verdict(fail_on))


class ValidationFailed(MvsoError):
    """Something was not done because a validation failed."""

    def __init__(self, report: Report, fail_on: str) -> None:
        super().__init__(report.verdict(fail_on))
        self.report = report
