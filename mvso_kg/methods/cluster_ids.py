"""Cluster ids that last. A clustering's own numbers change on every fit, so they cannot be ids."""

from collections.abc import Set
from dataclasses import dataclass

import polars as pl
from polars import col

from mvso_kg.base.files import digest

SUCCESSOR_SHARE = 0.2
"""A cluster succeeds a retired one if it took this share of its members, or the largest share."""


@dataclass(frozen=True)
class Identities:
    members: pl.DataFrame
    """`anp`, and the `id` of its cluster."""
    successions: pl.DataFrame
    """The `id` of each retired cluster that left members, with each `successor`."""


def inherit_ids(
    old: pl.DataFrame,
    new: pl.DataFrame,
    taken: Set[str],
    prefix: str,
    anchors: pl.DataFrame | None = None,
) -> Identities:
    """Name the `group`s of `new` after the `id`s of `old`. Both have a row an `anp`.

    A group keeps an id that it is already called by. It takes over an old cluster's id if their
    shared members are more than half of each and, given `anchors` (`id` and `anp`), if it holds one
    of that cluster's. Any other group gets a new id that is not `taken`: its name, or if that is a
    number or starts with #, one made from its members.
    """
    shared = col("len")
    overlaps = old.join(new, on="anp").group_by("id", "group").len()
    named_so = new.select(id="group", group="group").unique().filter(col("id").is_in(list(taken)))
    majority = overlaps.filter(
        2 * shared > shared.sum().over("id"), 2 * shared > shared.sum().over("group")
    )
    for column in ("id", "group"):
        majority = majority.join(named_so, on=column, how="anti")
    if anchors is not None:
        majority = majority.join(anchors.join(new, on="anp"), on=["id", "group"], how="semi")
    heirs = pl.concat([named_so, majority.drop("len")])
    ids = dict(heirs.select("group", "id").iter_rows())
    used = set(taken)
    groups = new.sort("anp").group_by("group", maintain_order=True).agg("anp")
    for group, anps in groups.iter_rows():
        if group not in ids:
            is_named = isinstance(group, str) and not group.startswith("#")
            name = group if is_named else prefix + digest(*anps, length=8)
            while name in used:
                name = prefix + digest(name, *anps, length=8)
            used.add(name)
            ids[group] = name

    named = col("group").replace_strict(ids, return_dtype=pl.String)
    successions = overlaps.join(heirs, on="id", how="anti").filter(
        (shared >= SUCCESSOR_SHARE * shared.sum().over("id")) | (shared == shared.max().over("id"))
    )
    return Identities(new.select("anp", id=named), successions.select("id", successor=named))
