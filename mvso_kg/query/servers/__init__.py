"""Neo4j servers and SPARQL stores: reaching them, and loading a graph into them."""

from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.mapping.projection import Projection
from mvso_kg.query.servers.address import Address, AskPassword


def load(
    projection: Projection, url: str, progress: Progress, ask_password: AskPassword | None
) -> Outcome:
    address = Address.parse(url, ask_password)
    if address.is_neo4j:
        from mvso_kg.query.servers.neo4j_load import load_neo4j

        return load_neo4j(projection, address, progress)
    from mvso_kg.query.servers.graph_store import upload

    return upload(projection, address, progress)
