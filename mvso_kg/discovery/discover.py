"""Runs a discovery: two passes over the corpus, with the filters between and after them."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import drafting, require_unused
from mvso_kg.base.folding import lower_case
from mvso_kg.base.languages import language_name
from mvso_kg.base.progress import Progress, Warn
from mvso_kg.base.workers import cluster, threads
from mvso_kg.discovery import output
from mvso_kg.discovery.corpus import shards_of
from mvso_kg.discovery.counting import count
from mvso_kg.discovery.filters import Sieve, sift_uses, sift_words
from mvso_kg.discovery.gathering import Gathered, gather, uses_of
from mvso_kg.discovery.keywords import emotion_keywords
from mvso_kg.discovery.sentiment import Scorer
from mvso_kg.discovery.settings import Settings
from mvso_kg.discovery.spelling import spaced, spelling_of
from mvso_kg.discovery.splitting import candidates, require_frequencies
from mvso_kg.models.text.dictionaries import forget_dictionaries
from mvso_kg.readers.lexicons import Lexicon, read_lexicon
from mvso_kg.readers.streams import Tally

_ANP = ("language", "key", "adjective", "noun", "sentiment", "adjective_score", "noun_score")
_COUNTS = ("frequency", "uploaders", "emotion_evidence")


def discover(
    corpus: Sequence[Path],
    folder: Path,
    settings: Settings,
    own_keywords: Path | None,
    lexicons: Sequence[str],
    address: str | None,
    progress: Progress,
    warn: Warn,
) -> pl.DataFrame:
    require_unused(folder)
    require_frequencies(settings.languages)
    scorer = Scorer(_lexicons(lexicons, settings), settings.encoder, progress)
    keywords = _spelt(emotion_keywords(settings.languages, own_keywords, needed=settings.select))
    with (
        drafting(folder) as draft,
        cluster(address, progress) if address else threads() as workers,
    ):
        draft.mkdir()
        counts, pieces = count(shards_of(corpus), settings, keywords, workers, progress)
        progress("Splitting tags into words", 0, 1)
        found = candidates(counts.forms, settings.languages)
        counts = replace(counts, forms=counts.forms.clear())  # the largest frame of all
        sieves = {code: Sieve(found.filter(language=code), settings) for code in settings.languages}
        for code, sieve in sieves.items():
            progress(f"Filtering {language_name(code)}", 0, 1)
            sift_words(sieve, code, scorer, progress)
        forget_dictionaries()
        tables = {"anps": pl.DataFrame(schema=dict.fromkeys((*_ANP, *_COUNTS), pl.String))}
        if alive := {code: sieve for code, sieve in sieves.items() if sieve.left.height}:
            columns = ("language", "spelling", "first", "second")
            pairs = pl.concat(s.left.select(columns) for s in alive.values()).with_row_index(
                "number"
            )
            gathered = gather(pieces, pairs, settings, keywords, workers, progress)
            uses = uses_of(gathered, pairs)
            for sieve in alive.values():
                sift_uses(sieve, uses)
            anps = pl.concat(sieve.left for sieve in alive.values()).with_columns(output.KEY)
            tables = _write_anps(draft, anps, gathered, keywords, settings)
        strangers = found.filter(col("language").is_null()).with_columns(filter=pl.lit("language"))
        rejected = pl.concat(
            rows.select("language", output.KEY, "frequency", "filter")
            for rows in (*(rows for sieve in sieves.values() for rows in sieve.rejected), strangers)
        )
        funnel = output.funnel(tables["anps"], rejected, counts.sizes, settings)
        run = asdict(settings) | {
            "corpus": _corpus_sizes(counts.tallies),
            "keywords": own_keywords.name if own_keywords else "bundled, model-labelled",
            "taggers": {code: sieve.tagger for code, sieve in sieves.items() if sieve.tagger},
            "sentiment": {code: scorer.sources(code) for code in alive},
        }
        account = tables | {"funnel": funnel, "rejected": rejected}
        output.write_account(draft, account, json.dumps(run, indent=2, ensure_ascii=False) + "\n")
    for note in (note for tally in counts.tallies for note in tally.notes()):
        warn(note)
    for code in sorted(set(tables["anps"]["language"]) - set(keywords["language"])):
        warn(
            f"{language_name(code)} has no emotion keywords, so no emotions. --keywords gives some"
        )
    return funnel


def _corpus_sizes(tallies: Sequence[Tally]) -> dict[str, int]:
    """By each file's place in the folder that holds them all."""
    root = os.path.commonpath([Path(tally.file).parent for tally in tallies])
    return {Path(tally.file).relative_to(root).as_posix(): tally.rows for tally in tallies}


def _lexicons(given: Sequence[str], settings: Settings) -> list[Lexicon]:
    lexicons = list(map(read_lexicon, given))
    for lexicon in (one for one in lexicons if one.language not in settings.languages):
        raise InputError(
            f"it is taken for {language_name(lexicon.language)}, which is not among the languages."
            " Give it as LANGUAGE=FILE, or add that with --languages",
            lexicon.file,
        )
    return lexicons


def _spelt(keywords: pl.DataFrame) -> pl.DataFrame:
    forms = keywords.select(spaced(lower_case(col("keyword")))).to_series()
    return keywords.select("language", "emotion", spelling=spelling_of(forms)).unique()


def _write_anps(
    folder: Path, anps: pl.DataFrame, gathered: Gathered, keywords: pl.DataFrame, settings: Settings
) -> dict[str, pl.DataFrame]:
    """Write the layout, and give the tables that account for it."""
    named = anps.select("number", "language", "key")
    images = gathered.images.join(named, on="number", maintain_order="left")
    emotions = output.emotion_scores(anps, gathered.emotions, keywords, settings.smoothing)
    output.write_layout(folder, anps, emotions, images)
    evidence = gathered.emotions.group_by("number").agg(emotion_evidence=col("together").sum())
    anps = anps.join(evidence, on="number", how="left", maintain_order="left")
    return {
        "anps": anps.select(*_ANP, col(_COUNTS).fill_null(0)),
        "images": images.select(
            "language",
            "key",
            col("id").str.strip_prefix("flickr-"),
            *("uploader", "url", "file", "license"),
            found_in=pl.when("is_tag").then(pl.lit("tags")).otherwise(pl.lit("text")),
        ),
    }
