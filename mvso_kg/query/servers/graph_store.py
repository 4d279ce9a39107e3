"""Uploads a graph by the SPARQL 1.1 Graph Store HTTP Protocol."""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qs

from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.base.redaction import without_secrets
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.writer import write_rdf
from mvso_kg.query.servers.address import Address
from mvso_kg.query.servers.http import requests


def upload(projection: Projection, address: Address, progress: Progress) -> Outcome:
    """Replace one graph in the store.

    Unless the URL chooses, it is the graph named by the base IRI, because replacing the default
    graph would destroy what others keep there.
    """
    chosen = parse_qs(address.url.query, keep_blank_values=True)
    parameters = {} if {"default", "graph"} & set(chosen) else {"graph": projection.graph.base_iri}
    with TemporaryDirectory() as scratch, requests(address) as send:
        with (turtle := Path(scratch, "graph.ttl")).open("wb") as file:
            write_rdf(projection, "turtle", file)
        if not address.ask_password:  # a bar would draw over the prompt
            progress("Uploading", 0, 1)
        send("PUT", parameters, {"Content-Type": "text/turtle; charset=utf-8"}, turtle)
        size = turtle.stat().st_size
    name = parameters.get("graph") or chosen.get("graph", [""])[0]
    graph = f"the graph <{without_secrets(name, name)}>" if name else "the default graph"
    return Outcome(f"Loaded {size:,} bytes of Turtle into {graph} at {address}.", {"bytes": size})
