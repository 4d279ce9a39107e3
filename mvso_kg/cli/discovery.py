"""Commands that grow an ontology from tagged photos, and have people judge it."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import mvso_kg
from mvso_kg.base import defaults
from mvso_kg.cli.options import (
    Delay,
    DryRun,
    Format,
    Graph,
    Languages,
    Scheduler,
    Seed,
    output_option,
)
from mvso_kg.cli.output import print_outcome, print_report, print_rows, showing_progress, tell, warn

Tagger = Annotated[
    Literal["auto", "spacy", "encoder"],
    Option(case_sensitive=False, help="auto is spaCy for a language whose pipeline is installed."),
]
Encoder = Annotated[str, Option(metavar="best|fast|NAME", help="A sentence-transformers model.")]
Keywords = Annotated[
    Path | None, Option(metavar="FILE", help="Your own table of language, emotion and keywords.")
]


def tag(
    file: Annotated[
        Path, Argument(metavar="FILE", help="Has the columns language, first and second.")
    ],
    tagger: Tagger = defaults.TAGGER,
    encoder: Encoder = defaults.ENCODER,
    format: Format = "table",
) -> None:
    """Say which word pairs are ANPs."""
    with showing_progress() as progress:
        rows = mvso_kg.tag(file, tagger=tagger, encoder=encoder, progress=progress)
    print_rows(rows, format)


def discover(
    corpus: Annotated[
        list[Path],
        Argument(
            metavar="CORPUS",
            help="What `add photos` reads: CSV, JSON, YFCC100M or a folder that `crawl` wrote.",
        ),
    ],
    output: Annotated[Path, output_option("DIR", "A new folder for MVSO's layout.")],
    languages: Languages = (),
    select: Annotated[
        bool, Option("--select", help="Use only photos that have an emotion keyword.")
    ] = False,
    text: Annotated[
        bool, Option("--text", help="Also find ANPs in titles and descriptions.")
    ] = False,
    keywords: Keywords = None,
    lexicons: Annotated[
        tuple[str, ...],
        Option(
            "--lexicon",
            metavar="[LANGUAGE=]FILE[:LOW..HIGH]",
            help="Word sentiment. A language's lexicons are averaged.",
        ),
    ] = (),
    min_frequency: Annotated[
        int | None,
        Option(
            min=1,
            help="The fewest photos of an ANP.",
            show_default=f"{defaults.ENGLISH_FREQUENCY} in English, else 1",
        ),
    ] = None,
    min_uploaders: Annotated[
        int, Option(min=1, help="The fewest people who use an ANP.")
    ] = defaults.MIN_UPLOADERS,
    per_adjective: Annotated[
        int, Option(min=1, help="The most ANPs of an adjective.")
    ] = defaults.PER_ADJECTIVE,
    images: Annotated[
        int, Option(min=1, help="The most photos to list for an ANP.")
    ] = defaults.PHOTOS_PER_ANP,
    per_uploader: Annotated[
        int, Option(min=1, help="The most of those by one person.")
    ] = defaults.PER_UPLOADER,
    smoothing: Annotated[float, Option(help="Added to each emotion's count.")] = defaults.SMOOTHING,
    skip: Annotated[
        tuple[str, ...],
        Option(metavar="FILTERS", help="Any of language, term, name, sentiment and stem."),
    ] = (),
    tagger: Tagger = defaults.TAGGER,
    encoder: Encoder = defaults.ENCODER,
    seed: Seed = defaults.SEED,
    cluster: Scheduler = None,
    format: Format = "table",
) -> None:
    """Find ANPs in photo metadata, write them for `build`, and print the funnel."""
    with showing_progress() as progress:
        outcome = mvso_kg.discover(
            corpus,
            output,
            languages=languages,
            select=select,
            text=text,
            keywords=keywords,
            lexicons=lexicons,
            min_frequency=min_frequency,
            min_uploaders=min_uploaders,
            per_adjective=per_adjective,
            images=images,
            per_uploader=per_uploader,
            smoothing=smoothing,
            skip=skip,
            tagger=tagger,
            encoder=encoder,
            seed=seed,
            cluster=cluster,
            progress=progress,
            warn=warn,
        )
    print_report(outcome, format)
    if outcome.counts["anps"]:
        tell(f"Next: mvso-kg build {shlex.quote(str(output))} -o graph")
    else:
        tell("No ANP passed. A small corpus may need --text, or a lower --min-frequency.")


def crawl(
    output: Annotated[
        Path, output_option("DIR", "Where to put the metadata. Run it again to go on.")
    ],
    anps: Annotated[
        Path | None, Option(metavar="SOURCE", help="Search for a graph's or a layout's ANPs.")
    ] = None,
    languages: Languages = (),
    keywords: Keywords = None,
    limit: Annotated[
        int | None,
        Option(
            "-n",
            "--limit",
            min=1,
            help="The most photos.",
            show_default=f"{defaults.PHOTOS_PER_EMOTION} an emotion,"
            f" {defaults.PHOTOS_PER_ANP} an ANP",
        ),
    ] = None,
    delay: Delay = defaults.REQUEST_DELAY,
    url: Annotated[str | None, Option(help="Another server with Flickr's API.")] = None,
) -> None:
    """Search Flickr by emotion keyword or by ANP. The key comes from FLICKR_API_KEY."""
    with showing_progress() as progress:
        outcome = mvso_kg.crawl(
            output,
            anps=anps,
            languages=languages,
            keywords=keywords,
            limit=limit,
            delay=delay,
            url=url,
            progress=progress,
        )
    print_outcome(outcome)


def tasks(
    graph: Graph,
    kind: Annotated[
        Literal["votes", "ratings"],
        Argument(
            metavar="KIND", case_sensitive=False, help="Votes on validity, or ratings of sentiment."
        ),
    ],
    output: Annotated[Path, output_option("DIR", "A new folder for a file a language.")],
    languages: Languages = (),
    questions: Annotated[
        Path | None, Option(metavar="FILE", help="Your own test questions: language, key, answer.")
    ] = None,
    seed: Seed = defaults.SEED,
    dry_run: DryRun = False,
) -> None:
    """Write sheets on which people judge ANPs.

    The graph remembers the test questions, and `add GRAPH votes|ratings` reads the answers.
    """
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).tasks(
            kind,
            output,
            languages=languages,
            questions=questions,
            seed=seed,
            dry_run=dry_run,
            progress=progress,
        )
    print_outcome(outcome)
