"""The language in which the mapping is written."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import polars as pl


@dataclass(frozen=True)
class Iri:
    """A prefixed name whose local part may take columns: `concept:{anp}`, `skos:Concept`."""

    template: str

    @property
    def prefix(self) -> str:
        return self.template.partition(":")[0]

    @property
    def pieces(self) -> list[str]:
        """The local part as fixed text and column names in turn."""
        return re.split("[{}]", self.template.partition(":")[2])

    @property
    def columns(self) -> list[str]:
        return self.pieces[1::2]

    def local(self) -> pl.Expr:
        pieces = enumerate(self.pieces)
        return pl.concat_str(
            [pl.col(text) if n % 2 else pl.lit(text) for n, text in pieces if text]
        )


@dataclass(frozen=True)
class Text:
    column: str
    language: str | None = None
    """The column that holds the language tag."""

    @property
    def columns(self) -> list[str]:
        return [self.language, self.column] if self.language else [self.column]


@dataclass(frozen=True)
class Value:
    column: str
    datatype: Literal["double", "integer", "boolean"] = "double"

    @property
    def columns(self) -> list[str]:
        return [self.column]


Term = Iri | Text | Value


@dataclass(frozen=True)
class Resource:
    """Statements about a subject that has one row. A null leaves its statement out."""

    subject: Iri
    classes: tuple[Iri, ...]
    statements: tuple[tuple[str, Term], ...]
    repeats: bool = False
    """Whether a subject can have many rows, each a further value of the one statement."""


def resource(subject: str, classes: str, statements: dict[str, Term | str]) -> Resource:
    terms = tuple((name, _term(term)) for name, term in statements.items())
    return Resource(Iri(subject), tuple(map(Iri, classes.split())), terms)


def link(subject: str, predicate: str, term: Term | str) -> Resource:
    return Resource(Iri(subject), (), ((predicate, _term(term)),), repeats=True)


def _term(term: Term | str) -> Term:
    return Iri(term) if isinstance(term, str) else term


@dataclass(frozen=True)
class Node:
    """A property-graph node a row. The column `id` is its key."""

    label: str
    properties: str
    """Column names with spaces between; `^regex$` takes each column that matches."""
    iri: str | None = None

    def declares(self, name: str) -> bool:
        """Whether a property of this name is ours."""
        return any(re.fullmatch(ours, name) for ours in ("id", "iri", *self.properties.split()))


@dataclass(frozen=True)
class Edge:
    """A relationship a row, unless an end is null. Each end is a label and a column of ids."""

    start: tuple[str, str]
    type: str
    end: tuple[str, str]
    properties: str = ""


@dataclass(frozen=True, eq=False)
class Inverse:
    """A table that the triples of an entry give back."""

    table: str
    required: str = ""
    """Columns beside the key, with spaces between. A row that lacks one is not read."""
    columns: Mapping[str, pl.Expr] = field(default_factory=dict)
    """The table's columns that the entry calls by another name, or does not state."""


@dataclass(frozen=True)
class Entry:
    """Some rows, and what they become."""

    module: str
    tables: tuple[str, ...]
    view: Callable[..., pl.LazyFrame]
    """From those tables to the rows."""
    targets: tuple[Resource | Node | Edge, ...]
    inverses: tuple[Inverse, ...]

    @property
    def resources(self) -> list[Resource]:
        return [target for target in self.targets if isinstance(target, Resource)]


def entry(
    module: str,
    rows: str | Callable[..., pl.LazyFrame],
    *targets: Resource | Node | Edge,
    inverses: Sequence[Inverse] | None = None,
) -> Entry:
    """`rows` is a table's name, or a view whose parameters are named after the tables it reads.

    A table that is named is read back from RDF as it was written. A view joins or computes, so it
    gives back only the tables in `inverses`.
    """
    if not isinstance(rows, str):
        tables = tuple(inspect.signature(rows).parameters)
        return Entry(module, tables, rows, targets, tuple(inverses or ()))
    read_back = [Inverse(rows)] if inverses is None else inverses
    return Entry(module, (rows,), lambda table: table, targets, tuple(read_back))
