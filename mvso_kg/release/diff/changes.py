"""The changes between two versions. What only follows from another change is not listed."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.rdf.statements import iri_of, term, text_of
from mvso_kg.release.diff.photos import photo_changes
from mvso_kg.release.diff.version import Version, name_of

CHANGES = (
    "added",
    "removed",
    "relabelled",
    "moved",
    "split",
    "merged",
    "score changed",
    "link changed",
    "annotated",
)
REFIT_DRIFT = 0.05
"""A refit shifts every link's score a little. Between two runs, less than this is no change."""

_NAMED = pl.concat_str(
    "label", pl.format("[{}]", name_of(col("o"))), separator=" ", ignore_nulls=True
)
_CHANGE = dict.fromkeys(("change", "s", "what", "old", "new"), pl.String)


def diff(old: Path, new: Path) -> DataFrame:
    before, after = Version.open(old), Version.open(new)
    for path, version in ((old, before), (new, after)):
        if version.concepts.is_empty():
            raise InputError("it has no skos:Concept, so there is nothing to compare", path)
    return changes(before, after)


def changes(old: Version, new: Version) -> DataFrame:
    """change, subject, kind, label, what, old, new."""
    bases = old.data.base_iri(), new.data.base_iri()
    comparison = _Comparison(old.under(bases[1]), new)
    found = [
        *comparison.membership(),
        comparison.moves(),
        *comparison.values(),
        comparison.links(),
        comparison.remarks(),
    ]
    if None not in bases and bases[0] != bases[1]:
        row = ("moved", f"<{bases[1]}scheme/mvso>", "base IRI", *bases)
        found.append(DataFrame([row], _CHANGE, orient="row"))
    photos = DataFrame({"s": [f"<{bases[1]}image/>"], "kind": "photos"})
    for change, what, count in (
        photo_changes(old.graph, new.graph) if old.graph and new.graph else ()
    ):
        sides = (f"{count:,}", None) if change == "removed" else (None, f"{count:,}")
        found.append(DataFrame([(change, photos["s"][0], what, *sides)], _CHANGE, orient="row"))
    kinds = pl.concat([comparison.old.concepts, new.concepts, photos]).unique("s", keep="last")
    return (
        pl.concat([DataFrame(schema=_CHANGE), *found], how="diagonal_relaxed")
        .join(comparison.labels, on="s", how="left")
        .join(kinds, on="s", how="left")
        .sort(col("change").cast(pl.Enum(CHANGES)), "kind", "s", "what", "old", "new")
        .select("change", iri_of(col("s")).alias("subject"), "kind", "label", "what", "old", "new")
    )


