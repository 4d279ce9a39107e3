"""Growing an ontology from tagged photos, and having people judge it."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from mvso_kg.api.arguments import (
    AnyPath,
    AnyPaths,
    Names,
    checks_keywords,
    listed,
    optional_path,
    paths,
)
from mvso_kg.api.folder import GraphFolder
from mvso_kg.api.writing import written
from mvso_kg.base import defaults
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, Warn, silent

if TYPE_CHECKING:
    import polars as pl


@checks_keywords
def tag(
    pairs: AnyPath | pl.DataFrame,
    *,
    tagger: str = defaults.TAGGER,
    encoder: str = defaults.ENCODER,
    progress: Progress = silent,
) -> pl.DataFrame:
    """Which word pairs are adjective-noun pairs, and their nouns.

    - `pairs`: a file or a frame with the columns `language`, `first` and `second`.
    - `tagger`: `spacy`, `encoder`, or `auto` for spaCy where a language's pipeline is installed.
    - `encoder`: `best`, `fast` or a sentence-transformers model.
    - `progress`: is told of each step.
    """
    import polars as pl

    from mvso_kg.models.tagger import tag_pairs
    from mvso_kg.readers.pairs import read_pairs

    rows = pairs if isinstance(pairs, pl.DataFrame) else read_pairs(Path(pairs))
    return tag_pairs(rows, tagger, encoder, progress)


@checks_keywords
def discover(
    corpus: AnyPaths,
    to: AnyPath,
    *,
    languages: Names = (),
    select: bool = False,
    text: bool = False,
    keywords: AnyPath | None = None,
    lexicons: AnyPaths = (),
    min_frequency: int | None = None,
    min_uploaders: int = defaults.MIN_UPLOADERS,
    per_adjective: int = defaults.PER_ADJECTIVE,
    images: int = defaults.PHOTOS_PER_ANP,
    per_uploader: int = defaults.PER_UPLOADER,
    smoothing: float = defaults.SMOOTHING,
    skip: Names = (),
    tagger: str = defaults.TAGGER,
    encoder: str = defaults.ENCODER,
    seed: int = defaults.SEED,
    cluster: str | None = None,
    progress: Progress = silent,
    warn: Warn = warnings.warn,
) -> Outcome:
    """Find ANPs in photo metadata, and write them in MVSO's layout. The report is the funnel.

    - `corpus`: CSV, JSON, YFCC100M, or a folder that `crawl` wrote.
    - `to`: a new folder.
    - `languages`: which to look for, if not MVSO's twelve.
    - `select`: whether to use only the photos that have an emotion keyword.
    - `text`: whether to find ANPs in titles and descriptions too.
    - `keywords`: your own table of `language`, `emotion` and `keywords`.
    - `lexicons`: word sentiment, each a file or `LANGUAGE=FILE`, with `:LOW..HIGH` after it to
      state its scale. A language's are averaged.
    - `min_frequency`: the fewest photos of an ANP. None is the paper's threshold in English, and
      one photo in other languages.
    - `min_uploaders`: the fewest people who use an ANP.
    - `per_adjective`: the most ANPs that share an adjective.
    - `images`: the most photos to list for an ANP.
    - `per_uploader`: the most of those by one person.
    - `smoothing`: added to each emotion's count.
    - `skip`: filters to leave out, of `language`, `term`, `name`, `sentiment` and `stem`.
    - `tagger`: as in `tag`.
    - `encoder`: as in `tag`.
    - `seed`: for the choice of photos to list.
    - `cluster`: the address of a Dask scheduler whose workers see the same files.
    - `progress`: is told of each step.
    - `warn`: is told of each file or row that is left out.
    """
    from mvso_kg.discovery.discover import discover
    from mvso_kg.discovery.settings import Settings

    settings = Settings.of(
        listed(languages),
        listed(skip),
        select=select,
        text=text,
        min_frequency=min_frequency,
        min_uploaders=min_uploaders,
        per_adjective=per_adjective,
        images=images,
        per_uploader=per_uploader,
        smoothing=smoothing,
        tagger=tagger,
        encoder=encoder,
        seed=seed,
    )
    files = optional_path(keywords), list(map(str, paths(lexicons)))
    funnel = discover(paths(corpus), Path(to), settings, *files, cluster, progress, warn)
    anps = int(funnel["anps"].sum())
    return Outcome(f"Wrote {anps:,} ANPs to {Path(to)}.", {"anps": anps}, report=funnel)


@checks_keywords
def crawl(
    to: AnyPath,
    *,
    anps: AnyPath | None = None,
    languages: Names = (),
    keywords: AnyPath | None = None,
    limit: int | None = None,
    delay: float = defaults.REQUEST_DELAY,
    url: str | None = None,
    progress: Progress = silent,
) -> Outcome:
    """Search Flickr by emotion keyword or by ANP. The key comes from `FLICKR_API_KEY`.

    - `to`: the folder for the metadata. A second call goes on where the first stopped.
    - `anps`: a graph or an MVSO folder whose ANPs to search for, in place of the keywords.
    - `languages`: only these.
    - `keywords`: your own table of `language`, `emotion` and `keywords`.
    - `limit`: the most photos of an emotion or an ANP. None is as many as in the paper.
    - `delay`: seconds between requests.
    - `url`: another server with Flickr's API.
    - `progress`: is told of each step.
    """
    from mvso_kg.discovery.crawling.crawl import CrawlSettings, crawl

    settings = CrawlSettings(
        limit=limit, delay=delay, url=CrawlSettings.url if url is None else url
    )
    files = optional_path(anps), optional_path(keywords)
    return crawl(Path(to), *files, listed(languages), settings, progress)


class DiscoveryCalls(GraphFolder):
    @checks_keywords
    def tasks(
        self,
        kind: str,
        to: AnyPath,
        *,
        languages: Names = (),
        questions: AnyPath | None = None,
        seed: int = defaults.SEED,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> Outcome:
        """Write sheets on which people judge ANPs, and remember their test questions.

        - `kind`: `votes` on validity, or `ratings` of sentiment.
        - `to`: a new folder, which gets a file for each language.
        - `languages`: only these.
        - `questions`: your own test questions, with the columns `language`, `key` and `answer`.
        - `seed`: for the sheets' random choices.
        - `dry_run`: whether only to say what would change.
        - `progress`: is told of each step.
        """
        from mvso_kg.discovery.crowd.tasks import write_tasks

        return written(
            ["tasks", kind],
            lambda: write_tasks(
                self.path,
                kind,
                Path(to),
                listed(languages),
                optional_path(questions),
                seed,
                progress,
            ),
            dry_run=dry_run,
        )
