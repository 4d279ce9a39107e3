"""Changes made to our RDF by hand, as edits, so that they too survive a rebuild.

An export says most things twice. Where the two disagree, someone changed the one that is easier
to reach in an editor.
"""

import math
from collections.abc import Iterator
from contextlib import suppress

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.words import label
from mvso_kg.building.curation.edits import Edit, edits_of, in_force
from mvso_kg.building.curation.interpreting import Row
from mvso_kg.building.curation.scores import emotion_checksums, emotions_text
from mvso_kg.building.curation.tree import Tree
from mvso_kg.building.hierarchy import has_earlier_ontology
from mvso_kg.mapping.outside import PREDICATES, outside_iri
from mvso_kg.mapping.rdf.statements import language_of, term, text_of
from mvso_kg.mapping.rdf.unmapping import Unmapper
from mvso_kg.mapping.views import display_labels
from mvso_kg.methods.labels import computed_labels, labels_with_a_source, members_of
from mvso_kg.store.partition import placements
from mvso_kg.store.schema import ANNOTATIONS, BY_CURATOR, LEXICON, PAIR, TABLES

Tables = dict[str, pl.DataFrame]
_ROUNDING, _CHECKSUM_ROUNDING = 1e-6, 5e-4
"""Some editors write numbers with only seven digits."""


def hand_edits(tables: Tables, rdf: Unmapper) -> tuple[list[Row], set[str]]:
    """Rows for the changes, and the ids of the file's own edits that someone has changed back."""
    edits = edits_of(tables["edits"])
    current = in_force(edits)
    relabelled = {edit.subject: edit.value for edit in current if edit.action == "relabel"}
    rows = [
        Row("relabel", None, id, text)
        for id, _, key, text in tables["anps"].rows()
        if text not in (label(key), relabelled.get(id))
    ]
    tree = Tree(placements(tables["memberships"], tables["clusters"]))
    recorded = {_text_of(edit, tree) for edit in current}
    texts = [
        *_renames(tables, rdf),
        *(Row(kind, code, id, text) for id, kind, code, text in tables["annotations"].rows()),
    ]
    resensed = _senses(tables, rdf)
    rows += resensed + _moves(tables, rdf, edits, {row.key for row in resensed})
    rows += _links(tables, rdf) + _scores(tables, current)
    outside, deleted = _outside_links(tables, current)
    rows += outside + _rejections(tables, current)
    rows += [row for row in texts if (row.key, row.action, row.language, row.value) not in recorded]
    deprecated = set(rdf.statements.deprecated().select(rdf.local("concept", "s"))["s"])
    successors = dict(tables["successions"].rows())
    for id in sorted(deprecated & set(tables["anps"]["id"])):
        rows.append(Row("deprecate", None, id, successors.get(id)))
    contradicted = {
        edit.slot() for edit in (*_contradicted(tables, tree, current, deprecated), *deleted)
    }
    return rows, {edit.id for edit in edits if edit.slot() in contradicted}


def _text_of(edit: Edit, tree: Tree) -> tuple[str | None, ...]:
    """What it says, and about which concept now."""
    return tree.places(edit)[0] or edit.subject, edit.action, edit.language, edit.value


def _contradicted(
    tables: Tables, tree: Tree, edits: list[Edit], deprecated: set[str]
) -> Iterator[Edit]:
    """The edits whose result the file does not show. It may have only some languages."""
    labels = dict(tables["anps"]["id", "label"].rows())
    languages, clusters = set(tables["anps"]["language"]), set(tables["clusters"]["id"])
    names = set(tables["labels"].rows())
    notes = set(tables["annotations"].rows())
    for edit in edits:
        match edit.action:
            case "relabel":
                is_shown = labels.get(edit.subject, edit.value) == edit.value
            case "rename":
                is_stated = edit.subject in clusters and edit.language in languages
                is_shown = not is_stated or (edit.subject, edit.language, edit.value) in names
            case "deprecate":
                is_shown = edit.subject not in labels or edit.subject in deprecated
            case action if action in ANNOTATIONS and edit.language in languages:
                is_shown = _text_of(edit, tree) in notes
            case _:
                is_shown = True
        if not is_shown:
            yield edit


def _scores(tables: Tables, edits: list[Edit]) -> list[Row]:
    """Scores that differ from the given value or the checksum beside them."""
    edited = {edit.subject: float(str(edit.value)) for edit in edits if edit.action == "sentiment"}
    live = tables["anps"]["id"].implode()
    scores = tables["sentiments"].filter(col("anp").is_in(live), source=LEXICON).drop_nulls("given")
    rows = [
        Row("sentiment", None, anp, repr(value))
        for anp, value, given in scores["anp", "value", "given"].rows()
        if not math.isclose(value, edited.get(anp, given), rel_tol=_ROUNDING)
    ]
    emotions = tables["emotions"].filter(col("anp").is_in(live))
    sums = emotion_checksums(emotions).join(tables["emotion_checksums"], on="anp")
    changed = sums.filter((col("checksum") - col("checksum_right")).abs() > _CHECKSUM_ROUNDING)
    for (anp,), felt in emotions.join(changed, on="anp", how="semi").group_by(
        "anp", maintain_order=True
    ):
        rows.append(
            Row("emotions", None, str(anp), emotions_text(dict(felt["emotion", "value"].rows())))
        )
    return rows


