"""The first pass: how many photos mention each spelling."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.progress import Progress
from mvso_kg.base.workers import Workers
from mvso_kg.discovery.corpus import Ids, Seen, Shard, mentions, photos_of
from mvso_kg.discovery.settings import Settings
from mvso_kg.discovery.totals import sums
from mvso_kg.readers.streams import Tally

_FORM = ("scope", "spelling", "form")


@dataclass(frozen=True)
class Counts:
    forms: pl.DataFrame
    """`scope`, `spelling`, `form` and `frequency`."""
    sizes: pl.DataFrame
    """`scope`, `photos` and `tags`."""
    tallies: list[Tally]
    ids: Ids


def count(
    shards: Iterable[Shard],
    settings: Settings,
    keywords: pl.DataFrame,
    workers: Workers,
    progress: Progress,
) -> tuple[Counts, list[Shard]]:
    """The counts, and the shards, which now know their repeats."""
    work = partial(_count_shard, settings=settings, keywords=keywords)
    forms, sizes, seen = sums(*_FORM), sums("scope"), Seen(np.empty(0, np.uint64))
    tallies: dict[str, Tally] = {}
    done = []
    for shard, counts in workers.map(work, shards):
        if len(repeats := counts.ids[~seen.add(counts.ids)]):
            shard, counts = next(workers.map(work, [replace(shard, repeats=repeats)]))
        done.append(shard)
        forms.add(counts.forms)
        sizes.add(counts.sizes)
        for tally in counts.tallies:
            tallies.setdefault(tally.file, Tally(tally.file)).extend(tally)
        progress("Counting tags, in photos", len(seen.ids), 0)
    if not done:
        raise InputError("name a file of photos")
    return Counts(forms.result(), sizes.result(), list(tallies.values()), seen.ids), done


def _count_shard(shard: Shard, settings: Settings, keywords: pl.DataFrame) -> tuple[Shard, Counts]:
    forms, sizes, seen = sums(*_FORM), sums("scope"), Seen(shard.repeats)
    tallies: list[Tally] = []
    for photos in photos_of(shard, settings, settings.text, seen, tallies):
        found, scopes = mentions(photos, settings, keywords)
        forms.add(found.group_by(_FORM).agg(frequency=pl.len().cast(pl.Int64)))
        lengths = photos.select("row", photos=1, tags=col("tags").list.len().fill_null(0))
        used = scopes.join(lengths, on="row").drop("row")
        sizes.add(used.cast({"photos": pl.Int64, "tags": pl.Int64}).group_by("scope").sum())
    return shard, Counts(forms.result(), sizes.result(), tallies, seen.ids)
