"""Commands about photos."""

from collections.abc import Callable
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
    graph_argument,
    languages_option,
    output_option,
    seed_option,
    source_option,
)
from mvso_kg.cli.output import print_outcome, print_rows, showing_progress, warn

_allow_flagged = click.option(
    "--allow-flagged", is_flag=True, help="Also use ANPs flagged as sexual, demeaning or sensitive."
)
_bank = click.option("--bank", type=PATH, metavar="DIR", help="Detectors that train wrote.")


def _detect_options(top: int, min_score: float) -> Callable[..., Any]:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in (
            _allow_flagged,
            _bank,
            click.option("--min-score", type=click.FloatRange(0, 1), help=f"Default: {min_score}."),
            click.option("--top", type=COUNT, help=f"ANPs in each language. Default: {top}."),
            languages_option,
        ):
            command = option(command)
        return command

    return decorate


@cli.command()
@graph_argument
@click.argument("photos", type=PATH, nargs=-1, required=True)
@_detect_options(5, 0)
@format_option()
def describe(graph: Path, photos: tuple[Path, ...], format: str, **options: Any) -> None:
    """Print each photo's top ANPs, sentiment, emotions and faces. Nothing is stored.

    PHOTOS are files or folders. ANPs are in the graph's largest language, unless you choose
    others or `-l all`.
    """
    with showing_progress() as progress:
        rows = mvso_kg.open(graph).describe(photos, progress=progress, warn=warn, **given(options))
    print_rows(
        rows["file", "sentiment", "emotion", "faces", "concepts"] if format == "table" else rows,
        format,
    )


@cli.command()
@graph_argument
@click.argument("photos", type=PATH, nargs=-1)
@_detect_options(3, 0.01)
@cluster_option
def detect(graph: Path, photos: tuple[Path, ...], **options: Any) -> None:
    """Store scored ANPs, in every language, for PHOTOS or else the graph's own photos."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).detect(photos, progress=progress, **given(options))
    print_outcome(outcome)


@cli.command()
@graph_argument
@click.argument("photos", type=PATH, nargs=-1)
def faces(graph: Path, photos: tuple[Path, ...]) -> None:
    """Store where faces are, in PHOTOS or else the graph's own photos. No one is identified."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).faces(photos, progress=progress)
    print_outcome(outcome)


@cli.command()
@graph_argument
@format_option()
def flags(graph: Path, format: str) -> None:
    """List the ANPs that no model attaches to a photo. `add GRAPH flags` reads the same table."""
    print_rows(mvso_kg.open(graph).flags(), format)


@cli.command()
@graph_argument
@output_option("DIR", "Where to put them. Run it again to go on.")
@languages_option
@click.option("-n", "--limit", type=COUNT, help="The most photos to try in this run.")
@delay_option
def download(graph: Path, output: Path, **options: Any) -> None:
    """Fetch the photos whose URLs the graph has."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).download(output, progress=progress, **given(options))
    print_outcome(outcome)


@cli.command()
@graph_argument
@click.argument("photos", type=PATH, required=False)
@output_option("DIR", "Where to put a bank for each language. Run it again to go on.")
@click.option("--labels", type=PATH, help="A table of file and label, for files under PHOTOS.")
@click.option("--model", help="head (on SigLIP; the default), alexnet, or timm's such as resnet18.")
@click.option("--pretrained/--from-scratch", default=True)
@languages_option
@click.option("--min-images", type=COUNT, help="The fewest photos of a class. Default: 125.")
@click.option("--epochs", type=COUNT, help="Default: 6 for a CNN, and 5 or more for a head.")
@click.option("--batch", type=COUNT, help="Default: 32.")
@click.option("--learning-rate", type=float, help="Default: 0.001.")
@_allow_flagged
@seed_option
@format_option()
def train(graph: Path, output: Path, format: str, **options: Any) -> None:
    """Train detectors on the graph's tagged photos, or on --labels."""
    with showing_progress() as progress:
        rows = mvso_kg.open(graph).train(output, progress=progress, warn=warn, **given(options))
    print_rows(rows, format)


@cli.command()
@graph_argument
@_bank
@languages_option
@source_option
@click.option("--examples", type=COUNT, help="Print this many sure hits and misses for each pair.")
@seed_option
@format_option()
def transfer(graph: Path, format: str, **options: Any) -> None:
    """Train a sentiment classifier on each language's photos, and test it on every language's."""
    with showing_progress() as progress:
        rows = mvso_kg.open(graph).transfer(progress=progress, warn=warn, **given(options))
    print_rows(rows, format)
