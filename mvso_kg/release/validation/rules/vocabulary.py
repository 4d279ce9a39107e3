"""Statements as SKOS means them: with subclasses, subproperties and SKOS-XL labels resolved."""

from functools import cached_property
from weakref import WeakKeyDictionary

import polars as pl
from polars import DataFrame, col

from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.mapping.rdf.statements import Statements, text_of
from mvso_kg.release.validation.closure import onward_from, reached_from

NAMESPACES = VOCABULARIES | {
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "dc": "http://purl.org/dc/elements/1.1/",
}
LABELS = "skos:prefLabel skos:altLabel skos:hiddenLabel"
NOTES = (
    "skos:note skos:changeNote skos:definition skos:editorialNote skos:example skos:historyNote"
    " skos:scopeNote"
)
TITLES = "rdfs:label dc:title dcterms:title"
RELATIONS = (
    "skos:broader skos:narrower skos:broaderTransitive skos:narrowerTransitive skos:related"
    " skos:semanticRelation"
)
MAPPINGS = (
    "skos:closeMatch skos:exactMatch skos:broadMatch skos:narrowMatch skos:relatedMatch"
    " skos:mappingRelation"
)
MVSO_CLASSES = "mvso:ANP mvso:Subcluster mvso:NounCluster"

_SKOS = (f"<{NAMESPACES['skos']}", f"<{NAMESPACES['skosxl']}")
_WELL_KNOWN = tuple(f"<{namespace}" for namespace in NAMESPACES.values())
_NO_PAIRS = DataFrame(schema={"s": pl.String, "o": pl.String})


