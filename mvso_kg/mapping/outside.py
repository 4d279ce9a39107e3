"""Links to concepts of other vocabularies, such as Wikidata."""

import re

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.disclosure import LOCAL_OR_SECRET
from mvso_kg.mapping.namespaces import KINDS, VOCABULARIES, expand

PREFIXES = {name: VOCABULARIES[name] for name in ("wd", "ili", "schema")} | {
    "dbr": "http://dbpedia.org/resource/",
    "aat": "http://vocab.getty.edu/aat/",
}
PREDICATES = {
    "vouch": "skos:exactMatch",
    "link": "skos:closeMatch",
    "reject": "mvso:rejectedMatch",
}
"""What each action states."""
_WIKIDATA_PAGE = re.compile(r"^https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/(?=[QL]\d+$)")


def outside_iri(text: str, base_iri: str) -> str | None:
    """The IRI that a text gives in another vocabulary, or None if it may name something of ours.

    >>> outside_iri("https://www.wikidata.org/wiki/Q144", "https://example.org/")
    'http://www.wikidata.org/entity/Q144'
    """
    from pyoxigraph import NamedNode

    prefix, _, local = text.partition(":")
    if prefix in PREFIXES and local:
        iri = PREFIXES[prefix] + local
    elif re.match("https?://.|urn:.", text) and not text.startswith(f"{base_iri}concept/"):
        iri = _WIKIDATA_PAGE.sub(PREFIXES["wd"], text)
    else:
        return None
    if re.search(LOCAL_OR_SECRET, iri):
        raise InputError("this IRI holds a password or a key, and links are published")
    if iri.startswith(tuple(f"{base_iri}{kind}/" for kind in KINDS)):
        raise InputError(f"{text!r} is in this graph, and is not a concept")
    try:
        NamedNode(iri)
    except ValueError as error:
        raise InputError(f"{text!r} is not a valid IRI ({error})") from error
    return iri


def with_outside_links(extras: pl.DataFrame, links: pl.DataFrame, base_iri: str) -> pl.DataFrame:
    """The mapping writes only prefixed names, so these links go out with the unmodelled triples."""
    if links.is_empty():
        return extras
    predicates = {action: f"<{expand(name)}>" for action, name in PREDICATES.items()}
    triples = links.select(
        s=f"<{base_iri}concept/" + col("subject") + ">",
        p=col("action").replace_strict(predicates),
        o="<" + col("iri") + ">",
    )
    return pl.concat([extras, triples]).unique(maintain_order=True)
