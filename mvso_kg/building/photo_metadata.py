"""Stores photo metadata, and keeps tag edges and counts in line with it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.progress import Progress
from mvso_kg.building.anp_lookup import with_anps
from mvso_kg.building.photo_results import summarise_portraits
from mvso_kg.methods.photo_tags import KEYWORD_SEPARATOR, spellings, tagged
from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.streams import Tally, streams
from mvso_kg.store.pseudonyms import pseudonyms
from mvso_kg.store.schema import TABLES
from mvso_kg.store.spans import Spill, spans
from mvso_kg.store.transaction import Transaction

_FACTS = [name for name in TABLES["images"].columns if name != "image"]


def add_photos(
    graph: Transaction, files: Sequence[Path], progress: Progress
) -> tuple[int, list[str]]:
    """How many rows were read, and notes on what came of them."""
    anps, before = graph["anps"], graph.photos.rows("images")
    tallies = {stream: Tally(str(stream)) for stream in streams(files)}

    def batches() -> Iterator[pl.DataFrame]:
        for stream, tally in tallies.items():
            for rows in read_photos(stream, tally):
                progress(f"Reading {stream.name.name}", tally.rows, 0)
                rows = rows.with_columns(anp=_listed(rows, anps))
                for line in rows.filter(col("key").is_not_null(), col("anp").is_null())["line"]:
                    unknown.append(f"{stream}, line {line}" if not unknown else "")
                keywords = col("tags").list.eval(pl.element().str.replace_all(";", ","))
                yield rows.with_columns(
                    image="id",
                    keywords=keywords.list.join(KEYWORD_SEPARATOR).replace("", None),
                    tag_language=pl.when(col("tags").is_not_null()).then("language"),
                )

    unknown: list[str] = []
    store_images(graph, batches(), progress)
    if not (rows := sum(tally.rows for tally in tallies.values())):
        raise InputError("there are no photos in this", files[0])
    notes = [note for tally in tallies.values() for note in tally.notes()]
    if unknown:
        notes.append(f"{len(unknown):,} rows name no ANP of this graph, the first at {unknown[0]}")
    photos = graph.photos
    notes.append(
        f"The graph has {photos.rows('images'):,} photos"
        f" ({photos.rows('images') - before:,} new), with {photos.rows('tags'):,} tags for"
        f" {graph['counts'].filter(source='photos').height:,} of its {anps.height:,} ANPs."
    )
    return rows, notes


def _listed(rows: pl.DataFrame, anps: pl.DataFrame) -> pl.Series:
    """The ANP that each row names outright. Without a language, its key must be in only one."""
    names = rows.select("language", "key").drop_nulls("key").unique()
    only = anps.select("key", only="language").unique("key", keep="none")
    stated = names.join(only, on="key", how="left", maintain_order="left")
    names = names.with_columns(
        with_anps(stated.with_columns(col("language").fill_null(col("only"))), anps)
    )
    return rows.select("language", "key").join(
        names, on=["language", "key"], how="left", nulls_equal=True, maintain_order="left"
    )["anp"]


def store_images(graph: Transaction, batches: Iterable[pl.DataFrame], progress: Progress) -> None:
    """Add photos, or fill in and update those that are there, and tag them all anew.

    A batch has `image`, and any of the table's other columns and a listed `anp`.
    """
    empty = TABLES["images"].empty().with_columns(anp=pl.lit(None, pl.String))
    known, counts = spellings(graph["anps"]), []
    with graph.scratch() as folder:
        arriving = Spill(Path(folder), "images")
        arriving.add(empty)
        for rows in batches:
            arriving.add(pl.concat([empty, rows], how="diagonal_relaxed").select(empty.columns))
        earlier = pseudonyms(graph.photos.scan("images"), graph["pseudonyms"])
        old = graph.restart("images", "listings", "tags")
        for n, span in enumerate(steps := spans(old, [arriving])):
            progress("Tagging photos", n, len(steps))
            new = arriving.read(span)
            images = pl.concat([span.of(old.scan("images")), new.drop("anp")])
            if images["image"].n_unique() < images.height:
                images = images.group_by("image").agg(col(_FACTS).last(ignore_nulls=True))
            listed = pl.concat([span.of(old.scan("listings")), new["image", "anp"].drop_nulls()])
            tags = pl.concat([listed, tagged(images, known)]).unique()
            for name, rows in (("images", images), ("listings", listed.unique()), ("tags", tags)):
                graph.append(name, rows)
            counts.append(tags.group_by("anp").len())
    graph["pseudonyms"] = pseudonyms(graph.photos.scan("images"), earlier)
    totals = pl.concat(counts).group_by("anp").agg(images=col("len").sum(), source=pl.lit("photos"))
    graph["counts"] = graph["counts"].filter(col("source") != "photos")
    graph.upsert("counts", totals)
    summarise_portraits(graph)
