"""A few photos for each ANP. The tables are sorted by photo, so this index is kept as a cache."""

from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.files import digest
from mvso_kg.base.progress import Progress
from mvso_kg.mapping.disclosure import Disclosure
from mvso_kg.methods.flags import BLOCKED, flagged
from mvso_kg.store.cache import cached
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import Span, spans

PHOTOS_AN_ANP = 12
_TABLES = ("anps", "flags", "images", "pseudonyms", "tags", "detections")
_SHOWN = ("image", "title", "url", "license")


def albums(graph: Snapshot, progress: Progress) -> pl.DataFrame:
    """`anp` and a photo's facts, with a `score` if it is a model's guess and not a tag.

    Photos with a file come first. A blocked ANP has none.
    """

    def fill(folder: Path) -> None:
        blocked = flagged(graph.read("anps"), graph.read("flags")).filter(flag=BLOCKED)["id"]
        best, steps = list[pl.DataFrame](), spans(graph)
        disclosure = Disclosure(graph)
        for n, span in enumerate(steps):
            progress("Indexing photos, once", n, len(steps))
            best = [_best(pl.concat([*best, _edges(graph, disclosure, span, blocked)]))]
        best[0].write_parquet(folder / "albums")

    name = f"albums-{digest(*map(graph.checksums, _TABLES))}"
    with cached(graph.folder, name, fill) as folder:
        return pl.read_parquet(folder / "albums", glob=False)


def _edges(graph: Snapshot, disclosure: Disclosure, span: Span, blocked: pl.Series) -> pl.DataFrame:
    tags = span.of(graph.scan("tags"))
    guesses = span.of(graph.scan("detections").drop("run")).join(tags, on=tags.columns, how="anti")
    edges = pl.concat([tags, guesses], how="diagonal")
    edges = edges.join(edges.filter(col("anp").is_in(blocked.implode())), on="image", how="anti")
    images = span.of(graph.scan("images").with_columns(has_file=col("file").is_not_null()))
    return edges.join(disclosure.of("images", images).select(*_SHOWN, "has_file"), on="image")


def _best(edges: pl.DataFrame) -> pl.DataFrame:
    ranked = edges.sort(~col("has_file"), -col("score").fill_null(2), "image")
    return ranked.filter(pl.int_range(pl.len()).over("anp") < PHOTOS_AN_ANP)
