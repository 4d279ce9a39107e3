"""Triples that we do not model. They are kept as they came, and written after our own."""

import json
import re

import polars as pl
from polars import col
from pyoxigraph import CanonicalizationAlgorithm, Dataset, RdfFormat, parse, serialize

from mvso_kg.mapping.rdf.reader import ntriples, triples_of
from mvso_kg.mapping.rdf.statements import number_of


def comparable(triples: pl.DataFrame) -> pl.DataFrame:
    """With each number in one spelling."""
    is_number = col("o").str.contains(r"#(double|decimal|float|integer|int|long)>$")
    number = pl.when(is_number).then((number_of(col("o")) + 0.0).cast(pl.String))
    return triples.with_columns(o=pl.coalesce(number, "o"))


def canonical(triples: pl.DataFrame) -> pl.DataFrame:
    """With blank nodes named by their surroundings, so that a round trip keeps their names."""
    is_blank = pl.any_horizontal(col("s", "o").str.starts_with("_:"))
    dataset = Dataset(parse(ntriples(triples.filter(is_blank)), RdfFormat.N_TRIPLES))
    dataset.canonicalize(CanonicalizationAlgorithm.RDFC_1_0)
    named = triples_of(serialize((quad.triple for quad in dataset), format=RdfFormat.N_TRIPLES))
    return pl.concat([triples.filter(~is_blank), named])


def extras_text(triples: pl.DataFrame, format: str, prefixes: dict[str, str]) -> bytes:
    """What goes before the footer of a document in one of our syntaxes."""
    lines = ntriples(triples.sort("s", "p", "o"))
    if format == "ntriples" or not lines:
        return lines
    quads = parse(lines, RdfFormat.N_TRIPLES)
    if format == "jsonld":
        nodes = json.loads(serialize(quads, format=RdfFormat.JSON_LD) or b"[]")
        return "".join(f",\n  {json.dumps(node, ensure_ascii=False)}" for node in nodes).encode()
    if format == "rdfxml":
        document = serialize(quads, format=RdfFormat.RDF_XML) or b""
        return re.sub(rb"\A.*?<rdf:RDF[^>]*>\n?|</rdf:RDF>\s*\Z", b"", document, flags=re.DOTALL)
    turtle = serialize(quads, format=RdfFormat.TURTLE, prefixes=prefixes) or b""
    return b"\n" + re.sub(rb"\A(@prefix .*\n)+", b"", turtle)