class _Comparison:
    def __init__(self, old: Version, new: Version) -> None:
        self.old, self.new = old, new
        self.lasting = old.concepts.join(new.concepts, on="s", how="semi")["s"].implode()
        everyone = pl.concat([old.concepts, new.concepts])
        self.passing = everyone.filter(~col("s").is_in(self.lasting))["s"].implode()
        self.labels = pl.concat([old.labels, new.labels]).unique("s", keep="last")

    def named(self, pairs: DataFrame, column: str) -> DataFrame:
        """For each `s`, its `o`s as text: `happy dog [s1]; sad dog [s2]`."""
        rows = pairs.join(self.labels, left_on="o", right_on="s", how="left")
        return rows.group_by("s").agg(_NAMED.sort().str.join("; ").alias(column))

    def membership(self) -> Iterator[DataFrame]:
        added, gone = (
            side.concepts.filter(~col("s").is_in(self.lasting)).select("s")
            for side in (self.new, self.old)
        )
        yield added.join(self.labels, on="s", how="left").select(
            "s", change=lit("added"), new="label"
        )
        # Where the members of a vanished cluster went tells what became of it.
        heirs = (
            self.old.parents.join(gone, left_on="o", right_on="s", how="semi")
            .select(child="s", s="o")
            .join(self.new.parents.rename({"s": "child"}), on="child")
            .select("s", "o")
            .unique()
        )
        count = col("len").fill_null(0)
        fate = (
            pl.when(count > 1)
            .then(lit("split"))
            .when(count == 1)
            .then(lit("merged"))
            .otherwise(lit("removed"))
        )
        replacements = self.new.data["dcterms:isReplacedBy"].join(heirs, on="s", how="anti")
        yield (
            gone.join(heirs.group_by("s").len(), on="s", how="left")
            .join(self.named(pl.concat([heirs, replacements]), "new"), on="s", how="left")
            .join(self.old.labels, on="s", how="left")
            .select("s", "new", change=fate, old="label")
        )

    def moves(self) -> DataFrame:
        old, new = (
            side.parents.filter(col("s").is_in(self.lasting)) for side in (self.old, self.new)
        )
        rows = self.named(old, "old").join(
            self.named(new, "new"), on="s", how="full", coalesce=True
        )
        return rows.filter(col("old").ne_missing(col("new"))).with_columns(change=lit("moved"))

    def differing(self, old: DataFrame, new: DataFrame) -> DataFrame:
        """Of the `value`s for each `s` and `what`, those that only one side has."""
        fact = ["s", "what", "value"]
        return self.side_by_side(
            old.join(new, on=fact, how="anti"), new.join(old, on=fact, how="anti")
        )

    def side_by_side(self, old: DataFrame, new: DataFrame) -> DataFrame:
        """The `value`s for each `s` and `what`, as `old` and `new`."""
        sides = [
            rows.filter(~col("s").is_in(self.passing))
            .group_by("s", "what")
            .agg(col("value").sort().cast(pl.String).str.join("; ").alias(name))
            for name, rows in (("old", old), ("new", new))
        ]
        return sides[0].join(sides[1], on=["s", "what"], how="full", coalesce=True)

    def values(self) -> Iterator[DataFrame]:
        labels = self.differing(self.old.preferred_labels(), self.new.preferred_labels())
        yield labels.with_columns(change=lit("relabelled"))
        yield self.differing(self.old.sentiments(), self.new.sentiments()).with_columns(
            change=lit("score changed")
        )
        emotions = self.differing(self.old.emotions(), self.new.emotions()).sort("what")
        yield (
            emotions.select(
                "s",
                old=name_of(col("what")) + " " + col("old"),
                new=name_of(col("what")) + " " + col("new"),
            )
            .group_by("s")
            .agg(col("old", "new").str.join(", "))
            .with_columns(
                col("old", "new").replace("", None),
                change=lit("score changed"),
                what=lit("emotions"),
            )
        )

    def links(self) -> DataFrame:
        """Not those of a concept that came or went."""
        rows = self.old.links().join(
            self.new.links(), on=["s", "o"], how="full", coalesce=True, suffix="_new"
        )
        slack = pl.when(col("run").eq_missing(col("run_new"))).then(0.0).otherwise(REFIT_DRIFT)
        differs = col("relation").ne_missing(col("relation_new")) | (
            (col("score") - col("score_new")).abs() > slack
        )

        def state(side: str) -> pl.Expr:
            text = pl.concat_str(
                f"relation{side}", f"score{side}", separator=" ", ignore_nulls=True
            )
            return pl.when(col(f"relation{side}").is_not_null()).then(text)

        return (
            rows.filter(differs, ~pl.any_horizontal(col("s", "o").is_in(self.passing)))
            .join(self.labels, left_on="o", right_on="s", how="left")
            .select(
                "s",
                change=lit("link changed"),
                what=_NAMED,
                old=state(""),
                new=state("_new"),
            )
        )

    def _follows_from_membership(self) -> pl.Expr:
        """A statement about a concept that came or went, or a sense or theme that came with one."""
        old, new = (side.data.instances("mvso:Sense mvso:Theme") for side in (self.old, self.new))
        one_sided = pl.concat([old, new]).unique(keep="none")["s"].implode()
        is_opposite = (col("p") == term("mvso:opposite")) & col("o").is_in(one_sided)
        is_member = (col("p") == term("skos:member")) & col("o").is_in(self.passing)
        return col("s").is_in(one_sided) | is_opposite | is_member

    def remarks(self) -> DataFrame:
        old, new = (
            side.remarks().filter(~self._follows_from_membership()) for side in (self.old, self.new)
        )

        def only_in(side: Version, own: DataFrame, other: DataFrame) -> DataFrame:
            rows = own.join(other, on=["s", "p", "o"], how="anti")
            return rows.join(side.labels, left_on="o", right_on="s", how="left").select(
                "s",
                what=name_of(col("p")),
                value=pl.coalesce("label", text_of(col("o")), iri_of(col("o"))),
            )

        rows = self.side_by_side(only_in(self.old, old, new), only_in(self.new, new, old))
        return rows.with_columns(change=lit("annotated"))
