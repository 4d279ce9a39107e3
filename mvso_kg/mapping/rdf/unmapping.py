"""The mapping read backwards: from triples to the rows that gave them."""

import re
from collections import defaultdict

import polars as pl
from polars import col

from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.namespaces import prefixes
from mvso_kg.mapping.rdf.statements import Statements, language_of, number_of, text_of
from mvso_kg.mapping.terms import Inverse, Iri, Resource, Term, Text, Value
from mvso_kg.store.schema import TABLES

_TYPES = {"double": pl.Float64, "integer": pl.Int64}


class Unmapper:
    def __init__(self, statements: Statements, base_iri: str) -> None:
        self.statements = statements
        self._prefixes = prefixes(base_iri)

    def tables(self) -> dict[str, pl.DataFrame]:
        """Every table that an entry gives back. A column that RDF does not state is null."""
        found: dict[str, list[pl.DataFrame]] = defaultdict(list)
        for entry in ENTRIES:
            if entry.inverses:
                # Where an entry states a node and links to it, the node has all the columns.
                rows = self.rows(max(entry.resources, key=lambda resource: bool(resource.classes)))
                for inverse in entry.inverses:
                    found[inverse.table].append(_as_table(rows, inverse))
        return {name: TABLES[name].conform(pl.concat(frames)) for name, frames in found.items()}

    def rows_stating(self, predicate: str, prefix: str) -> pl.DataFrame:
        """The rows of the resource in this namespace that has this predicate."""
        resources = (resource for entry in ENTRIES for resource in entry.resources)
        return self.rows(
            next(
                resource
                for resource in resources
                if resource.subject.prefix == prefix and predicate in dict(resource.statements)
            )
        )

    def local(self, kind: str, column: str) -> pl.Expr:
        """The local name of a term in one of our namespaces, and null for any other."""
        return self._read(Iri(f"{kind}:{{{column}}}"), col(column))[0]

    def rows(self, resource: Resource) -> pl.DataFrame:
        """A row for each node of its most specific class, or else with any of its predicates."""
        if classes := [name.template for name in resource.classes if not name.columns]:
            subjects = self.statements.instances(classes[-1])
        else:
            predicates = " ".join(predicate for predicate, _ in resource.statements)
            subjects = self.statements[predicates].select("s").unique()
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


def _as_table(rows: pl.DataFrame, inverse: Inverse) -> pl.DataFrame:
    table = TABLES[inverse.table]
    rows = rows.with_columns(**inverse.columns)
    typed = rows.select(
        (col(name) if name in rows.columns else pl.lit(None)).cast(dtype, strict=False).alias(name)
        for name, dtype in table.columns.items()
    )
    return typed.drop_nulls([*table.key, *inverse.required.split()])
