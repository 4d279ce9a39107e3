"""The mapping read backwards: from triples to the rows that gave them."""

import re

import polars as pl
from polars import col

from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.namespaces import prefixes
from mvso_kg.mapping.rdf.statements import Statements, language_of, number_of, text_of
from mvso_kg.mapping.terms import Iri, Resource, Term, Text, Value

_RESOURCES = [
    target for entry in ENTRIES for target in entry.targets if isinstance(target, Resource)
]
_TYPES = {"double": pl.Float64, "integer": pl.Int64}


class Unmapper:
    def __init__(self, statements: Statements, base_iri: str) -> None:
        self.statements = statements
        self._prefixes = prefixes(base_iri)

    def instances(self, name: str) -> pl.DataFrame:
        """A row for each node of this class, with the columns that the mapping names."""
        resource = next(r for r in _RESOURCES if Iri(name) in r.classes)
        return self._rows(resource, self.statements.instances(name))

    def subjects_of(self, predicate: str, prefix: str = "concept") -> pl.DataFrame:
        """The same for the part of the mapping that has no class and states this predicate."""
        resource = next(
            r
            for r in _RESOURCES
            if not r.classes and r.subject.prefix == prefix and predicate in dict(r.statements)
        )
        return self._rows(resource, self.statements[predicate].select("s").unique())

    def local(self, kind: str, column: str) -> pl.Expr:
        """The local name of a term in one of our namespaces, and null for any other."""
        return self._read(Iri(f"{kind}:{{{column}}}"), col(column))[0]

    def _rows(self, resource: Resource, subjects: pl.DataFrame) -> pl.DataFrame:
        named = self._read(resource.subject, col("s"))
        rows = subjects.select("s", *named).drop_nulls()
        for predicate, term in resource.statements:
            if columns := self._read(term, col("o")):
                values = self.statements[predicate].sort("o").select("s", *columns).drop_nulls()
                if not resource.repeats:  # any further value stays a triple that we do not model
                    values = values.unique("s", keep="first")
                rows = rows.drop(values.columns[1:], strict=False).join(values, on="s", how="left")
        return rows.drop_nulls() if resource.repeats else rows

    def _read(self, term: Term, value: pl.Expr) -> list[pl.Expr]:
        match term:
            case Iri():
                # Only the first column of a name can hold a full stop.
                groups = (
                    "(.+)" if n == 1 else "([^.]+)" if n % 2 else re.escape(piece)
                    for n, piece in enumerate(term.pieces)
                )
                namespace = f"<{self._prefixes[term.prefix]}"
                local = pl.when(value.str.starts_with(namespace)).then(
                    value.str.slice(len(namespace)).str.head(-1)
                )
                pattern = f"^{''.join(groups)}$"
                if len(term.columns) == 1 and pattern == "^(.+)$":
                    return [local.alias(term.columns[0])]
                return [
                    local.str.extract(pattern, n).alias(name)
                    for n, name in enumerate(term.columns, 1)
                ]
            case Text(column, language):
                return [
                    text_of(value).alias(column),
                    *([language_of(value).alias(language)] if language else []),
                ]
            case Value(column, "boolean"):
                return [text_of(value).is_in(["true", "1"]).alias(column)]
            case Value(column, datatype):
                number = number_of(value)
                return [
                    pl.when(number.is_finite())
                    .then(number)
                    .cast(_TYPES[datatype], strict=False)
                    .alias(column)
                ]
        raise TypeError(term)
