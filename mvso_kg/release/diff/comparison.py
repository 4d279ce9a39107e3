"""The triples that only one of two versions has, and which of them no change explains yet.

Each kind of change takes the triples that it explains. What is left at the end is listed as it is,
so that none is lost.
"""

from functools import cached_property

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.mapping.rdf.statements import TRIPLE
from mvso_kg.release.diff.blank_nodes import HAS_BLANK, blank_differences
from mvso_kg.release.diff.terms import by_value, name_of
from mvso_kg.release.diff.version import Version

NAMED = pl.concat_str(
    "label", pl.format("[{}]", name_of(col("o"))), separator=" ", ignore_nulls=True
)
"""An `o` with its `label`: `happy dog [s1]`."""
CHANGE = dict.fromkeys(("change", "s", "kind", "what", "old", "new"), pl.String)


def one_sided(old: DataFrame, new: DataFrame, on: list[str] | None = None) -> DataFrame:
    """The rows that the other `side` lacks."""
    on = on or old.columns
    return pl.concat(
        own.join(other, on=on, how="anti", nulls_equal=True).unique().with_columns(side=lit(side))
        for side, own, other in (("old", old, new), ("new", new, old))
    )


def side_by_side(rows: DataFrame, *keys: str, separator: str = "; ") -> DataFrame:
    """For each `s` and further key, its `value`s as `old` and `new`."""
    values = col("value").cast(pl.String)
    return rows.group_by("s", *keys).agg(
        values.filter(col("side") == side).sort().str.join(separator).replace("", None).alias(side)
        for side in ("old", "new")
    )


def counted(change: str, s: str, kind: str, what: str, count: int) -> DataFrame:
    """One row in place of many, or none for a count of 0."""
    sides = (f"{count:,}", None) if change == "removed" else (None, f"{count:,}")
    return DataFrame([(change, s, kind, what, *sides)] if count else [], CHANGE, orient="row")


class Comparison:
    def __init__(self, old: Version, new: Version) -> None:
        self.old, self.new = old, new
        self.base_iri = new.base_iri or old.base_iri
        self.everything = f"<{self.base_iri or ''}scheme/mvso>"
        """The subject of a row that counts."""
        self.labels = pl.concat([old.labels, new.labels]).unique("s", keep="last")
        self.differing = _differing(old, new)
        """`s`, `p`, `o`, and the `side` that has the triple."""
        self.unexplained = self.differing
        self.passing = one_sided(old.concepts.select("s"), new.concepts.select("s"))
        """`s` and `side`: what is a concept on that side only."""

    @cached_property
    def passing_nodes(self) -> DataFrame:
        """`s` and `side`: whatever has a class on that side only."""
        touched = self.differing.select("s").unique()
        old, new = (
            side.named["rdf:type"].select("s").join(touched, on="s", how="semi")
            for side in (self.old, self.new)
        )
        return one_sided(old, new)

    def take(self, condition: pl.Expr) -> DataFrame:
        """The unexplained triples that meet a condition, which now count as explained."""
        condition = condition.fill_null(False)
        taken = self.unexplained.filter(condition)
        self.unexplained = self.unexplained.filter(~condition)
        return taken

    def explain(self, rows: DataFrame, condition: pl.Expr | None = None) -> None:
        """Takes the triples that equal a row in all of its columns, and meet the condition."""
        marked = rows.unique().with_columns(is_named=True)
        self.unexplained = self.unexplained.join(marked, on=rows.columns, how="left")
        self.take(col("is_named") if condition is None else col("is_named") & condition)
        self.unexplained = self.unexplained.drop("is_named")

    def lasting(self, rows: DataFrame, end: str = "s") -> DataFrame:
        """Without the rows about a concept that only their `side` has."""
        return rows.join(self.passing.rename({"s": end}), on=[end, "side"], how="anti")

    def is_ours(self, kinds: str, end: str = "s") -> pl.Expr:
        """Whether a term is in one of these namespaces of our own RDF."""
        if not self.base_iri:
            return lit(False)
        return pl.any_horizontal(
            col(end).str.starts_with(f"<{self.base_iri}{kind}/") for kind in kinds.split()
        )

    def with_labels(self, rows: DataFrame) -> DataFrame:
        """With the `label` of each `o`."""
        return rows.join(self.labels, left_on="o", right_on="s", how="left")


def _differing(old: Version, new: Version) -> DataFrame:
    named = [DataFrame(schema=TRIPLE | {"side": pl.String})]
    for p in old.predicates | new.predicates:
        before, after = old.data.with_predicate(p), new.data.with_predicate(p)
        if not before.equals(after):
            rows = one_sided(before, after).select("s", lit(p).alias("p"), "o", "side")
            named.append(rows.filter(~HAS_BLANK))
    # Respelling is slow, so it is kept for what differs as text.
    rows = pl.concat(named, rechunk=True)
    is_literal = col("o").str.starts_with('"')
    literals = rows.filter(is_literal).with_columns(o=by_value(col("o"))).unique()
    return pl.concat(
        [
            rows.filter(~is_literal),
            literals.unique(list(TRIPLE), keep="none"),
            blank_differences(old.blank_triples, new.blank_triples),
        ]
    )
