"""Merges an export or a release into a graph that has moved on since.

What the file has and no revision of the graph had is taken over. What the graph has and the file
lacks stays, since a file can be old or partial. Whether both sides changed one thing is judged from
their ancestor: the revision that differs least from the file, among those that it could come from.
"""

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.building.changing import Changing
from mvso_kg.building.crowd_answers import renew_verdicts
from mvso_kg.building.curation.edits import edits_of, in_force, table_of
from mvso_kg.building.curation.scores import emotion_checksums
from mvso_kg.building.from_rdf import Published
from mvso_kg.building.matching import refresh_translation_links
from mvso_kg.building.meaning import store_english
from mvso_kg.building.photo_metadata import store_images
from mvso_kg.building.supplied import SUPPLIED
from mvso_kg.building.tables import store_listed_anps
from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.mapping.rdf.statements import rebased
from mvso_kg.store.history import Revision, revisions
from mvso_kg.store.runs import costly_runs, last_run
from mvso_kg.store.schema import BASE, COMPUTED, TABLES
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import spans
from mvso_kg.store.transaction import Transaction

_CONFLICTS_SHOWN = 5
_DIGITS = 6
"""Some editors write numbers with only seven."""


class Merger:
    def __init__(self, change: Changing, published: Published) -> None:
        self._change, self._base, self._published = change, change.base, published
        self._theirs = {name: table.empty() for name, table in TABLES.items()} | published.tables
        self._theirs["extras"] = rebased(
            self._theirs["extras"], published.base_iri, self._base.base_iri
        )
        self._their_edits = edits_of(self._theirs["edits"])
        # RDF has edited emotions in place of the source's, and those arrive as edits.
        self._edited_emotions = [
            *(edit.subject for edit in self._their_edits if edit.action == "emotions"),
            *(row.key for row in published.edits if row.action == "emotions"),
        ]
        self._our_edits = edits_of(self._base["edits"])
        self._known_facts: dict[tuple[str, ...], pl.DataFrame] = {}
        # A file may hold only some modules. One that has no rows of a table says nothing of it.
        self._their_facts = {
            name: self._facts(name, self._theirs[name])
            for name in SUPPLIED
            if self._theirs[name].height
        }
        kept = revisions(self._base.before.folder)
        self._history = _without_reverted(kept)
        # Of equally near ones the oldest is safest, as it makes more changes look like conflicts.
        nothing = Snapshot(self._base.before.folder)
        candidates = [nothing, *filter(self._could_precede, self._history)]
        self._ancestor = min(candidates, key=self._distance)
        if kept[0].number > 1 and self._ancestor == self._history[0]:
            self._ancestor = nothing  # the file may be older than any revision that is kept

    def _facts(self, name: str, table: pl.DataFrame) -> pl.DataFrame:
        """A row for each subject, with all that was supplied about it as one `fact`."""
        supplied = SUPPLIED[name]
        rows = supplied.rows(table).drop("given", strict=False)
        if "anp" in supplied.subject:
            rows = rows.filter(col("anp").is_in(self._theirs["anps"]["id"].implode()))
        if name == "emotions":
            rows = rows.filter(~col("anp").is_in(self._edited_emotions))
        if name == "counts":  # RDF gives 0 for each ANP that a counted language's table lacks
            rows = rows.filter(col("images") > 0)
        rows = rows.with_columns(col(pl.Float64).round_sig_figs(_DIGITS) + 0.0)
        fact = pl.concat_str(pl.all(), separator="\t", ignore_nulls=True)
        return (
            rows.with_columns(fact=fact)
            .group_by(supplied.subject)
            .agg(col("fact").sort().str.join("\n"))
        )

    def _facts_at(self, graph: Snapshot, name: str) -> pl.DataFrame:
        stored = BASE + name if BASE + name in graph.tables else name
        key = (name, *graph.checksums(stored))
        if key not in self._known_facts:
            self._known_facts[key] = self._facts(name, graph.read(stored))
        return self._known_facts[key]

    def _could_precede(self, graph: Snapshot) -> bool:
        """Not if it has an edit or a supplied row that an export of it would have carried."""
        subjects = {*self._theirs["anps"]["id"], *self._theirs["clusters"]["id"]}
        carried = graph.read("edits").filter(
            col("row").is_not_null(), col("subject").is_in(subjects)
        )
        if set(carried["id"]) - set(self._theirs["edits"]["id"]):
            return False
        return all(
            self._facts_at(graph, name)
            .join(theirs, on=SUPPLIED[name].subject, how="anti")
            .is_empty()
            for name, theirs in self._their_facts.items()
            if name != "extras"  # an export withholds some
        )

    def _distance(self, graph: Snapshot) -> int:
        differences = 0
        for name, theirs in self._their_facts.items():
            both = pl.concat([theirs, self._facts_at(graph, name)]).unique(keep="none")
            differences += both.n_unique(SUPPLIED[name].subject)
        for name, stored in (("anps", BASE + "anps"), ("edits", "edits")):
            differences += len(set(self._theirs[name]["id"]) ^ set(graph.read(stored)["id"]))
        return differences + (
            _fits(graph.read(BASE + "clusters")) != _fits(self._theirs["clusters"])
        )

    def merge_tables(self) -> None:
        conflicts = [conflict for name in self._their_facts for conflict in self._merge(name)]
        _refuse(conflicts)
        self._merge_edits()
        self._merge_computed()
        base = self._base
        ours, ancestors = base["anps"], self._ancestor.read(BASE + "anps")
        new = self._theirs["anps"].join(ancestors, on="id", how="anti")
        listed = pl.concat(rows["id", "language", "key"] for rows in (ours, new)).unique()
        store_listed_anps(base, listed)
        self._merge_verdicts()
        self._merge_photos()
        if base.has_written("translations"):
            store_english(base)
            refresh_translation_links(base)

    def _merge(self, name: str) -> list[str]:
        """Take over what they changed, and give the subjects that we changed otherwise."""
        base, subject = self._base, SUPPLIED[name].subject
        theirs, ours = self._their_facts[name], self._facts(name, base[name])
        changed = theirs
        for graph in self._history:
            changed = changed.join(self._facts_at(graph, name), on=theirs.columns, how="anti")
        ours_changed = ours.join(self._facts_at(self._ancestor, name), on=ours.columns, how="anti")
        kept = ours.join(theirs, on=ours.columns, how="anti").join(changed, on=subject, how="anti")
        if kept.height:
            examples = ", ".join(map(" ".join, kept.select(subject).sort(subject).head(3).rows()))
            self._change.notes.append(
                f"Kept {kept.height:,} of the graph's {name}, which the file lacks or has an"
                f" earlier value for, such as {examples}."
            )
        if changed.height:
            rows = SUPPLIED[name].rows(self._theirs[name]).join(changed, on=subject, how="semi")
            replaced = SUPPLIED[name].rows(base[name]).join(changed, on=subject, how="semi")
            base[name] = base[name].join(replaced, on=TABLES[name].key, how="anti")
            base.upsert(name, rows)
            if name == "emotions":
                base.upsert("emotion_checksums", emotion_checksums(rows))
        clashes = changed.join(ours_changed, on=subject, how="semi").select(subject).sort(subject)
        return [f"the {name} of {' '.join(map(str, row))}" for row in clashes.rows()]

    def _merge_edits(self) -> None:
        """One that the graph once had and has undone does not come back."""
        once_had = {id for graph in self._history for id in graph.read("edits")["id"]}
        known = {edit.content() for edit in self._our_edits}
        new = [e for e in self._their_edits if e.id not in once_had and e.content() not in known]
        self._base["edits"] = table_of([*self._our_edits, *new])
        undone = once_had - {edit.id for edit in self._our_edits}
        for edit in self._their_edits:
            if edit.id in undone:
                self._change.notes.append(f"Left out an edit that the graph has undone: {edit}")
        if lacking := len(known - {edit.content() for edit in self._their_edits}):
            self._change.notes.append(
                f"Kept {lacking:,} of the graph's edits, which the file lacks."
            )

    def refuse_conflicting_edits(self) -> None:
        ancestors = set(self._ancestor.read("edits")["id"])
        shared = ancestors | {edit.id for edit in self._their_edits}
        ours = {edit.slot(): edit for edit in in_force(self._our_edits) if edit.id not in shared}
        _refuse(
            [
                f"`{ours[edit.slot()]}` in the graph and `{edit}` in the file"
                for edit in in_force(edits_of(self._base["edits"]))
                if edit.slot() in ours and edit.content() != ours[edit.slot()].content()
            ]
        )

    def _merge_computed(self) -> None:
        """Their hierarchy and links, if they fitted those anew and we did not."""
        base, theirs = self._base, _fits(self._theirs["clusters"])
        seen = [_fits(graph.read(BASE + "clusters")) for graph in self._history]
        if theirs in seen or base["anps"].join(
            self._theirs["anps"], on="id", how="anti"
        ).height > len(self._their_edits):
            return
        if _fits(base["clusters"]) != _fits(self._ancestor.read(BASE + "clusters")):
            self._change.notes.append(
                "Kept the graph's hierarchy. With --replace it is the file's."
            )
            return
        ours = base["runs"]
        adopt_runs(base, self._published)
        base.upsert("runs", ours.filter(~col("stage").is_in(["source", "embed"])))
        for name in COMPUTED:
            if name in ("retired", "successions"):
                base.upsert(name, self._theirs[name])
            elif self._theirs[name].height:
                base[name] = self._theirs[name]
        base["baked"] = self._theirs["baked"]

    def _merge_verdicts(self) -> None:
        base = self._base
        both = self._theirs["verdicts"].join(base["verdicts"], on=["anp", "kind"], how="left")
        larger = both.filter(col("judgements") > col("judgements_right").fill_null(0))
        new = larger.join(
            self._ancestor.read("verdicts"), on=["anp", "kind", "judgements"], how="anti"
        )
        if new.height or base.has_written("judgements"):
            renew_verdicts(base, new)

    def _merge_photos(self) -> None:
        base, published = self._base, self._published
        if base.photos.rows("images"):
            new = _photo_rows(published, "images").join(
                base.photos.scan("images"), on="image", how="anti"
            )
            listed = new.join(_photo_rows(published, "listings"), on="image", how="left").collect()
            listed = listed.with_columns(table=col("listed_by").str.split(" ")).explode("table")
            if listed.height:
                store_images(base, [listed], self._change.steps.progress)
        copy_photos(base, published, only_new=True)
        for name, table in TABLES.items():
            if (
                (table.costly or name == "portraits")
                and not table.is_by_photo
                and base[name].is_empty()
            ):
                base[name] = self._theirs[name]
        runs = self._theirs["runs"].filter(~col("stage").is_in(["source", "embed"]))
        base.upsert("runs", runs)


