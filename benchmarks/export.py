"""Tables to Turtle. Each rival starts from the same triples, already typed and in memory."""

from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl

from benchmarks.harness import WORK, command, job, real_graph, report


def typed_columns(graph: str) -> Iterator[tuple[str, str, pl.DataFrame]]:
    """Each predicate and kind of object (IRI, a datatype or @language), with its `s` and `o`."""
    from mvso_kg.mapping.projection import Projection
    from mvso_kg.mapping.rdf.statements import iri_of, projected_triples, text_of
    from mvso_kg.store.snapshot import Snapshot

    o = pl.col("o")
    kind = pl.when(o.str.starts_with("<")).then(pl.lit("IRI"))
    kind = kind.otherwise(pl.coalesce(o.str.extract(r'"(@[\w-]+)$'), o.str.extract(r"#(\w+)>$")))
    triples = projected_triples(Projection(Snapshot.open(Path(graph))))
    values = {
        "IRI": iri_of(o),
        "double": text_of(o).cast(pl.Float64),
        "integer": text_of(o).cast(pl.Int64),
        "boolean": text_of(o) == "true",
    }
    for (predicate, name), rows in triples.group_by("p", kind.fill_null("string")):
        yield predicate[1:-1], name, rows.select(iri_of(pl.col("s")), values.get(name, text_of(o)))


def ours(graph: str, format: str = "turtle") -> Callable[[], object]:
    import mvso_kg.mapping.exports

    return lambda: mvso_kg.open(graph).export(WORK / "ours.out", format)


def with_maplib(graph: str, format: str) -> Callable[[], object]:
    from maplib import Model

    from mvso_kg.mapping.namespaces import VOCABULARIES, prefixes
    from mvso_kg.store.snapshot import DEFAULT_BASE_IRI

    columns = list(typed_columns(graph))
    tagged = VOCABULARIES["rdf"] + "langString"

    def work() -> None:
        model = Model()
        for n, (predicate, kind, rows) in enumerate(columns):
            datatype = "ottr:IRI" if kind == "IRI" else f"xsd:{kind}"
            if kind.startswith("@"):
                datatype = f"<{tagged}>"
                rows = rows.with_columns(
                    o=pl.struct(pl.col("o").alias(datatype), l=pl.lit(kind[1:]))
                )
            name = f"http://example.org/template{n}"
            body = f"ottr:Triple(?s, <{predicate}>, ?o)"
            model.add_template(f"<{name}> [ottr:IRI ?s, {datatype} ?o] :: {{ {body} }} .")
            model.map(name, rows, validate_iris=False)
        model.write(WORK / "maplib.ttl", format=format, prefixes=prefixes(DEFAULT_BASE_IRI))

    return work


def with_rdflib(graph: str) -> Callable[[], object]:
    from rdflib import Graph, Literal, URIRef

    from mvso_kg.mapping.namespaces import prefixes
    from mvso_kg.store.snapshot import DEFAULT_BASE_IRI

    columns = list(typed_columns(graph))

    def work() -> None:
        triples = Graph()
        for name, iri in prefixes(DEFAULT_BASE_IRI).items():
            triples.bind(name, iri)
        for predicate, kind, rows in columns:
            verb, language = URIRef(predicate), kind[1:] if kind.startswith("@") else None
            for s, o in rows.iter_rows():
                triples.add((URIRef(s), verb, URIRef(o) if kind == "IRI" else Literal(o, language)))
        triples.serialize(WORK / "rdflib.ttl", format="turtle")

    return work


def with_oxigraph(graph: str, format: str) -> Callable[[], object]:
    """The quickest way to have a library write it: our N-Triples, converted as a stream."""
    from pyoxigraph import RdfFormat, parse, serialize

    import mvso_kg.mapping.exports

    syntax = {"rdfxml": RdfFormat.RDF_XML, "jsonld": RdfFormat.JSON_LD}[format]

    def work() -> None:
        mvso_kg.open(graph).export(WORK / "ours.nt")
        serialize(parse(path=WORK / "ours.nt", lenient=True), WORK / "oxigraph.out", syntax)

    return work


def run() -> None:
    graph = real_graph()
    api = job(ours, graph, runs=3)
    for format in ("turtle", "ntriples"):  # the second is valid Turtle too, and quicker to write
        report("Turtle export (API)", api, f"maplib, as {format}", job(with_maplib, graph, format))
    for format in ("rdfxml", "jsonld"):
        direct = job(ours, graph, format, runs=3)
        report(f"{format} export (API)", direct, "pyoxigraph", job(with_oxigraph, graph, format))
    for format in ("turtle", "skos", "ntriples", "jsonld", "rdfxml"):
        whole = command("export", graph, "--format", format, "-o", WORK / "export.out")
        report(f"export --format {format} (CLI)", whole)
    report("Turtle export (API)", api, "rdflib", job(with_rdflib, graph))