def term(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"<{NAMESPACES[prefix]}{local}>"


def is_text(terms: pl.Expr) -> pl.Expr:
    return terms.str.starts_with('"')


def namespace_of(terms: pl.Expr) -> pl.Expr:
    return terms.str.replace(r"[^/#:]*$", "")


def among(column: str, nodes: DataFrame) -> pl.Expr:
    return col(column).is_in(nodes["s"].implode())


def reversed_pairs(pairs: DataFrame) -> DataFrame:
    return pairs.select(s="o", o="s")


def both_ways(pairs: DataFrame) -> DataFrame:
    return pl.concat([pairs, reversed_pairs(pairs)])


def nodes_of(*frames: DataFrame) -> DataFrame:
    """The distinct `s` of them all."""
    return pl.concat(frame.select("s") for frame in frames).unique()


class Vocabulary:
    """`vocabulary["skos:broader"]` has the columns `s` and `o`, and a set of nodes has `s`."""

    def __init__(self, statements: Statements) -> None:
        self.stated = Statements(statements.with_predicate, statements.predicates)
        self._entailed: dict[str, DataFrame] = {}
        self._subproperties = self._specialisations("rdfs:subPropertyOf", "owl:equivalentProperty")
        self._subclasses = self._specialisations("rdfs:subClassOf", "owl:equivalentClass")

    @classmethod
    def of(cls, statements: Statements) -> "Vocabulary":
        """One for as long as the statements live, so that the rules share its joins."""
        if statements not in _VIEWS:
            _VIEWS[statements] = cls(statements)
        return _VIEWS[statements]

    def _specialisations(self, under: str, equivalent: str) -> dict[str, list[str]]:
        """SKOS's own axioms stay out: they would make a `broader` of every `broadMatch`."""
        pairs = pl.concat([self.stated[under], both_ways(self.stated[equivalent])])
        is_skos = pl.any_horizontal(col("s").str.starts_with(start) for start in _SKOS)
        return onward_from(reversed_pairs(pairs.filter(~is_skos)))

    def __getitem__(self, names: str) -> DataFrame:
        """The statements of one property, or of several with spaces between."""
        for name in names.split():
            if name not in self._entailed:
                self._entailed[name] = self._entail(name)
        return pl.concat(self._entailed[name] for name in names.split())

    def _entail(self, name: str) -> DataFrame:
        predicates = {term(name), *reached_from(self._subproperties, term(name))}
        stated = predicates & self.stated.predicates
        frames = [self.stated.with_predicate(predicate) for predicate in stated]
        if name in LABELS.split():
            forms = self["skosxl:literalForm"].select(o="s", form="o")
            resources = self[name.replace("skos:", "skosxl:")]
            frames.append(resources.join(forms, on="o").select("s", o="form"))
        filled = [frame for frame in frames if frame.height] or [_NO_PAIRS]
        return filled[0] if len(filled) == 1 else pl.concat(filled).unique()

    def links(self, names: str) -> DataFrame:
        return self[names].filter(~is_text(col("o")))

    def texts(self, names: str) -> DataFrame:
        return self[names].filter(is_text(col("o")))

    def instances(self, names: str) -> DataFrame:
        classes = {term(name) for name in names.split()}
        classes = classes.union(*(reached_from(self._subclasses, name) for name in classes))
        return nodes_of(self.stated["rdf:type"].filter(col("o").is_in(classes)))

    def upward(self, up: str, down: str) -> DataFrame:
        return pl.concat([self.links(up), reversed_pairs(self.links(down))]).unique()

    @cached_property
    def parents(self) -> DataFrame:
        """The direct links from `s` up to `o`, whichever way they are stated."""
        return self.upward("skos:broader skos:broadMatch", "skos:narrower skos:narrowMatch")

    @cached_property
    def transitive(self) -> DataFrame:
        return self.upward("skos:broaderTransitive", "skos:narrowerTransitive")

    @cached_property
    def hierarchy(self) -> DataFrame:
        return pl.concat([self.parents, self.transitive])

    @cached_property
    def tops(self) -> DataFrame:
        """Each top concept `s` with its scheme `o`."""
        return self.upward("skos:topConceptOf", "skos:hasTopConcept")

    @cached_property
    def memberships(self) -> DataFrame:
        """Each `s` with a `scheme` that it is in."""
        return pl.concat([self.links("skos:inScheme"), self.tops]).unique().rename({"o": "scheme"})

    @cached_property
    def entry_points(self) -> DataFrame:
        """The top concepts, and what they or a scheme hold by a property of the vocabulary's own.

        PhySH's facets and disciplines hold their concepts in that way.
        """
        own = [p for p in self.stated.predicates if not p.startswith(_WELL_KNOWN)]
        links = pl.concat([_NO_PAIRS, *map(self.stated.with_predicate, own)])
        held = links.filter(among("s", nodes_of(self.schemes, self.tops))).select(s="o")
        return nodes_of(self.tops, held)

    @cached_property
    def schemes(self) -> DataFrame:
        return nodes_of(self.instances("skos:ConceptScheme"), self.memberships.select(s="scheme"))

    @cached_property
    def collections(self) -> DataFrame:
        typed = self.instances("skos:Collection skos:OrderedCollection")
        return nodes_of(typed, self["skos:member skos:memberList"])

    @cached_property
    def typed_concepts(self) -> DataFrame:
        return self.instances("skos:Concept")

    @cached_property
    def related_nodes(self) -> DataFrame:
        """SKOS makes a concept of anything at either end of a semantic relation."""
        return nodes_of(both_ways(self.links(RELATIONS)), self.tops)

    @cached_property
    def concepts(self) -> DataFrame:
        """Those of this vocabulary. An untyped one in a namespace of its own is someone else's."""
        untyped = self.related_nodes.join(self.typed_concepts, on="s", how="anti")
        if untyped.height:
            described = nodes_of(self.typed_concepts, self["skos:prefLabel skos:inScheme"])
            homes = described.select(namespace_of(col("s"))).unique()
            if homes.height:
                untyped = untyped.filter(namespace_of(col("s")).is_in(homes["s"].implode()))
        return pl.concat([self.typed_concepts, untyped])

    @cached_property
    def deprecated(self) -> DataFrame:
        flags = self.texts("owl:deprecated")
        return nodes_of(flags.filter(text_of(col("o")).str.to_lowercase().is_in(["true", "1"])))

    @cached_property
    def mvso_concepts(self) -> DataFrame:
        return self.instances(MVSO_CLASSES)

    @cached_property
    def base_iri(self) -> str | None:
        return self.stated.base_iri()

    def live(self, rows: DataFrame) -> DataFrame:
        return rows.filter(~among("s", self.deprecated))

    def open_to_advice(self, rows: DataFrame) -> DataFrame:
        """Without what is deprecated, or ours: MVSO has its own shapes, and by design its ANPs
        have one language each, share keys, and match within one scheme."""
        is_ours = among("s", self.mvso_concepts)
        is_ours |= col("s").str.starts_with(f"<{NAMESPACES['plutchik']}")
        if self.base_iri:
            for kind in ("concept", "scheme"):
                is_ours |= col("s").str.starts_with(f"<{self.base_iri}{kind}/")
        return self.live(rows).filter(~is_ours)

    @cached_property
    def advised(self) -> DataFrame:
        """The concepts that advice on style is for."""
        return self.open_to_advice(self.concepts)

    def about_advised(self, rows: DataFrame) -> DataFrame:
        return rows.filter(among("s", self.advised))

    @cached_property
    def labels(self) -> DataFrame:
        """Every SKOS label, and the titles of concepts, schemes and collections."""
        named = nodes_of(self.concepts, self.schemes, self.collections)
        titles = self.texts(TITLES).filter(among("s", named))
        return pl.concat([self.texts(LABELS), titles])

    def indirect_labels(self) -> DataFrame:
        """A `label` for each `s` that has its preferred ones through SKOS-XL or a subproperty."""
        labels = self.texts("skos:prefLabel").filter(~among("s", self.stated["skos:prefLabel"]))
        return labels.group_by("s").agg(label=text_of(col("o").min()))


_VIEWS: WeakKeyDictionary[Statements, Vocabulary] = WeakKeyDictionary()
