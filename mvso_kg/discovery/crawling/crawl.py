"""Searches for each emotion or ANP (2015, sections 3.1 and 4), into a file each."""

import json
import os
import time
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import polars as pl

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest, drafting, remove, require_unused
from mvso_kg.base.languages import language_code
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.base.words import label
from mvso_kg.discovery.crawling.flickr import API, Flickr, Photo
from mvso_kg.discovery.keywords import emotion_keywords
from mvso_kg.discovery.settings import MVSO_LANGUAGES, Settings
from mvso_kg.methods.flags import attachable, is_blocked
from mvso_kg.readers.mvso import read_source
from mvso_kg.store.schema import TABLES
from mvso_kg.store.snapshot import MANIFEST, Snapshot
from mvso_kg.store.transaction import locked

_STATE = ".mvso-kg-crawl"


@dataclass(frozen=True)
class CrawlSettings:
    limit: int | None = None
    delay: float = defaults.REQUEST_DELAY
    """Flickr allows 3,600 calls an hour."""
    url: str = API


@dataclass(frozen=True)
class Search:
    language: str
    name: str
    phrases: tuple[str, ...]
    limit: int
    is_anp: bool

    @property
    def id(self) -> str:
        return digest(self)

    @property
    def file(self) -> Path:
        stem = "".join(letter if letter.isalnum() else "_" for letter in self.name[:40])
        return Path(self.language, f"{stem}-{self.id}.jsonl")


def crawl(
    folder: Path,
    anps: Path | None,
    own_keywords: Path | None,
    languages: Collection[str],
    settings: CrawlSettings,
    progress: Progress,
) -> Outcome:
    if not (key := os.environ.get("FLICKR_API_KEY", "").strip()).isalnum():
        raise InputError("set FLICKR_API_KEY to your Flickr API key, which is letters and digits")
    if anps and own_keywords:
        raise InputError("search either by --anps or by --keywords")
    codes = list(map(language_code, languages))
    searches = (
        _by_anp(anps, codes, settings) if anps else _by_emotion(own_keywords, codes, settings)
    )
    if not (state := folder / _STATE).exists():
        require_unused(folder)
    (state / "done").mkdir(parents=True, exist_ok=True)
    flickr, photos = Flickr(settings.url, key, settings.delay, state / "pages"), 0
    with locked(state / "lock", "another crawl into this folder", progress), flickr.session():
        if not (began := state / "began").exists():
            with drafting(began) as draft:
                draft.write_text(str(int(time.time())))
        for n, search in enumerate(searches):
            progress("Searching", n, len(searches))
            if not (done := state / "done" / search.id).exists():
                found = islice(_photos(flickr, search, int(began.read_text())), search.limit)
                if lines := [json.dumps(photo) + "\n" for photo in found]:
                    with drafting(folder / search.file) as draft:
                        draft.write_text("".join(lines))
                photos += len(lines)
                done.touch()
                remove(state / "pages")
    lost = f"{flickr.unreachable:,} photos are out of the search's reach."
    return Outcome(
        f"Found {photos:,} photos in {flickr.calls:,} calls. Every search is done.",
        {"photos": photos, "calls": flickr.calls, "searches": len(searches)},
        (lost,) if flickr.unreachable else (),
    )


def _photos(flickr: Flickr, search: Search, until: int) -> Iterator[Photo]:
    """By tag, and then in titles and descriptions. An ANP takes only so many from one uploader."""
    queries = [{"tags": ",".join(search.phrases), "tag_mode": "any"}]
    queries += [{"text": f'"{phrase}"'} for phrase in search.phrases]
    seen: set[str] = set()
    uploads: Counter[str] = Counter()
    for query in queries:
        for photo in flickr.search(query, search.limit, until):
            if photo["id"] in seen:
                continue
            seen.add(photo["id"])
            uploads[owner := str(photo.get("owner"))] += 1
            if not search.is_anp:
                yield photo
            elif uploads[owner] <= Settings.per_uploader:
                yield photo | {"language": search.language, "key": search.name}


def _by_emotion(
    own_keywords: Path | None, codes: list[str], settings: CrawlSettings
) -> list[Search]:
    keywords = emotion_keywords(codes or MVSO_LANGUAGES, own_keywords, needed=True)
    for keyword in filter(is_blocked, keywords["keyword"]):
        raise InputError(f"{keyword!r} reads as sexual and about a minor", own_keywords)
    groups = keywords.group_by("language", "emotion", maintain_order=True).agg("keyword")
    limit = settings.limit or defaults.PHOTOS_PER_EMOTION
    return [Search(code, name, tuple(words), limit, False) for code, name, words in groups.rows()]


def _by_anp(source: Path, codes: list[str], settings: CrawlSettings) -> list[Search]:
    if (source / MANIFEST).exists():
        graph = Snapshot.open(source)
        anps, flags = graph.read("anps"), graph.read("flags")
    else:
        anps, flags = read_source(source).anps.with_columns(id="key"), TABLES["flags"].empty()
    for code in sorted(set(codes) - set(anps["language"])):
        raise InputError(f"it has no ANP in {code}", source)
    anps = attachable(anps.filter(not codes or pl.col("language").is_in(codes)), flags, True)
    limit = settings.limit or Settings.images
    return [
        Search(code, key, (label(key).replace(",", " "),), limit, True)
        for code, key in anps["language", "key"].rows()
    ]