def take_outside_links(tables: Tables, base_iri: str) -> None:
    """Move them out of the triples that we do not model, and into their own table."""
    actions = {term(name): action for action, name in PREDICATES.items()}
    ids = (*tables["anps"]["id"], *tables["clusters"]["id"])
    concepts = {f"<{base_iri}concept/{id}>": id for id in ids}
    links, taken = [], []
    for s, p, o in tables["extras"].filter(col("p").is_in(list(actions))).rows():
        with suppress(InputError):  # one that no edit could make stays a triple
            if s in concepts and o == f"<{outside_iri(o[1:-1], base_iri)}>":
                links.append((concepts[s], o[1:-1], actions[p], None, None))
                taken.append((s, p, o))
    tables["outside_links"] = pl.DataFrame(links, TABLES["outside_links"].columns, orient="row")
    triples = pl.DataFrame(taken, TABLES["extras"].columns, orient="row")
    tables["extras"] = tables["extras"].join(triples, on=triples.columns, how="anti")


def _outside_links(tables: Tables, edits: list[Edit]) -> tuple[list[Row], list[Edit]]:
    """Rows for those that were typed in, and the edits of those that were deleted."""
    tree = Tree(placements(tables["memberships"], tables["clusters"]))
    made = {(tree.places(e)[0], e.value): e for e in edits if e.points_outside()}
    stated = sorted(tables["outside_links"]["subject", "iri", "action"].rows())
    typed = [
        Row(action, None, id, iri)
        for id, iri, action in stated
        if (id, iri) not in made or made[id, iri].action != action
    ]
    pairs, live = {(id, iri) for id, iri, _ in stated}, set(tree.level)
    return typed, [edit for pair, edit in made.items() if pair[0] in live and pair not in pairs]


def _rejections(tables: Tables, edits: list[Edit]) -> list[Row]:
    """Those that were typed in."""
    anps = set(tables["anps"]["id"])
    known = {frozenset([edit.subject, edit.target]) for edit in edits if edit.action == "reject"}
    return [
        Row("reject", None, *pair)
        for pair in tables["rejections"]["anp", "other"].rows()
        if anps.issuperset(pair) and pair[0] != pair[1] and frozenset(pair) not in known
    ]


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
    if has_earlier_ontology(tables["clusters"], tables["runs"]):
        # Its names cannot be computed today, so only a disagreement within the file shows a change.
        agreed = shown.join(tables["labels"], on=shown.columns, how="semi")
        typed = typed.join(agreed, on="cluster", how="anti")
    computed = computed_labels(members, tables["clusters"], tables["matches"])
    # A file of some languages can lack the members whose English differed from the others'.
    without_english = members.with_columns(english=pl.lit(None, pl.String))
    composed = computed_labels(without_english, tables["clusters"], tables["matches"])
    ours = pl.concat([labels_with_a_source(typed, members), computed, composed])
    own = typed.join(ours, on=typed.columns, how="anti", maintain_order="left")
    return [Row("rename", language, cluster, text) for cluster, language, text in own.rows()]


def _senses(tables: Tables, rdf: Unmapper) -> list[Row]:
    """A sense of an ANP that its word does not evoke, where the word evokes any."""
    evoked = rdf.rows_stating("ontolex:evokes", "word").select("word", "sense")
    pairs = tables["readings"].filter(kind=PAIR).join(tables["words"], on="anp")
    rows = []
    for part in ("adjective", "noun"):
        stated = pairs.select("anp", word=f"{part}_id", sense=f"{part}_sense").drop_nulls()
        changed = stated.join(evoked, on="word", how="semi").join(
            evoked, on=["word", "sense"], how="anti"
        )
        rows += [
            Row("sense", None, anp, sense)
            for anp, sense in changed["anp", "sense"].sort("anp").rows()
        ]
    return rows


def _moves(tables: Tables, rdf: Unmapper, edits: list[Edit], resensed: set[str]) -> list[Row]:
    """A skos:broader that the parent's skos:narrower or the ANP's senses do not confirm.

    A cluster that someone typed in is made by the move of its first member.
    """
    astray = {pair for pair in _against_their_senses(tables) if pair[1] not in resensed}
    confirmed = _pairs(rdf, "skos:narrower") - astray
    clusters = tables["clusters"]
    is_ours = col("run").is_not_null() | col("id").str.contains(r"^[sn](-|[0-9a-f]{8}$)")
    typed = set(clusters.filter(~is_ours, col("run").count() > 0)["id"])
    typed -= {edit.value for edit in edits if edit.action == "move"}
    inhabited = set(tables["memberships"]["cluster"])
    subclusters = [pair for pair in clusters["id", "parent"].rows() if pair[0] in inhabited]
    rows = []
    made: set[str] = set()
    for child, parent in (*tables["memberships"]["anp", "cluster"].rows(), *subclusters):
        if parent in typed - made:
            rows.append(Row("move", None, child, f"new as {parent}"))
            made.add(parent)
        elif typed & {child, parent} or (parent, child) not in confirmed:
            rows.append(Row("move", None, child, parent))
    return rows


def _against_their_senses(tables: Tables) -> set[tuple[str, str]]:
    """Each subcluster with a member that means something else, and that no edit put there."""
    classes = tables["senses"].select(
        adjective_sense="id", own_class=pl.coalesce("adjective_class", "id")
    )
    rows = (
        tables["memberships"]
        .filter(col("origin") != BY_CURATOR)
        .join(tables["readings"].select("anp", "adjective_sense", own_noun="noun_sense"), on="anp")
        .join(classes, on="adjective_sense", how="left")
        .join(tables["clusters"].drop_nulls("noun_sense"), left_on="cluster", right_on="id")
    )
    differs = col("own_noun").ne_missing(col("noun_sense")) | col("own_class").ne_missing(
        col("adjective_class")
    )
    return set(rows.filter(differs)["cluster", "anp"].rows())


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
