"""A rule gives the offending nodes as `s`, with what is wrong about each as `o`."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from mvso_kg.mapping.rdf.statements import Statements
from mvso_kg.release.validation.rules.vocabulary import Vocabulary

Find = Callable[[Vocabulary], pl.DataFrame]


@dataclass(frozen=True)
class Rule:
    code: str
    severity: str
    message: str
    remedy: str
    find: Find

    def check(self, statements: Statements) -> pl.DataFrame:
        return self.find(Vocabulary.of(statements))


def rule(code: str, severity: str, message: str, remedy: str) -> Callable[[Find], Rule]:
    return lambda find: Rule(code, severity, message, remedy, find)


def as_literal(text: pl.Expr) -> pl.Expr:
    """For an `o` in our own words. The text needs no escapes, as IRIs and numbers do not."""
    return pl.format('"{}"', text)
