"""Prefixes: the vocabularies that we use, and the data's own under a graph's base IRI."""

import re

from mvso_kg.base.errors import InputError

VOCABULARIES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "sh": "http://www.w3.org/ns/shacl#",
    "prov": "http://www.w3.org/ns/prov#",
    "marl": "http://www.gsi.upm.es/ontologies/marl/ns#",
    "onyx": "http://www.gsi.upm.es/ontologies/onyx/ns#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "ili": "http://globalwordnet.org/ili/",
    "wd": "http://www.wikidata.org/entity/",
    "schema": "https://schema.org/",
    "mvso": "https://w3id.org/mvso-kg/ontology#",
    "plutchik": "https://w3id.org/mvso-kg/plutchik#",
}

KINDS = (
    "scheme",
    "theme",
    "concept",
    "analysis",
    "opinion",
    "verdict",
    "sense",
    "word",
    "form",
    "match",
    "reference",
    "emotionset",
    "emotion",
    "collection",
    "portraits",
    "edit",
    "run",
    "image",
    "detection",
    "face",
)
"""The kinds of node, each with a namespace of its own, in the order in which files list them."""


def prefixes(base_iri: str) -> dict[str, str]:
    return VOCABULARIES | {kind: f"{base_iri}{kind}/" for kind in KINDS}


def expand(name: str) -> str:
    """
    >>> expand("skos:broader")
    'http://www.w3.org/2004/02/skos/core#broader'
    """
    prefix, _, local = name.partition(":")
    return VOCABULARIES[prefix] + local


def checked_base_iri(text: str) -> str:
    """A base IRI as the user typed it, ending so that names can follow."""
    from pyoxigraph import NamedNode

    base = text if re.search("[/#:]$", text) else text + "/"
    try:
        NamedNode(base + "concept/x")
    except ValueError as error:
        raise InputError(
            f"{text!r} is not an absolute IRI such as https://example.org/mvso/ ({error})"
        ) from error
    return base
