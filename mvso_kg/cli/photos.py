"""Commands about photos."""

from pathlib import Path
from typing import Annotated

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
    Source,
    output_option,
)
from mvso_kg.cli.output import print_outcome, print_report, print_rows, showing_progress, warn

Photos = Annotated[
    tuple[Path, ...],
    Argument(metavar="PHOTOS", help="Files or folders, if not the graph's own photos."),
]
Top = Annotated[int, Option(min=1, help="The most ANPs in each language.")]
MinScore = Annotated[float, Option(min=0, max=1, help="The lowest score of an ANP.")]
Bank = Annotated[Path | None, Option(metavar="DIR", help="Detectors that train wrote.")]
AllowFlagged = Annotated[
    bool, Option("--allow-flagged", help="Also use ANPs flagged as sexual, demeaning or sensitive.")
]


def describe(
    graph: Graph,
    photos: Annotated[list[Path], Argument(metavar="PHOTOS", help="Files or folders.")],
    languages: Languages = (),
    top: Top = defaults.DESCRIBE_TOP,
    min_score: MinScore = defaults.DESCRIBE_MIN_SCORE,
    bank: Bank = None,
    allow_flagged: AllowFlagged = False,
    format: Format = "table",
) -> None:
    """Print each photo's top ANPs, sentiment, emotions and faces. Nothing is stored.

    ANPs are in the graph's largest language, unless you choose others or `-l all`.
    """
    with showing_progress() as progress:
        rows = mvso_kg.open(graph).describe(
            photos,
            languages=languages,
            top=top,
            min_score=min_score,
            bank=bank,
            allow_flagged=allow_flagged,
            progress=progress,
            warn=warn,
        )
    if format == "table":
        is_foreign = any(not name.startswith("en:") for names in rows["concepts"] for name in names)
        shown = ["file", "sentiment", "emotion", "faces", "concepts"]
        rows = rows[[*shown, "english"] if is_foreign else shown]
    print_rows(rows, format)


def detect(
    graph: Graph,
    photos: Photos = (),
    languages: Languages = (),
    top: Top = defaults.DETECT_TOP,
    min_score: MinScore = defaults.DETECT_MIN_SCORE,
    bank: Bank = None,
    allow_flagged: AllowFlagged = False,
    cluster: Scheduler = None,
    dry_run: DryRun = False,
) -> None:
    """Store scored ANPs for photos, in every language."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).detect(
            photos,
            languages=languages,
            top=top,
            min_score=min_score,
            bank=bank,
            allow_flagged=allow_flagged,
            cluster=cluster,
            dry_run=dry_run,
            progress=progress,
        )
    print_outcome(outcome)


def faces(
    graph: Graph,
    photos: Photos = (),
    dry_run: DryRun = False,
) -> None:
    """Store where faces are in photos. No one is identified."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).faces(photos, dry_run=dry_run, progress=progress)
    print_outcome(outcome)


def flags(graph: Graph, format: Format = "table") -> None:
    """List the ANPs that no model attaches to a photo. `add GRAPH flags` reads the same table."""
    print_rows(mvso_kg.open(graph).flags(), format)


def download(
    graph: Graph,
    output: Annotated[Path, output_option("DIR", "Where to put them. Run it again to go on.")],
    languages: Languages = (),
    limit: Annotated[
        int | None, Option("-n", "--limit", min=1, help="The most photos to try in this run.")
    ] = None,
    delay: Delay = defaults.REQUEST_DELAY,
) -> None:
    """Fetch the photos whose URLs the graph has."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).download(
            output, languages=languages, limit=limit, delay=delay, progress=progress
        )
    print_outcome(outcome)


def train(
    graph: Graph,
    output: Annotated[
        Path, output_option("DIR", "Where to put a bank for each language. Run it again to go on.")
    ],
    photos: Annotated[
        Path | None, Argument(metavar="PHOTOS", help="The folder of the files in --labels.")
    ] = None,
    labels: Annotated[
        Path | None, Option(help="A table of file and label, for files under PHOTOS.")
    ] = None,
    model: Annotated[
        str, Option(help="head (on SigLIP), alexnet, or timm's such as resnet18.")
    ] = defaults.DETECTOR_MODEL,
    pretrained: Annotated[
        bool, Option("--pretrained/--from-scratch", help="A CNN's first weights.")
    ] = True,
    languages: Languages = (),
    min_images: Annotated[
        int, Option(min=1, help="The fewest photos of a class.")
    ] = defaults.MIN_IMAGES,
    epochs: Annotated[
        int | None,
        Option(
            min=1,
            help="Passes over the photos.",
            show_default=f"{defaults.CNN_EPOCHS} for a CNN,"
            f" {defaults.HEAD_EPOCHS} or more for a head",
        ),
    ] = None,
    batch: Annotated[int, Option(min=1, help="Photos in a step.")] = defaults.BATCH,
    learning_rate: Annotated[float, Option(help="The optimiser's.")] = defaults.LEARNING_RATE,
    allow_flagged: AllowFlagged = False,
    seed: Seed = defaults.SEED,
    format: Format = "table",
) -> None:
    """Train detectors on the graph's tagged photos, or on --labels."""
    with showing_progress() as progress:
        outcome = mvso_kg.open(graph).train(
            output,
            labels=labels,
            photos=photos,
            model=model,
            pretrained=pretrained,
            languages=languages,
            min_images=min_images,
            epochs=epochs,
            batch=batch,
            learning_rate=learning_rate,
            allow_flagged=allow_flagged,
            seed=seed,
            progress=progress,
            warn=warn,
        )
    print_report(outcome, format)


def transfer(
    graph: Graph,
    bank: Bank = None,
    languages: Languages = (),
    source: Source = defaults.SENTIMENT_SOURCE,
    examples: Annotated[
        int | None, Option(min=1, help="Print this many sure hits and misses for each pair.")
    ] = None,
    seed: Seed = defaults.SEED,
    format: Format = "table",
) -> None:
    """Test each language's sentiment classifier on every language's photos.

    Each is first trained on its own language's photos.
    """
    with showing_progress() as progress:
        rows = mvso_kg.open(graph).transfer(
            bank=bank,
            languages=languages,
            source=source,
            examples=examples,
            seed=seed,
            progress=progress,
            warn=warn,
        )
    print_rows(rows, format)
