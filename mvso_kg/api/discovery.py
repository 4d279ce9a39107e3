"""Growing an ontology from tagged photos."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mvso_kg.api.arguments import AnyPath, AnyPaths, Names, listed, optional_path, paths
from mvso_kg.base.progress import Progress, Warn, silent

if TYPE_CHECKING:
    import polars as pl

    from mvso_kg.base.outcome import Outcome


def tag(
    pairs: "AnyPath | pl.DataFrame",
    *,
    tagger: str = "auto",
    encoder: str = "best",
    progress: Progress = silent,
) -> "pl.DataFrame":
    """Which rows of `language`, `first` and `second` are adjective-noun pairs, and their nouns."""
    import polars as pl

    from mvso_kg.models.tagger import tag_pairs
    from mvso_kg.readers.pairs import read_pairs

    rows = pairs if isinstance(pairs, pl.DataFrame) else read_pairs(Path(pairs))
    return tag_pairs(rows, tagger, encoder, progress)


def discover(
    corpus: AnyPaths,
    to: AnyPath,
    *,
    languages: Names = (),
    keywords: AnyPath | None = None,
    lexicons: AnyPaths = (),
    skip: Names = (),
    cluster: str | None = None,
    progress: Progress = silent,
    warn: Warn = warnings.warn,
    **settings: Any,
) -> "pl.DataFrame":
    """Find ANPs in photo metadata, write them in MVSO's layout, and give the funnel.

    A lexicon is a file, or `LANGUAGE=FILE`. `skip` names filters to leave out. The settings are
    `select`, `text`, `min_frequency`, `min_uploaders`, `per_adjective`, `images`, `per_uploader`,
    `smoothing`, `tagger`, `encoder` and `seed`.
    """
    from mvso_kg.discovery.discover import discover
    from mvso_kg.discovery.settings import Settings

    chosen = Settings.of(listed(languages), listed(skip), **settings)
    files = optional_path(keywords), list(map(str, paths(lexicons)))
    return discover(paths(corpus), Path(to), chosen, *files, cluster, progress, warn)


def crawl(
    to: AnyPath,
    *,
    anps: AnyPath | None = None,
    languages: Names = (),
    keywords: AnyPath | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> "Outcome":
    """Search Flickr by emotion keyword, or for the ANPs of a graph or an MVSO folder.

    The key comes from `FLICKR_API_KEY`. The settings are `limit`, `delay` and `url`.
    """
    from mvso_kg.discovery.crawling.crawl import CrawlSettings, crawl

    files = optional_path(anps), optional_path(keywords)
    return crawl(Path(to), *files, listed(languages), CrawlSettings(**settings), progress)
