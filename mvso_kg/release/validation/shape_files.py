"""Reads a user's shapes files with the files that they import. Nothing is fetched."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.release.validation.shape_graph import ShapeGraph

# These define terms and target no data. A use of one of DASH's constraints is refused by itself.
_WITHOUT_TARGETS = {
    *(VOCABULARIES[name].rstrip("#/") for name in ("sh", "rdf", "rdfs", "owl", "xsd")),
    *(VOCABULARIES[name].rstrip("#/") for name in ("skos", "dcterms", "mvso")),
    "http://datashapes.org/dash",
}


def read_shape_files(paths: Sequence[Path]) -> dict[Path, ShapeGraph]:
    files: dict[Path, ShapeGraph] = {}
    waiting = list(paths)
    while waiting:
        path = waiting.pop(0)
        if path.resolve() not in map(Path.resolve, files):
            files[path] = _read(path, f"_:u{len(files)}")
            imported = (_local_file(iri) for _, iri in files[path].pairs("owl:imports"))
            waiting += [file for file in imported if file]
    for path, graph in files.items():
        for _, iri in graph.pairs("owl:imports"):
            if not _is_at_hand(iri, path, files):
                raise InputError(
                    f"it imports {iri}, which is not fetched. Give a copy that declares this"
                    " owl:Ontology with a further --shapes, or import a file that is here",
                    path,
                )
    return files


def _read(path: Path, scope: str) -> ShapeGraph:
    def scoped(node: str) -> str:
        return scope + node[2:] if node.startswith("_:") else node

    return ShapeGraph((scoped(s), p, scoped(o)) for s, p, o in read_triples([path]).iter_rows())


def _local_file(iri: str) -> Path | None:
    address = urlparse(iri[1:-1])
    path = Path(url2pathname(address.path))
    return path if address.scheme == "file" and not address.netloc and path.is_file() else None


def _is_at_hand(iri: str, importer: Path, files: dict[Path, ShapeGraph]) -> bool:
    declared = set(_WITHOUT_TARGETS)
    for path, graph in files.items():
        names = {node for node, _ in graph.pairs("sh:declare")}
        if path != importer:
            names |= graph.instances("owl:Ontology")
            names |= {version for _, version in graph.pairs("owl:versionIRI")}
        declared |= {name[1:-1].rstrip("#/") for name in names}
    return bool(_local_file(iri)) or iri[1:-1].rstrip("#/") in declared
