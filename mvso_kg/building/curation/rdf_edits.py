"""Changes made to our RDF by hand, as edits, so that they too survive a rebuild.

An export says most things twice. Where the two disagree, someone changed the one that is easier
to reach in an editor.
"""

import polars as pl
from polars import col

from mvso_kg.base.words import label
from mvso_kg.building.curation.edits import edits_of
from mvso_kg.building.curation.interpreting import Row
from mvso_kg.mapping.rdf.statements import language_of, text_of
from mvso_kg.mapping.rdf.unmapping import Unmapper
from mvso_kg.mapping.views import display_labels
from mvso_kg.methods.labels import computed_labels, labels_with_a_source, members_of
from mvso_kg.store.partition import placements

Tables = dict[str, pl.DataFrame]


def hand_edits(tables: Tables, rdf: Unmapper) -> list[Row]:
    edits = edits_of(tables["edits"])
    recorded = {(edit.action, edit.language, edit.value) for edit in edits}
    rows = [
        Row("relabel", None, id, text)
        for id, _, key, text in tables["anps"].rows()
        if text != label(key) and ("relabel", None, text) not in recorded
    ]
    rows += [
        row for row in _renames(tables, rdf) if ("rename", row.language, row.value) not in recorded
    ]
    rows += [
        Row(kind, language, id, text) for id, kind, language, text in tables["annotations"].rows()
    ]
    rows += _moves(tables, rdf) + _links(tables, rdf)
    deprecated = rdf.statements.deprecated()
    successors = dict(tables["successions"].rows())
    for id in sorted(
        set(deprecated.select(rdf.local("concept", "s"))["s"]) & set(tables["anps"]["id"])
    ):
        rows.append(Row("deprecate", None, id, successors.get(id)))
    return rows


def _pairs(rdf: Unmapper, predicates: str) -> set[tuple[str, str]]:
    ends = rdf.statements[predicates].select(rdf.local("concept", "s"), rdf.local("concept", "o"))
    return set(ends.drop_nulls().rows())


def _renames(tables: Tables, rdf: Unmapper) -> list[Row]:
    """Labels that we did not make, whether typed as skos:prefLabel or as rdfs:label."""
    partition = placements(tables["memberships"], tables["clusters"])
    members = members_of(partition, tables.__getitem__)
    shown = rdf.statements["rdfs:label"].select(
        cluster=rdf.local("concept", "s"),
        language=language_of(col("o")).fill_null("en"),
        label=text_of(col("o")),
    )
    usual = display_labels(
        *(tables[name].lazy() for name in ("anps", "memberships", "clusters", "labels"))
    )
    typed = pl.concat(
        [
            shown.join(
                usual.collect(), left_on=["cluster", "label"], right_on=["id", "label"], how="anti"
            ),
            tables["labels"],
        ]
    )
    inhabited = pl.concat([members["subcluster"], members["noun_cluster"]])
    typed = typed.filter(col("cluster").is_in(inhabited.implode())).drop_nulls()
    computed = computed_labels(members, tables["clusters"], tables["matches"])
    ours = pl.concat([labels_with_a_source(typed, members), computed])
    own = typed.join(ours, on=typed.columns, how="anti", maintain_order="left")
    return [Row("rename", language, cluster, text) for cluster, language, text in own.rows()]


def _moves(tables: Tables, rdf: Unmapper) -> list[Row]:
    """A skos:broader that the parent's skos:narrower does not confirm."""
    confirmed = _pairs(rdf, "skos:narrower")
    inhabited = set(tables["memberships"]["cluster"])
    subclusters = [
        pair for pair in tables["clusters"]["id", "parent"].rows() if pair[0] in inhabited
    ]
    return [
        Row("move", None, child, parent)
        for child, parent in (*tables["memberships"]["anp", "cluster"].rows(), *subclusters)
        if (parent, child) not in confirmed
    ]


def _links(tables: Tables, rdf: Unmapper) -> list[Row]:
    """Links that were typed in, and those deleted in either direction."""
    anps = set(tables["anps"]["id"])
    stated, exact = (
        {pair for pair in _pairs(rdf, names) if anps.issuperset(pair) and pair[0] != pair[1]}
        for names in ("skos:closeMatch skos:exactMatch", "skos:exactMatch")
    )
    methods = {
        (a, b): method for a, b, method in tables["matches"]["anp", "other", "method"].rows()
    }
    typed = {(min(pair), max(pair)) for pair in stated} - methods.keys()
    promoted = {(min(p), max(p)) for p in exact if methods.get((min(p), max(p))) != "curator"}
    deleted = {p for p in methods if anps.issuperset(p) and not {p, p[::-1]} <= stated} - promoted
    return [
        *(Row("vouch", None, *pair) for pair in sorted(promoted)),
        *(Row("link", None, *pair) for pair in sorted(typed - promoted)),
        *(Row("reject", None, *pair) for pair in sorted(deleted)),
    ]
