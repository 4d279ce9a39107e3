"""SPARQL on embedded Oxigraph."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import pyoxigraph

from mvso_kg.engines.base import Engine, Parameters
from mvso_kg.engines.sparql import bind, frame_from
from mvso_kg.errors import QueryError, one_line
from mvso_kg.mapping.entries import ONTOLOGY_MODULES
from mvso_kg.mapping.projection import Projection
from mvso_kg.rdf.writer import write_rdf
from mvso_kg.store.cache import cached


def _fill(projection: Projection, folder: Path) -> None:
    triples = folder / "triples.nt"
    with triples.open("wb") as file:
        write_rdf(projection, "ntriples", file)
    store = pyoxigraph.Store(folder / "store")
    store.bulk_load(path=triples, format=pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    store.optimize()
    triples.unlink()


@contextmanager
def open_store(projection: Projection) -> Iterator[pyoxigraph.Store]:
    # Emotions are four fifths of the triples, so they load only for the queries that need them.
    projection = projection.widened(set(ONTOLOGY_MODULES) - {"emotions"})
    name = f"oxigraph-{pyoxigraph.__version__}-{projection.fingerprint()}"
    with cached(
        projection.graph.folder,
        name,
        lambda folder: _fill(projection, folder),
        lambda folder: pyoxigraph.Store.read_only(str(folder / "store")),
    ) as store:
        yield store


@contextmanager
def connect(projection: Projection) -> Iterator[Engine]:
    with open_store(projection) as store:

        def run(query: str, parameters: Parameters) -> pl.DataFrame:
            try:
                return frame_from(
                    store.query(bind(query, parameters), prefixes=projection.prefixes)
                )
            except SyntaxError as error:
                raise QueryError(f"not a valid SPARQL query: {one_line(error)}") from error
            except (OSError, RuntimeError) as error:
                raise QueryError(f"the SPARQL query failed: {one_line(error)}") from error

        yield Engine("sparql", run)
