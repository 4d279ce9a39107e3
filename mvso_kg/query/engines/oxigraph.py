"""SPARQL on embedded Oxigraph."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import polars as pl
import pyoxigraph

from mvso_kg.base.errors import QueryError, one_line
from mvso_kg.mapping.entries import ONTOLOGY_MODULES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.writer import write_rdf
from mvso_kg.query.engines.base import Engine, Parameters
from mvso_kg.query.engines.sparql import bind, frame_from
from mvso_kg.store.cache import cached

MOST_PHOTOS = 100_000
"""Each is some 30 triples, and Oxigraph loads about 100,000 triples a second."""


def _fill(projection: Projection, folder: Path) -> None:
    triples = folder / "triples.nt"
    with triples.open("wb") as file:
        write_rdf(projection, "ntriples", file)
    store = pyoxigraph.Store(folder / "store")
    store.bulk_load(path=triples, format=pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
    store.optimize()
    triples.unlink()


def database(projection: Projection) -> AbstractContextManager[Path]:
    if projection.photos > MOST_PHOTOS:
        raise QueryError(
            f"embedded SPARQL takes up to {MOST_PHOTOS:,} photos, and the graph has"
            f" {projection.photos:,}. Use Cypher, choose --modules without images and detections,"
            " or put the graph on a SPARQL server with `mvso-kg load`"
        )
    # Emotions are four fifths of the triples, so they load only for the queries that need them.
    projection = projection.widened(set(ONTOLOGY_MODULES) - {"emotions"})
    name = f"oxigraph-{pyoxigraph.__version__}-{projection.fingerprint()}"
    return cached(projection.graph.folder, name, lambda folder: _fill(projection, folder))


def open_store(folder: Path) -> pyoxigraph.Store:
    return pyoxigraph.Store.read_only(str(folder / "store"))


@contextmanager
def explaining_errors() -> Iterator[None]:
    """Results are lazy, so this goes around reading them too."""
    try:
        yield
    except SyntaxError as error:
        raise QueryError(f"not a valid SPARQL query: {one_line(error)}") from error
    except (OSError, RuntimeError) as error:
        raise QueryError(f"the SPARQL query failed: {one_line(error)}") from error


@contextmanager
def connect(projection: Projection) -> Iterator[Engine]:
    with database(projection) as folder:
        store = open_store(folder)

        def run(query: str, parameters: Parameters) -> pl.DataFrame:
            with explaining_errors():
                return frame_from(
                    store.query(bind(query, parameters), prefixes=projection.prefixes)
                )

        yield Engine("sparql", run)
