"""Stores photo metadata, and keeps tag edges and counts in line with it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.identifiers import anp_id
from mvso_kg.base.progress import Progress
from mvso_kg.building.anp_lookup import with_anps
from mvso_kg.building.photo_identity import PhotoTables, known_files
from mvso_kg.building.photo_results import summarise_portraits
from mvso_kg.methods.photo_tags import KEYWORD_SEPARATOR, spellings, tagged
from mvso_kg.readers.photos import read_photos
from mvso_kg.readers.photos.identity import BY_CONTENT
from mvso_kg.readers.streams import Tally, streams
from mvso_kg.store.pseudonyms import pseudonyms
from mvso_kg.store.schema import TABLES
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import Spill, spans
from mvso_kg.store.transaction import Transaction

_FACTS = [name for name in TABLES["images"].columns if name != "image"]


def add_photos(
    graph: Transaction, files: Sequence[Path], progress: Progress
) -> tuple[int, list[str]]:
    """How many rows were read, and notes on what came of them."""
    anps, before = graph["anps"], graph.photos.rows("images")
    tallies = {stream: Tally(str(stream)) for stream in streams(files)}

    tables = PhotoTables(graph.photos)

    def batches() -> Iterator[pl.DataFrame]:
        for stream, tally in tallies.items():
            name = None
            for rows in read_photos(stream, tally):
                progress(f"Reading {stream.name.name}", tally.rows, 0)
                keywords = col("tags").list.eval(pl.element().str.replace_all(";", ","))
                rows = rows.with_columns(
                    anp=_listed(rows, anps),
                    keywords=keywords.list.join(KEYWORD_SEPARATOR).replace("", None),
                    tag_language=pl.when(col("tags").list.len() > 0).then("language"),
                )
                for line in rows.filter(col("key").is_not_null(), col("anp").is_null())["line"]:
                    unknown.append(f"{stream}, line {line}" if not unknown else "")
                name = name or tables.name(stream, rows)
                rows = rows.with_columns(image=tables.ids(rows, name), table=pl.lit(name))
                yield _with_waiting_anps(_with_known_files(rows, graph.photos))

    unknown: list[str] = []
    store_images(graph, batches(), progress)
    graph["photo_tables"] = tables.rows()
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


def _with_known_files(rows: pl.DataFrame, graph: Snapshot) -> pl.DataFrame:
    by_file = col("image").str.contains(f"^(file|{BY_CONTENT})-")
    if (files := rows.filter(by_file)).is_empty():
        return rows
    known = known_files(graph, files).sort("image").unique("file", keep="first")
    rows = rows.join(known, on="file", how="left", suffix="_known", maintain_order="left")
    return rows.with_columns(image=pl.coalesce(pl.when(by_file).then("image_known"), "image"))


def _with_waiting_anps(rows: pl.DataFrame) -> pl.DataFrame:
    """A key that the graph lacks is kept, and tags its photo once the ANP is there."""
    absent = rows.filter(col("anp").is_null()).select("language", "key").drop_nulls().unique()
    ids = [anp_id(language, key.replace(" ", "_")) for language, key in absent.rows()]
    absent = absent.with_columns(waiting=pl.Series(ids, dtype=pl.String))
    rows = rows.join(absent, on=["language", "key"], how="left", maintain_order="left")
    return rows.with_columns(col("anp").fill_null(col("waiting")))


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

    A batch has `image`, and any of the table's other columns, a listed `anp`, and the name of the
    `table` that the row comes from.
    """
    empty = (
        TABLES["images"]
        .empty()
        .with_columns(anp=pl.lit(None, pl.String), table=pl.lit(None, pl.String))
    )
    known, counts = spellings(graph["anps"]), []
    anp_ids = graph["anps"]["id"].implode()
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
            images = pl.concat(
                [span.of(old.scan("images")), _with_all_keywords(new).drop("anp", "table")]
            )
            if images["image"].n_unique() < images.height:
                images = images.group_by("image").agg(col(_FACTS).last(ignore_nulls=True))
            listed = _relisted(span.of(old.scan("listings")), new.drop_nulls("anp"))
            present = listed["image", "anp"].filter(col("anp").is_in(anp_ids))
            tags = pl.concat([present, tagged(images, known)]).unique()
            for name, rows in (("images", images), ("listings", listed), ("tags", tags)):
                graph.append(name, rows)
            counts.append(tags.group_by("anp").len())
    graph["pseudonyms"] = pseudonyms(graph.photos.scan("images"), earlier)
    totals = pl.concat(counts).group_by("anp").agg(images=col("len").sum(), source=pl.lit("photos"))
    graph["counts"] = graph["counts"].filter(col("source") != "photos")
    graph.upsert("counts", totals)
    summarise_portraits(graph)


def _with_all_keywords(rows: pl.DataFrame) -> pl.DataFrame:
    """A photo that has several rows in one table has the tags of them all."""
    if rows["image"].n_unique() == rows.height:
        return rows
    every = col("keywords").str.split(KEYWORD_SEPARATOR).explode().drop_nulls()
    joined = every.unique(maintain_order=True).str.join(KEYWORD_SEPARATOR).over("image", "table")
    return rows.with_columns(joined.replace("", None))


def _relisted(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """What a table now lists a photo under replaces what that table, and no other, listed."""
    if new.is_empty():
        return old
    new = new.select("image", "anp", "table")
    old = old.select("image", "anp", table=col("listed_by").str.split(" ")).explode("table")
    # A listing that names no table is from the table that the photo's id names, if any.
    owners = new.filter(col("image").str.starts_with("row-" + col("table") + "-"))
    old = old.filter(col("table").is_not_null() | ~col("image").is_in(owners["image"].implode()))
    kept = old.join(new, on=["image", "table"], how="anti")
    names = col("table").drop_nulls().unique().sort().str.join(" ")
    listed = pl.concat([kept, new]).group_by("image", "anp").agg(listed_by=names)
    return listed.with_columns(col("listed_by").replace("", None))
