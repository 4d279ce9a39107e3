"""Four RDF syntaxes, as Polars string expressions.

A piece of output is a list of fixed strings and expressions, joined once at the end, because each
join copies the whole column.
"""

import json
from abc import ABC, abstractmethod
from xml.sax.saxutils import quoteattr

import polars as pl

from mvso_kg.mapping.namespaces import expand
from mvso_kg.mapping.terms import Iri, Term, Text, Value

Pieces = list[str | pl.Expr]

TYPE = "rdf:type"
SUBJECT = "_subject"
"""The column that holds the local name of each row's subject."""

# The escapes of canonical N-Triples, which Turtle and JSON read too.
_ESCAPES = {chr(code): f"\\u{code:04X}" for code in (*range(32), 127)} | {
    character: json.dumps(character)[1:-1] for character in '\b\t\n\f\r"\\'
}
_XML_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}


def joined(pieces: Pieces) -> pl.Expr:
    """One string a row, or null if any piece is."""
    merged: Pieces = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    return pl.concat_str([pl.lit(piece) if isinstance(piece, str) else piece for piece in merged])


def _local(iri: Iri) -> Pieces:
    return [pl.col(text) if n % 2 else text for n, text in enumerate(iri.pieces)]


def quoted(text: pl.Expr) -> Pieces:
    return ['"', text.str.replace_many(_ESCAPES), '"']


def _lexical(value: Value) -> Pieces:
    """The shortest text that reads back exactly. Turtle knows a double by its exponent."""
    text = pl.col(value.column).cast(pl.String)
    if value.datatype != "double":
        return [text]
    has_exponent = text.str.contains("e", literal=True)
    return [text, pl.when(has_exponent).then(pl.lit("")).otherwise(pl.lit("e0"))]


class Syntax(ABC):
    """A subject's block is `opening`, its statements with `between_statements`, and `closing`."""

    between_statements = ""
    closing = ""
    footer = ""

    def __init__(self, prefixes: dict[str, str]) -> None:
        self.prefixes = prefixes

    def header(self) -> str:
        return ""

    def opening(self, prefix: str) -> Pieces:
        return [""]

    def between_values(self, predicate: str) -> str:
        return ""

    def statement(self, predicate: str, values: Pieces, many: bool) -> Pieces:
        return values

    @abstractmethod
    def value(self, prefix: str, predicate: str, term: Term) -> Pieces:
        """One object, for a subject in the namespace `prefix`."""


class NTriples(Syntax):
    def value(self, prefix: str, predicate: str, term: Term) -> Pieces:
        return [*self.subject(prefix), f" <{expand(predicate)}> ", *self.term(term), " .\n"]

    def subject(self, prefix: str) -> Pieces:
        return [f"<{self.prefixes[prefix]}", pl.col(SUBJECT), ">"]

    def term(self, term: Term) -> Pieces:
        match term:
            case Iri():
                return [f"<{self.prefixes[term.prefix]}", *_local(term), ">"]
            case Text():
                tag: Pieces = ["@", pl.col(term.language)] if term.language else []
                return [*quoted(pl.col(term.column)), *tag]
            case Value():
                return ['"', *_lexical(term), f'"^^<{expand("xsd:" + term.datatype)}>']


class Turtle(NTriples):
    between_statements = " ;\n    "
    closing = " .\n"

    def header(self) -> str:
        return "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in self.prefixes.items())

    def opening(self, prefix: str) -> Pieces:
        return [f"\n{prefix}:", pl.col(SUBJECT), " "]

    def between_values(self, predicate: str) -> str:
        return ", " if predicate == TYPE else ",\n        "

    def statement(self, predicate: str, values: Pieces, many: bool) -> Pieces:
        return ["a " if predicate == TYPE else f"{predicate} ", *values]

    def value(self, prefix: str, predicate: str, term: Term) -> Pieces:
        if isinstance(term, Iri):
            return [f"{term.prefix}:", *_local(term)]
        return _lexical(term) if isinstance(term, Value) else self.term(term)


class JsonLd(Syntax):
    between_statements = ",\n   "
    closing = "}"
    footer = "\n]}\n"

    def header(self) -> str:
        # The empty object, which states nothing, lets each block start with a comma.
        return f'{{"@context": {json.dumps(self.prefixes, indent=2)},\n"@graph": [\n  {{}}'

    def opening(self, prefix: str) -> Pieces:
        return [f',\n  {{"@id": "{prefix}:', pl.col(SUBJECT), '",\n   ']

    def between_values(self, predicate: str) -> str:
        return ", "

    def statement(self, predicate: str, values: Pieces, many: bool) -> Pieces:
        name = "@type" if predicate == TYPE else predicate
        return [f'"{name}": [', *values, "]"] if many else [f'"{name}": ', *values]

    def value(self, prefix: str, predicate: str, term: Term) -> Pieces:
        match term:
            case Iri():
                name: Pieces = [f'"{term.prefix}:', *_local(term), '"']
                return name if predicate == TYPE else ['{"@id": ', *name, "}"]
            case Text(column, None):
                return quoted(pl.col(column))
            case Text(column, language):
                tag = pl.col(str(language))
                return ['{"@value": ', *quoted(pl.col(column)), ', "@language": "', tag, '"}']
            case Value():
                return ['{"@value": "', *_lexical(term), f'", "@type": "xsd:{term.datatype}"}}']
        raise TypeError(term)


class RdfXml(Syntax):
    closing = "  </rdf:Description>\n"
    footer = "</rdf:RDF>\n"

    def header(self) -> str:
        names = "".join(
            f"\n    xmlns:{name}={quoteattr(iri)}" for name, iri in self.prefixes.items()
        )
        return f'<?xml version="1.0" encoding="utf-8"?>\n<rdf:RDF{names}>\n'

    def opening(self, prefix: str) -> Pieces:
        return [f"  <rdf:Description rdf:about={self._start(prefix)}", pl.col(SUBJECT), '">\n']

    def value(self, prefix: str, predicate: str, term: Term) -> Pieces:
        start, end = f"    <{predicate}", f"</{predicate}>\n"
        match term:
            case Iri():
                return [start, f" rdf:resource={self._start(term.prefix)}", *_local(term), '"/>\n']
            case Text():
                tag: Pieces = [' xml:lang="', pl.col(term.language), '"'] if term.language else []
                return [start, *tag, ">", pl.col(term.column).str.replace_many(_XML_ESCAPES), end]
            case Value():
                datatype = f' rdf:datatype="{expand("xsd:" + term.datatype)}">'
                return [start, datatype, *_lexical(term), end]

    def _start(self, prefix: str) -> str:
        """An attribute's value as far as the end of a namespace."""
        return quoteattr(self.prefixes[prefix])[:-1]


SYNTAXES: dict[str, type[Syntax]] = {
    "turtle": Turtle,
    "ntriples": NTriples,
    "jsonld": JsonLd,
    "rdfxml": RdfXml,
}
