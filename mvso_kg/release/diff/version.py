"""One side of a comparison: a graph, a release or an RDF file, as the facts that matter."""

from functools import cached_property
from pathlib import Path

import polars as pl
from polars import DataFrame, col

from mvso_kg.mapping.entries import ENTRIES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.extras import comparable
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import TRIPLE, Statements, language_of, number_of, term, text_of
from mvso_kg.store.history import revision
from mvso_kg.store.integrity import edited_modules
from mvso_kg.store.snapshot import Snapshot

_KINDS = {
    "skos:Concept": "concept",
    "mvso:NounCluster": "noun_cluster",
    "mvso:Subcluster": "subcluster",
    "mvso:ANP": "anp",
}
_NAMED_CHANGES = (
    "rdf:type skos:prefLabel rdfs:label skos:broader skos:narrower skos:closeMatch skos:exactMatch"
    " marl:hasOpinion onyx:hasEmotionSet owl:deprecated dcterms:isReplacedBy"
)
"""Predicates whose changes have names of their own, such as `moved`."""
_CONSEQUENCES = (
    "skos:inScheme skos:topConceptOf mvso:language mvso:topEmotion mvso:spellingVariant"
    " mvso:formerLevel prov:wasGeneratedBy mvso:wordsFoundBy mvso:sensesFoundBy mvso:gloss"
    " mvso:membershipConfidence mvso:membershipOrigin mvso:senseConfidence"
)
"""Predicates that follow from others, or that only say which run wrote something."""
_SUPPORTING_NODES = (
    *("scheme", "analysis", "opinion", "emotionset", "emotion", "match"),
    *("word", "form", "edit", "run", "image", "detection", "face"),
)
"""Kinds of node that are compared through the concept that they belong to, or by count."""


def _left_out_of_remarks() -> set[str]:
    """All else that the mapping states is a remark, so that a new entry is compared at once."""
    resources = [resource for entry in ENTRIES for resource in entry.resources]
    stated = {name for resource in resources for name, _ in resource.statements}
    of_main_nodes = {
        name
        for resource in resources
        if resource.subject.prefix not in _SUPPORTING_NODES
        for name, _ in resource.statements
    }
    names = {*_NAMED_CHANGES.split(), *_CONSEQUENCES.split(), *(stated - of_main_nodes)}
    return set(map(term, names))


def name_of(terms: pl.Expr) -> pl.Expr:
    """The last part of an IRI."""
    return terms.str.extract(r"([^/#]*)>$")


class Version:
    def __init__(self, statements: Statements, graph: Snapshot | None = None) -> None:
        self.data, self.graph = statements, graph

    @classmethod
    def of_graph(cls, graph: Snapshot) -> "Version":
        return cls(Statements.from_projection(Projection(graph).ontology()), graph)

    @classmethod
    def open(cls, path: Path) -> "Version":
        folder, _, number = str(path).rpartition("@")
        if number.isdecimal() and not path.exists() and Path(folder).is_dir():
            return cls.of_graph(revision(Path(folder), int(number)).graph)
        if not path.is_dir():
            return cls(Statements.from_triples(read_triples([path])))
        graph = Snapshot.open(path)
        if modules := edited_modules(graph):
            return cls(Statements.from_triples(read_triples(modules)))
        return cls.of_graph(graph)

    def under(self, base_iri: str | None) -> "Version":
        """With its IRIs under another base, so that the two sides can be lined up."""
        own = self.data.base_iri()
        if not (own and base_iri) or own == base_iri:
            return self
        return Version(self.data.rebased(own, base_iri))

    @cached_property
    def labels(self) -> DataFrame:
        return self.data.labels()

    @cached_property
    def concepts(self) -> DataFrame:
        """The live ones, with their `kind`."""
        kinds = pl.concat(
            self.data.instances(name).with_columns(kind=pl.lit(kind))
            for name, kind in _KINDS.items()
        )
        return kinds.unique("s", keep="last").join(self.data.deprecated(), on="s", how="anti")

    @cached_property
    def parents(self) -> DataFrame:
        """skos:narrower counts only for a concept that does not name its own parent."""
        up, down = self.data["skos:broader"], self.data["skos:narrower"].select(s="o", o="s")
        return pl.concat([up, down.join(up, on="s", how="anti")])

    def preferred_labels(self) -> DataFrame:
        text = col("o")
        return self.data["skos:prefLabel"].select(
            "s", what=language_of(text).fill_null(""), value=text_of(text)
        )

    def sentiments(self) -> DataFrame:
        values = self.data["marl:polarityValue"].select(o="s", value=number_of(col("o")))
        source = name_of(col("o")).str.extract(r"([^.]*)$")
        return (
            self.data["marl:hasOpinion"]
            .join(values, on="o")
            .select("s", "value", what=source + " sentiment")
        )

    def emotions(self) -> DataFrame:
        values = self.data["onyx:hasEmotionIntensity"].select("s", value=number_of(col("o")))
        scores = (
            self.data["onyx:hasEmotionCategory"]
            .join(values, on="s")
            .select("value", one="s", what="o")
        )
        sets = self.data["onyx:hasEmotion"].select(o="s", one="o")
        return (
            self.data["onyx:hasEmotionSet"]
            .join(sets, on="o")
            .join(scores, on="one")
            .select("s", "what", "value")
        )

    def links(self) -> DataFrame:
        """Each pair once, with the `relation`, and any `score` and `run`."""

        def ordered(pairs: DataFrame) -> DataFrame:
            return pairs.with_columns(s=pl.min_horizontal("s", "o"), o=pl.max_horizontal("s", "o"))

        names = ("related", "relatedMatch", "closeMatch", "exactMatch")
        links = pl.concat(
            ordered(self.data[f"skos:{name}"]).with_columns(relation=pl.lit(name)) for name in names
        )
        evidence = self.data["mvso:first"].select(node="s", s="o")
        for column, name in (
            ("o", "mvso:second"),
            ("score", "mvso:score"),
            ("run", "prov:wasGeneratedBy"),
        ):
            evidence = evidence.join(
                self.data[name].rename({"s": "node", "o": column}), on="node", how="left"
            )
        evidence = (
            ordered(evidence)
            .select("s", "o", "run", score=number_of(col("score")))
            .unique(["s", "o"])
        )
        return links.unique(["s", "o"], keep="last").join(evidence, on=["s", "o"], how="left")

    def remarks(self) -> DataFrame:
        """Every other statement. Blank nodes have no names to compare."""
        frames = [
            self.data.with_predicate(p).with_columns(p=pl.lit(p)).select(*TRIPLE)
            for p in self.data.predicates - _left_out_of_remarks()
        ]
        triples = pl.concat([DataFrame(schema=TRIPLE), *frames])
        if base_iri := self.data.base_iri():
            supporting = [f"<{base_iri}{kind}/" for kind in _SUPPORTING_NODES]
            triples = triples.filter(~col("s").str.contains_any(supporting))
        return comparable(triples.with_columns(col("s", "o").str.replace("^_:.*", "[]"))).unique()
