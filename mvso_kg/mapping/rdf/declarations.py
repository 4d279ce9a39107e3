"""The ontology header and the declarations that an OWL tool needs to read a file by itself.

They follow from the mapping, the vocabulary and the file's other triples. So they are no part of a
graph: `declarations` derives them, and `without_declarations` takes them out again.
"""

import re
from collections.abc import Iterable
from functools import cache

import polars as pl
from polars import col

from mvso_kg.base.resources import shipped
from mvso_kg.mapping.entries import ENTRIES, MODULES
from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import TRIPLE, term
from mvso_kg.mapping.terms import Iri, Resource

_TYPE, _ONTOLOGY, _INDIVIDUAL = map(term, ("rdf:type", "owl:Ontology", "owl:NamedIndividual"))
_CLASS, _DATATYPE = term("owl:Class"), term("rdfs:Datatype")
_OBJECT_PROPERTY = term("owl:ObjectProperty")
_DATA_PROPERTY = term("owl:DatatypeProperty")
_ANNOTATION = term("owl:AnnotationProperty")
_KINDS = [_CLASS, _OBJECT_PROPERTY, _DATA_PROPERTY, _ANNOTATION, _DATATYPE]

_BUILT_IN = tuple(f"<{VOCABULARIES[name]}" for name in ("rdf", "rdfs", "owl", "xsd"))
_BORROWED = tuple(f"<{iri}" for iri in VOCABULARIES.values())
_SKOS_ANNOTATIONS = (
    "prefLabel altLabel hiddenLabel note changeNote definition editorialNote example historyNote"
    " scopeNote"
)


def ontology_iri(base_iri: str, modules: Iterable[str]) -> str:
    """Each choice of modules has its own, since a tool refuses two open ontologies of one name.

    >>> ontology_iri("https://example.org/", ["core", "lexicon"])
    'https://example.org/export/core+lexicon'
    """
    names = tuple(modules)
    return f"{base_iri}export" if names == MODULES else f"{base_iri}export/{'+'.join(names)}"


def header(iri: str, others: pl.DataFrame) -> pl.DataFrame:
    """A file has one header, so ours gives way to any among its `others`."""
    has_one = others.filter(p=_TYPE, o=_ONTOLOGY).height > 0
    return _typed({} if has_one else {f"<{iri}>": _ONTOLOGY})


def declarations(resources: Iterable[Resource], others: pl.DataFrame) -> pl.DataFrame:
    """Those of a file with these resources and these further triples, less any that it has."""
    known = _known_kinds()
    mentioned = {*_mapped_kinds(resources), *others["s"], *others["p"], *others["o"]}
    kinds = _kinds_by_use(others) | {name: known[name] for name in mentioned & known.keys()}
    stated = set(others.filter(col("p") == _TYPE, col("o").is_in(_KINDS))["s"])
    return _typed({name: kind for name, kind in kinds.items() if name not in stated})


def without_declarations(triples: pl.DataFrame) -> pl.DataFrame:
    """Without what we, or an OWL editor that saves a file, state although nobody typed it.

    A header that has annotations stays, as does the declaration of a term that someone describes.
    """
    is_type = col("p") == _TYPE
    triples = triples.filter(~(is_type & (col("o") == _INDIVIDUAL)))
    is_declaration = is_type & col("o").is_in([*_KINDS, _ONTOLOGY])
    stated = triples.filter(is_declaration)
    if stated.is_empty():
        return triples
    rest, known = triples.filter(~is_declaration), _known_kinds()
    unknown = list(set(stated["s"]) - known.keys())
    uses = rest.filter(
        pl.any_horizontal(col("s", "p", "o").is_in(unknown))
        | col("o").str.contains_any([f'"^^{name}' for name in unknown])
    )
    described = {*uses["s"], *uses.filter(~is_type)["o"]}
    derived = _kinds_by_use(uses)

    def is_typed_in(name: str, kind: str) -> bool:
        if name in known or name.startswith(_BUILT_IN):
            return False
        if name in described:
            return True
        return kind != _ONTOLOGY and not name.startswith(_BORROWED) and derived.get(name) != kind

    kept = [is_typed_in(name, kind) for name, kind in stated["s", "o"].iter_rows()]
    return pl.concat([rest, stated.filter(pl.Series(kept))])


def _typed(kinds: dict[str, str]) -> pl.DataFrame:
    rows = [(name, _TYPE, kind) for name, kind in sorted(kinds.items())]
    return pl.DataFrame(rows, TRIPLE, orient="row")


@cache
def _vocabulary_kinds() -> dict[str, str]:
    triples = read_triples([shipped("ontology") / "mvso.ttl"])
    return dict(triples.filter(col("p") == _TYPE, col("o").is_in(_KINDS))["s", "o"].iter_rows())


def _known_kinds() -> dict[str, str]:
    resources = (resource for entry in ENTRIES for resource in entry.resources)
    return _mapped_kinds(resources) | _vocabulary_kinds()


def _mapped_kinds(resources: Iterable[Resource]) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for resource in resources:
        for template in resource.classes:
            kinds |= dict.fromkeys(_classes(template), _CLASS)
        for predicate, value in resource.statements:
            if _is_annotation(name := term(predicate)):
                kinds[name] = _ANNOTATION
            else:
                kinds[name] = _OBJECT_PROPERTY if isinstance(value, Iri) else _DATA_PROPERTY
    return {name: kind for name, kind in kinds.items() if not name.startswith(_BUILT_IN)}


def _classes(template: Iri) -> list[str]:
    """A template such as `mvso:{kind}Opinion` stands for each class of ours that it fits."""
    if not template.columns:
        return [term(template.template)]
    local = r"\w+".join(map(re.escape, template.pieces[::2]))
    pattern = f"<{re.escape(VOCABULARIES[template.prefix])}{local}>"
    classes = (name for name, kind in _vocabulary_kinds().items() if kind == _CLASS)
    return [name for name in classes if re.fullmatch(pattern, name)]


def _is_annotation(name: str) -> bool:
    """As SKOS defines its labels and notes, and as OWL tools take Dublin Core."""
    in_skos = (term(f"skos:{local}") for local in _SKOS_ANNOTATIONS.split())
    return name.startswith(f"<{VOCABULARIES['dcterms']}") or name in in_skos


def _kinds_by_use(triples: pl.DataFrame) -> dict[str, str]:
    """A property that we do not know is an annotation, which may have any value."""
    datatypes = triples["o"].str.extract(r'"\^\^(<[^>"]*>)$').drop_nulls()
    classes = triples.filter(col("p") == _TYPE, col("o").str.starts_with("<"))["o"]
    kinds = dict.fromkeys(datatypes, _DATATYPE) | dict.fromkeys(classes, _CLASS)
    has_text = triples.group_by("p").agg(col("o").str.starts_with('"').any())
    for name, is_text in has_text.iter_rows():
        is_link = name.startswith(_BORROWED) and not is_text and not _is_annotation(name)
        kinds[name] = _OBJECT_PROPERTY if is_link else _ANNOTATION
    return {name: kind for name, kind in kinds.items() if not name.startswith(_BUILT_IN)}
