"""Fetches the photos whose URLs a graph has. A journal lets a run go on after the last one."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest, drafting, require_outside_graphs
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.outputs import is_replaceable, output_file
from mvso_kg.base.polite_http import PoliteClient, Refused, Unavailable
from mvso_kg.base.progress import Progress
from mvso_kg.base.redaction import public_url
from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.building.photo_metadata import store_images
from mvso_kg.methods.flags import BLOCKED, flagged, is_blocked
from mvso_kg.models.vision.photos import BadPhoto, opened, square
from mvso_kg.store.languages import known_languages
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.spans import spans
from mvso_kg.store.transaction import writing

JOURNAL, TABLE = "downloads.jsonl", "downloads.csv"
_ENTRY = dict.fromkeys(
    ("image", "status", "cause", "file", "url", "license", "uploader"), pl.String
)
_MOST_BYTES = 64 * 2**20
_HOSTS_AT_ONCE = 8
_FAILURES_TO_STOP = 50


def download(
    graph: Snapshot,
    folder: Path,
    languages: Collection[str],
    limit: int | None,
    delay: float,
    progress: Progress,
) -> Outcome:
    """A photo is `saved`, `dead`, `refused`, or `failed`, and only the last is tried again."""
    if not graph.rows("images"):
        raise InputError("the graph has no photos. `mvso-kg add GRAPH photos FILE` adds their URLs")
    folder, counts = folder.resolve(), Counter[str]()
    if not (folder / JOURNAL).exists() and folder.exists() and any(folder.iterdir()):
        raise InputError(
            "this is not an empty folder or an earlier download. Choose another", folder
        )
    require_outside_graphs(folder / TABLE)
    _require_unedited(folder, before := _journal(folder))
    folder.mkdir(parents=True, exist_ok=True)
    settled = before.filter(col("status") != "failed")
    settled = settled.filter(
        pl.Series(
            [not file or (folder / file).exists() for file in settled["file"]], dtype=pl.Boolean
        )
    )
    with (
        closing(PoliteClient(delay, _MOST_BYTES)) as client,
        ThreadPoolExecutor(_HOSTS_AT_ONCE) as pool,
        (folder / JOURNAL).open("a", encoding="utf-8", buffering=1) as journal,
    ):
        failures = 0
        for rows in _wanted(graph, known_languages(graph, languages), settled, limit):
            for entry in pool.map(partial(_fetch, client, folder), rows.iter_rows(named=True)):
                journal.write("\n" + json.dumps(entry))  # a kill may have cut the last line short
                counts[entry["status"]] += 1
                failures = failures + 1 if entry["status"] == "failed" else 0
                progress("Downloading", counts.total(), 0)
            if failures >= _FAILURES_TO_STOP:
                break
    _require_unedited(folder, before)
    entries = _journal(folder)
    with output_file(folder / TABLE, replace=True) as draft:
        draft.write_bytes(_table(entries))
    saved = entries.filter(status="saved").select("image", file=f"{folder}/" + col("file"))
    with writing(graph.folder, progress) as stored:
        known = stored.photos.scan("images").select("image")
        store_images(stored, [saved.lazy().join(known, on="image", how="semi").collect()], progress)
    told = ", ".join(f"{counts[name]:,} {name}" for name in ("saved", "dead", "refused", "failed"))
    notes = ("Run it again to retry those that failed.",) * bool(counts["failed"])
    return Outcome(f"Photos: {told}. {folder / TABLE} has each one's licence.", dict(counts), notes)


def _table(entries: pl.DataFrame) -> bytes:
    """It travels with the photos, so it names uploaders for credit, but holds no password."""
    urls = pl.Series([url and public_url(url) for url in entries["url"]], dtype=pl.String)
    return spreadsheet_safe(entries.with_columns(url=urls)).write_csv().encode()


def _require_unedited(folder: Path, entries: pl.DataFrame) -> None:
    """A folder that was copied from elsewhere has a table that its journal vouches for."""
    path = folder / TABLE
    if is_replaceable(path):
        return
    if path.read_bytes() not in (_table(entries), spreadsheet_safe(entries).write_csv().encode()):
        raise InputError("this was edited, and would be written anew. Move it away first", path)


def _journal(folder: Path) -> pl.DataFrame:
    entries = {}
    with suppress(FileNotFoundError), (folder / JOURNAL).open("rb") as journal:
        for line in journal:
            with suppress(ValueError, KeyError, TypeError):
                entry = json.loads(line)
                entries[entry["image"]] = tuple(entry[name] for name in _ENTRY)
    return pl.DataFrame(list(entries.values()), _ENTRY, orient="row")


def _wanted(
    graph: Snapshot, languages: list[str], settled: pl.DataFrame, limit: int | None
) -> Iterator[pl.DataFrame]:
    anps = flagged(graph.read("anps"), graph.read("flags"))
    for span in spans(graph):
        tags = span.of(graph.scan("tags")).join(anps, left_on="anp", right_on="id")
        rows = (
            span.of(graph.scan("images"))
            .drop_nulls("url")
            .join(settled, on=["image", "url"], how="anti")
        )
        rows = rows.filter(
            pl.Series(
                [not (file and Path(file).exists()) for file in rows["file"]], dtype=pl.Boolean
            )
        )
        if languages:
            rows = rows.join(tags.filter(col("language").is_in(languages)), on="image", how="semi")
        rows = rows.with_columns(
            blocked=col("image").is_in(tags.filter(flag=BLOCKED)["image"].implode())
        ).sort("image")
        if limit is not None:
            rows = rows.head(limit)
            limit -= rows.height
        yield from rows.iter_slices(_FAILURES_TO_STOP)


def _fetch(client: PoliteClient, folder: Path, photo: dict[str, str]) -> dict[str, str]:
    entry = {name: photo.get(name, "") for name in _ENTRY} | {"file": ""}
    try:
        if photo["blocked"] or any(
            map(is_blocked, [photo["title"] or "", *(photo["keywords"] or "").split(";")])
        ):
            raise Refused("it is tagged as sexual and about a minor")
        reply = client.get(photo["url"], obey_robots=True)
        if reply.status != 200:
            return entry | {"status": "dead", "cause": f"the server answered {reply.status}"}
        if "photo_unavailable" in reply.url.path:  # Flickr's placeholder
            return entry | {"status": "dead", "cause": "Flickr has it no more"}
        square(reply.content)
    except (Refused, Unavailable, BadPhoto) as error:
        status = {Refused: "refused", Unavailable: "failed", BadPhoto: "dead"}[type(error)]
        return entry | {"status": status, "cause": str(error)}
    name = digest(photo["image"], length=20)
    suffix = str(opened(reply.content).format).lower()
    file = f"{name[:2]}/{name}.{suffix}"
    if (folder / file).exists() and (folder / file).read_bytes() != reply.content:
        file = f"{name[:2]}/{name}-{digest(reply.content)}.{suffix}"
    with drafting(folder / file) as draft:
        draft.write_bytes(reply.content)
    return entry | {"status": "saved", "file": file}