def _without_reverted(kept: list[Revision]) -> list[Snapshot]:
    """The revisions that the graph as it stands has come through."""
    line: list[Snapshot] = []
    for revision in kept:
        if revision.command.startswith("revert") and revision.graph in line:
            del line[line.index(revision.graph) :]
        line.append(revision.graph)
    return line


def _fits(clusters: pl.DataFrame) -> set[str]:
    """The runs that made a hierarchy."""
    return set(clusters["run"].drop_nulls())


def _refuse(conflicts: list[str]) -> None:
    if conflicts:
        more = len(conflicts) - _CONFLICTS_SHOWN
        named = "; ".join(conflicts[:_CONFLICTS_SHOWN]) + (
            f"; and {more:,} more" if more > 0 else ""
        )
        raise InputError(
            f"the graph and the file have both changed, so nothing was merged: {named}. Give both"
            " the same value, or add --replace to take the file in place of the graph"
        )


def adopt_runs(base: Transaction, published: Published) -> None:
    """Take the file's runs, and drop the graph's vectors if another encoder made them."""
    encoders = [last_run(runs, "embed") for runs in (base["runs"], published.tables["runs"])]
    if len({(run.get("model"), run.get("revision")) for run in encoders}) > 1:
        base["vectors"] = base["vectors"].clear()
    base["runs"] = pl.concat([published.tables["runs"], costly_runs(base)]).unique("id")


def _photo_rows(published: Published, name: str) -> pl.LazyFrame:
    if published.photos:
        return published.photos.scan(name)
    return published.tables.get(name, TABLES[name].empty()).lazy()


def copy_photos(graph: Transaction, published: Published, *, only_new: bool = False) -> None:
    """A release or RDF withholds the photos' files, keys and uploaders. The graph keeps them."""
    for name in (name for name, table in TABLES.items() if table.is_by_photo):
        source, rows = published.photos, _photo_rows(published, name)
        if not rows.select(pl.len()).collect().item() or (only_new and graph.photos.rows(name)):
            continue
        old = graph.restart(name)
        for span in spans(source or old):
            part = span.of(rows)
            if name == "images":
                part = Disclosure(graph.before).restored(name, span.of(old.scan(name)), part)
            graph.append(name, part)
