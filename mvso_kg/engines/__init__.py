"""Query engines: a file each, imported on demand."""

from contextlib import AbstractContextManager
from importlib import import_module

import polars as pl

from mvso_kg.engines.base import Dialect, Engine, Parameters
from mvso_kg.engines.cypher import check_parameters
from mvso_kg.errors import QueryError
from mvso_kg.mapping.projection import Projection

_EMBEDDED = {"cypher": "ladybug", "sparql": "oxigraph"}


def connect(engine: str, projection: Projection) -> AbstractContextManager[Engine]:
    """Open `cypher` or `sparql`, read-only."""
    if engine.lower() not in _EMBEDDED:
        raise QueryError("the engine is `cypher` or `sparql`")
    module = import_module(f"{__name__}.{_EMBEDDED[engine.lower()]}")
    connection: AbstractContextManager[Engine] = module.connect(projection)
    return connection


def ask(
    engine: str, projection: Projection, dialect: Dialect, query: str, parameters: Parameters
) -> pl.DataFrame:
    """Run a user's own query."""
    if dialect == "cypher":
        check_parameters(query, parameters)
    with connect(engine, projection) as connection:
        if connection.dialect != dialect:
            raise QueryError(f"that engine runs {connection.dialect}, and the query is {dialect}")
        return connection.run(query, parameters)
