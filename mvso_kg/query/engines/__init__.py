"""Query engines: a file each, imported on demand."""

from contextlib import AbstractContextManager

import polars as pl

from mvso_kg.base.errors import QueryError
from mvso_kg.mapping.projection import Projection
from mvso_kg.query.engines.base import Dialect, Engine, Parameters
from mvso_kg.query.engines.cypher import check_parameters
from mvso_kg.query.servers.address import Address, AskPassword


def connect(
    engine: str, projection: Projection, ask_password: AskPassword | None = None
) -> AbstractContextManager[Engine]:
    """Open `cypher`, `sparql` or a server's URL, read-only."""
    if engine.lower() == "cypher":
        from mvso_kg.query.engines import ladybug

        return ladybug.connect(projection)
    if engine.lower() == "sparql":
        from mvso_kg.query.engines import oxigraph

        return oxigraph.connect(projection)
    if ":" not in engine:
        raise QueryError("the engine is `cypher`, `sparql` or a server's URL")
    if (address := Address.parse(engine, ask_password)).is_neo4j:
        from mvso_kg.query.engines import neo4j

        return neo4j.connect(address)
    from mvso_kg.query.engines import endpoint

    return endpoint.connect(address, projection)


def ask(
    connection: AbstractContextManager[Engine], dialect: Dialect, query: str, parameters: Parameters
) -> pl.DataFrame:
    """Run a user's own query."""
    if dialect == "cypher":
        check_parameters(query, parameters)
    with connection as engine:
        if engine.dialect != dialect:
            raise QueryError(f"that engine runs {engine.dialect}, and the query is {dialect}")
        return engine.run(query, parameters)
