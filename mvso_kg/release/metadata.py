"""A release's description in OWL, VoID, DCAT and PROV-O."""

from pathlib import Path

from pyoxigraph import Literal, RdfFormat, parse, serialize

from mvso_kg.base.files import sha256
from mvso_kg.base.resources import shipped
from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.declarations import declarations
from mvso_kg.mapping.rdf.extras import extras_text
from mvso_kg.mapping.rdf.reader import triples_of
from mvso_kg.mapping.rdf.statements import triple_count
from mvso_kg.release.details import Details, creator_term

_PREFIXES = {name: VOCABULARIES[name] for name in ("dcterms", "mvso", "owl", "prov", "xsd")} | {
    "dcat": "http://www.w3.org/ns/dcat#",
    "spdx": "http://spdx.org/rdf/terms#",
    "void": "http://rdfs.org/ns/void#",
}
_HEADER = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in _PREFIXES.items())
_MEDIA_TYPES = {".ttl": "text/turtle", ".tsv": "text/tab-separated-values"}

Facts = dict[str, object]


def _block(subject: str, facts: Facts) -> str:
    """A list gives several values. None and an empty list give no statement."""
    values = {
        name: value if isinstance(value, list) else [value]
        for name, value in facts.items()
        if value is not None
    }
    lines = (
        f"{name} " + ",\n        ".join(map(str, items)) for name, items in values.items() if items
    )
    return f"\n<{subject}> " + " ;\n    ".join(lines) + " .\n"


def _credits(details: Details) -> Facts:
    return {
        "dcterms:title": details.title and Literal(details.title),
        "dcterms:creator": [creator_term(name) for name in details.creators],
        "dcterms:license": details.license and f"<{details.license}>",
        "dcterms:issued": details.date and f'"{details.date}"^^xsd:date',
        "owl:versionInfo": Literal(details.version),
    }


def _declarations(blocks: str, prefixes: dict[str, str]) -> str:
    """Turtle that declares the terms of these blocks, for OWL tools."""
    quads = parse(_HEADER + blocks, RdfFormat.TURTLE, base_iri="file:///")
    triples = triples_of(serialize(quads, format=RdfFormat.N_TRIPLES))
    return extras_text(declarations((), triples), "turtle", prefixes).decode()


def scheme_credits(base_iri: str, details: Details) -> str:
    """Turtle to end the plain SKOS file with, since that travels alone."""
    block = _block(f"{base_iri}scheme/mvso", _credits(details))
    return _declarations(block, {name: _PREFIXES[name] for name in ("dcterms", "owl")}) + block


def metadata(
    projection: Projection, details: Details, previous: Details | None, files: list[Path]
) -> str:
    """The files are named relative to this one, so that the folder can be served from anywhere."""
    base = projection.graph.base_iri
    dataset = details.version_iri(base)
    prior = previous and f"<{previous.version_iri(base)}>"
    runs = projection.graph.read("runs")["id"]
    counts = {
        module: triple_count(Projection(projection.graph, [module]))
        for module in projection.filled_modules()
    }
    vocabulary = [f"<ontology/{path.name}>" for path in sorted(shipped("ontology").glob("*.ttl"))]
    text = _block(
        base,
        {
            "a": "owl:Ontology",
            "owl:versionIRI": f"<{dataset}>",
            "owl:priorVersion": prior,
            "owl:imports": [*vocabulary, *(f"<{module}.ttl>" for module in counts)],
        }
        | _credits(details),
    )
    text += _block(
        dataset,
        {"a": ["dcat:Dataset", "void:Dataset", "prov:Entity"]}
        | _credits(details)
        | {
            "dcat:version": Literal(details.version),
            "dcat:previousVersion": prior,
            "prov:wasRevisionOf": prior,
            "prov:wasGeneratedBy": f"<{dataset}#making>",
            "dcat:distribution": [f"<{dataset}#{path.name}>" for path in files],
            "void:uriSpace": Literal(base),
            "void:rootResource": f"<{base}scheme/mvso>",
            "void:vocabulary": [
                f"<{VOCABULARIES[name].removesuffix('#')}>"
                for name in ("skos", "mvso", "marl", "onyx", "ontolex", "lexinfo")
            ],
            "void:triples": sum(counts.values()),
            "void:entities": projection.graph.rows("anps") + projection.graph.rows("clusters"),
            "void:subset": [f"<{dataset}#{module}>" for module in counts],
        },
    )
    text += _block(
        f"{dataset}#making",
        {"a": "prov:Activity", "prov:wasInformedBy": [f"<{base}run/{run}>" for run in runs]},
    )
    for module, count in counts.items():
        text += _block(
            f"{dataset}#{module}",
            {"a": "void:Dataset", "void:triples": count, "void:dataDump": f"<{module}.ttl>"},
        )
    for path in files:
        iri = f"{dataset}#{path.name}"
        text += _block(
            iri,
            {
                "a": "dcat:Distribution",
                "dcat:downloadURL": f"<{path.name}>",
                "dcat:mediaType": f"<https://www.iana.org/assignments/media-types/{_MEDIA_TYPES[path.suffix]}>",
                "dcat:byteSize": f'"{path.stat().st_size}"^^xsd:nonNegativeInteger',
                "spdx:checksum": f"<{iri}-checksum>",
            },
        )
        text += _block(
            f"{iri}-checksum",
            {
                "a": "spdx:Checksum",
                "spdx:algorithm": "spdx:checksumAlgorithm_sha256",
                "spdx:checksumValue": f'"{sha256(path)}"^^xsd:hexBinary',
            },
        )
    return _HEADER + text + _declarations(text, _PREFIXES)
