"""The group that commands join, and the arguments and options that they share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)
COUNT = click.IntRange(1)
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


@click.group(
    context_settings={
        "help_option_names": ["-h", "--help"],
        "show_default": True,
        "max_content_width": 100,
    }
)
@click.version_option(package_name="mvso-kg")
def cli() -> None:
    """The Multilingual Visual Sentiment Ontology as a knowledge graph."""


def one_of(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


def format_option(*further: str) -> Decorator:
    formats = one_of("table", "csv", "json", *further)
    return click.option("-f", "--format", type=formats, default="table", help="How to print.")


def output_option(metavar: str, help: str, required: bool = True) -> Decorator:
    return click.option("-o", "--output", type=PATH, metavar=metavar, required=required, help=help)


def modules_option(lead: str) -> Decorator:
    names = "core, lexicon, emotions, mappings, clusterings, portraits, images and detections"
    help = f"{lead} some of {names}."
    return click.option("-m", "--modules", "--module", multiple=True, metavar="NAMES", help=help)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Without the options that were left out, so that the library's defaults are the only ones."""
    return {name: value for name, value in options.items() if value is not None}


source_option = click.option(
    "--source", type=one_of("lexicon", "crowd"), help="Whose sentiment. Default: lexicon."
)
seed_option = click.option("--seed", type=click.IntRange(0, 2**32 - 1), help="Default: 0.")
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="A Dask scheduler whose workers see the same files."
)
delay_option = click.option(
    "--delay",
    type=click.FloatRange(0, 3600),
    help="Seconds between requests to a host. Default: 1.",
)
graph_argument = click.argument("graph", type=PATH)
languages_option = click.option(
    "-l",
    "--languages",
    "--language",
    multiple=True,
    metavar="CODES",
    help="Only these languages, such as de,nl.",
)
