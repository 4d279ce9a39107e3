"""One side of a comparison: a graph, a release or an RDF file, as its triples."""

from functools import cached_property
from pathlib import Path

import polars as pl
from polars import DataFrame, col

from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.declarations import without_declarations
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import TRIPLE, Statements, rebased, term
from mvso_kg.release.diff.blank_nodes import HAS_BLANK
from mvso_kg.store.history import revision
from mvso_kg.store.integrity import edited_modules
from mvso_kg.store.snapshot import Snapshot

_KINDS = {
    "skos:Concept": "concept",
    "mvso:NounCluster": "noun_cluster",
    "mvso:Subcluster": "subcluster",
    "mvso:ANP": "anp",
}
_OTHER_KINDS = {
    "mvso:DeprecatedConcept": "concept",
    "skos:ConceptScheme": "scheme",
    "skos:Collection": "collection",
    "skos:OrderedCollection": "collection",
}


def _statements(projection: Projection) -> Statements:
    extras = without_declarations(projection.scan("extras").collect())
    return Statements.from_projection(
        Projection(projection.graph, projection.modules, tables={"extras": extras})
    )


class Version:
    def __init__(
        self,
        statements: Statements,
        graph: Snapshot | None = None,
        declarations: DataFrame | None = None,
    ) -> None:
        self.data, self.graph = statements, graph
        self.predicates = {*statements.predicates, term("rdf:type")}
        self.declarations = declarations
        """For one RDF file of ours, the OWL header and declarations, which no graph keeps."""

    @classmethod
    def of_graph(cls, graph: Snapshot) -> "Version":
        """Without its photos, which can be too many to hold as triples."""
        return cls(_statements(Projection(graph).ontology()), graph)

    @classmethod
    def of_file(cls, path: Path) -> "Version":
        triples = read_triples([path])
        if not Statements.from_triples(triples.filter(p=term("skos:inScheme"))).base_iri():
            return cls(Statements.from_triples(triples))
        kept = without_declarations(triples)
        types, kept_types = (rows.filter(p=term("rdf:type")) for rows in (triples, kept))
        declarations = types.join(kept_types, on=["s", "o"], how="anti")
        return cls(Statements.from_triples(kept), declarations=declarations)

    @classmethod
    def open(cls, path: Path) -> "Version":
        folder, _, number = str(path).rpartition("@")
        if number.isdecimal() and not path.exists() and Path(folder).is_dir():
            return cls.of_graph(revision(Path(folder), int(number)).graph)
        if not path.is_dir():
            return cls.of_file(path)
        graph = Snapshot.open(path)
        if modules := edited_modules(graph):
            return cls(Statements.from_triples(without_declarations(read_triples(modules))))
        return cls.of_graph(graph)

    def beside(self, other: "Version") -> "Version":
        """With a graph's photos as triples too, if that is how the other side has them."""
        if self.graph and not other.graph and other.has_photo_triples:
            return Version(_statements(Projection(self.graph)), self.graph)
        return self

    def under(self, base_iri: str | None) -> "Version":
        """With its IRIs under another base, so that the two sides can be lined up."""
        own, declarations = self.base_iri, self.declarations
        if not (own and base_iri) or own == base_iri:
            return self
        if declarations is not None:
            declarations = rebased(declarations, own, base_iri)
        return Version(self.data.rebased(own, base_iri), self.graph, declarations)

    @cached_property
    def base_iri(self) -> str | None:
        return self.data.base_iri()

    @cached_property
    def has_photo_triples(self) -> bool:
        return not self.data.instances("schema:ImageObject").is_empty()

    @cached_property
    def blank_triples(self) -> DataFrame:
        frames = [
            self.data.with_predicate(p).filter(HAS_BLANK).select("s", pl.lit(p).alias("p"), "o")
            for p in self.predicates
        ]
        return pl.concat([DataFrame(schema=TRIPLE), *frames])

    @cached_property
    def named(self) -> Statements:
        """Its statements without blank nodes."""
        if self.blank_triples.is_empty():
            return self.data
        return Statements(lambda p: self.data.with_predicate(p).filter(~HAS_BLANK), self.predicates)

    @cached_property
    def labels(self) -> DataFrame:
        return self.named.labels()

    @cached_property
    def concepts(self) -> DataFrame:
        """`s` and `kind`. One of ours that is deprecated is no skos:Concept, and is not here."""
        return self._of_classes(_KINDS)

    @cached_property
    def kinds(self) -> DataFrame:
        """`s` and `kind`, for schemes, collections and deprecated concepts too."""
        return self._of_classes(_OTHER_KINDS | _KINDS)

    def _of_classes(self, classes: dict[str, str]) -> DataFrame:
        kinds = pl.concat(
            self.named.instances(name).with_columns(kind=pl.lit(kind))
            for name, kind in classes.items()
        )
        return kinds.unique("s", keep="last")

    def states(self, known: DataFrame) -> DataFrame:
        """`is_live`, for its concepts and for whichever `known` ones it has as deprecated."""
        deprecated = self.named.deprecated().join(known, on="s", how="semi")
        states = [
            self.concepts.select("s").with_columns(is_live=True),
            deprecated.with_columns(is_live=False),
        ]
        return pl.concat(states).unique("s", keep="last")

    @cached_property
    def parents(self) -> DataFrame:
        """skos:narrower counts only for a concept that does not name its own parent."""
        up, down = self.named["skos:broader"], self.named["skos:narrower"].select(s="o", o="s")
        pairs = pl.concat([up, down.join(up, on="s", how="anti")])
        return pairs.filter(col("o").str.starts_with("<"))
