"""A session on a Neo4j server, whose failures are ours."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from mvso_kg.base.errors import ServerError, one_line
from mvso_kg.query.servers.address import Address

logging.getLogger("neo4j").addHandler(logging.NullHandler())


def _driver(address: Address) -> neo4j.Driver:
    for credentials in address.credentials():
        driver = neo4j.GraphDatabase.driver(
            f"{address.url.scheme}://{address.url.netloc}",
            auth=credentials,
            connection_timeout=10,
            max_transaction_retry_time=5,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
        try:
            driver.verify_connectivity()
        except BaseException as error:
            driver.close()
            if not isinstance(error, AuthError):
                raise
        else:
            break
    return driver


@contextmanager
def session(address: Address, *, writing: bool = False) -> Iterator[neo4j.Session]:
    """The database is the URL's path, or else NEO4J_DATABASE, or else the server's default."""
    database = address.url.path.strip("/") or os.environ.get("NEO4J_DATABASE")
    mode = neo4j.WRITE_ACCESS if writing else neo4j.READ_ACCESS
    try:
        with (
            _driver(address) as driver,
            driver.session(
                database=database, default_access_mode=mode, fetch_size=10_000
            ) as opened,
        ):
            yield opened
    except Neo4jError as error:
        raise ServerError(f"{address} says: {one_line(error.message or error)}") from error
    except (DriverError, OSError) as error:
        raise ServerError(
            f"cannot reach Neo4j at {address}. Is it running? ({one_line(error)})"
        ) from error
