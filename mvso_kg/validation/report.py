"""What a validation found."""

from dataclasses import dataclass

import polars as pl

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

    @property
    def findings(self) -> pl.DataFrame:
        """The gravest first: severity, code, focus, label, value, message and remedy."""
        from mvso_kg.rdf.statements import iri_of, text_of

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

    def passes(self, fail_on: str = "error") -> bool:
        """Whether nothing is this grave. `sh:conforms` cannot say: a warning makes it false."""
        return not any(map(self.count, SEVERITIES[: SEVERITIES.index(fail_on) + 1]))
