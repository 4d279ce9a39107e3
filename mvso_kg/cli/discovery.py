"""Commands that grow an ontology from tagged photos."""

import shlex
from pathlib import Path
from typing import Any

import click

import mvso_kg
from mvso_kg.cli.options import (
    COUNT,
    PATH,
    cli,
    cluster_option,
    delay_option,
    format_option,
    given,
    languages_option,
    one_of,
    output_option,
    seed_option,
)
from mvso_kg.cli.output import print_outcome, print_rows, showing_progress, tell, warn

_tagger = click.option(
    "--tagger",
    type=one_of("auto", "spacy", "encoder"),
    help="Default: auto, which is spaCy for a language whose pipeline is installed.",
)
_encoder = click.option("--encoder", metavar="best|fast|NAME", help="Default: best.")
_keywords = click.option(
    "--keywords",
    type=PATH,
    metavar="FILE",
    help="Your own table of language, emotion and keywords.",
)


@cli.command()
@click.argument("file", type=PATH)
@_tagger
@_encoder
@format_option()
def tag(file: Path, format: str, **options: Any) -> None:
    """Say which word pairs are ANPs. FILE has the columns language, first and second."""
    with showing_progress() as progress:
        rows = mvso_kg.tag(file, progress=progress, **given(options))
    print_rows(rows, format)


@cli.command()
@click.argument("corpus", type=PATH, nargs=-1, required=True)
@output_option("DIR", "A new folder for MVSO's layout.")
@languages_option
@click.option("--select", is_flag=True, help="Use only photos that have an emotion keyword.")
@click.option("--text", is_flag=True, help="Also find ANPs in titles and descriptions.")
@_keywords
@click.option(
    "--lexicon",
    "lexicons",
    multiple=True,
    metavar="[LANGUAGE=]FILE",
    help="Word sentiment. A language's lexicons are averaged.",
)
@click.option("--min-frequency", type=COUNT, help="Photos. Default: 40 in English, else 1.")
@click.option("--min-uploaders", type=COUNT, help="Default: 3.")
@click.option("--per-adjective", type=COUNT, help="The most ANPs. Default: 100.")
@click.option("--images", type=COUNT, help="The most photos to list for an ANP. Default: 1000.")
@click.option("--per-uploader", type=COUNT, help="The most of those by one person. Default: 20.")
@click.option("--smoothing", type=float, help="Added to each emotion's count. Default: 0.05.")
@click.option(
    "--skip",
    multiple=True,
    metavar="FILTERS",
    help="Any of language, term, name, sentiment and stem.",
)
@_tagger
@_encoder
@seed_option
@cluster_option
@format_option()
def discover(corpus: tuple[Path, ...], output: Path, format: str, **options: Any) -> None:
    """Find ANPs in photo metadata, write them for `build`, and print the funnel.

    CORPUS is what `add photos` reads: CSV, JSON, YFCC100M or a folder that `crawl` wrote.
    """
    with showing_progress() as progress:
        funnel = mvso_kg.discover(corpus, output, progress=progress, warn=warn, **given(options))
    print_rows(funnel, format)
    if funnel["anps"].sum():
        tell(f"Next: mvso-kg build {shlex.quote(str(output))} -o graph")
    else:
        tell("No ANP passed. A small corpus may need --text, or a lower --min-frequency.")


@cli.command()
@output_option("DIR", "Where to put the metadata. Run it again to go on.")
@click.option(
    "--anps", type=PATH, metavar="SOURCE", help="Search for a graph's or a layout's ANPs."
)
@languages_option
@_keywords
@click.option("-n", "--limit", type=COUNT, help="Photos. Default: 50000 an emotion, 1000 an ANP.")
@delay_option
@click.option("--url", help="Another server with Flickr's API.")
def crawl(output: Path, **options: Any) -> None:
    """Search Flickr by emotion keyword or by ANP. The key comes from FLICKR_API_KEY."""
    with showing_progress() as progress:
        outcome = mvso_kg.crawl(output, progress=progress, **given(options))
    print_outcome(outcome)
