"""What a validation found."""

from dataclasses import astuple, dataclass
from operator import add

import polars as pl

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError, MvsoError
from mvso_kg.mapping.rdf.statements import iri_of, text_of
from mvso_kg.release.validation.documents import html_report, shacl_report

SEVERITIES = ("error", "warning", "info")

_SHOWN = ("severity", "code", "focus", "value", "message", "remedy", "path")
_FOR_SHACL = ("shape", "component", "constraint", "level", "messages")
FINDING = dict.fromkeys((*_SHOWN, *_FOR_SHACL), pl.String()) | {"is_users": pl.Boolean()}
"""What a check gives. `focus`, `value`, `path` and what is for SHACL's report are in Turtle."""


@dataclass(frozen=True)
class Coverage:
    """How much was checked."""

    triples: int = 0
    shapes: int = 0
    focus_nodes: int = 0
    unchanged_shapes: int = 0
    """Those whose results were remembered, since nothing that they read had changed."""

    def __add__(self, other: "Coverage") -> "Coverage":
        return Coverage(*map(add, astuple(self), astuple(other)))

    def __str__(self) -> str:
        unchanged = f" ({self.unchanged_shapes:,} unchanged)" if self.unchanged_shapes else ""
        return (
            f"Checked {self.triples:,} triples, {self.shapes:,} shapes{unchanged}"
            f" and {self.focus_nodes:,} focus nodes"
        )


@dataclass(frozen=True)
class Report:
    results: pl.DataFrame
    """Rows of `FINDING`, with each focus's `label`."""
    coverage: Coverage
    notes: tuple[str, ...]
    """What was not checked, though SHACL allows that."""

    @classmethod
    def of(
        cls,
        findings: list[pl.DataFrame],
        coverage: Coverage | None = None,
        notes: tuple[str, ...] = (),
    ) -> "Report":
        """From frames with any of the columns of `results`.

        One fault is one finding of ours, however many constraints or files show it. A user's
        shapes give every result that SHACL prescribes.
        """
        empty = pl.DataFrame(schema=FINDING | {"label": pl.String()})
        fault = ("code", "focus", "value", "message", "path")
        results = (
            pl.concat([empty, *findings], how="diagonal_relaxed")
            .sort(pl.col("severity").cast(pl.Enum(SEVERITIES)), *fault, *_FOR_SHACL, "label")
            .filter(pl.col("is_users").fill_null(False) | pl.struct(fault).is_first_distinct())
        )
        return cls(results, coverage or Coverage(), notes)

    @classmethod
    def joined(cls, reports: list["Report"]) -> "Report":
        return cls.of(
            [report.results for report in reports],
            sum((report.coverage for report in reports), Coverage()),
            tuple(note for report in reports for note in report.notes),
        )

    @property
    def findings(self) -> pl.DataFrame:
        """The gravest first: severity, code, focus, label, value, message, remedy and path."""
        value = pl.col("value")
        return self.results.select(
            "severity",
            "code",
            iri_of(pl.col("focus")),
            "label",
            pl.coalesce(text_of(value), iri_of(value)),
            "message",
            "remedy",
            iri_of(pl.col("path")),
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
        return html_report(self.findings, self.verdict(fail_on), [str(self.coverage), *self.notes])


class ValidationFailed(MvsoError):
    """Something was not done because a validation failed."""

    def __init__(self, report: Report, fail_on: str) -> None:
        super().__init__(report.verdict(fail_on))
        self.report = report
