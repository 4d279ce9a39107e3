"""The command line. A command parses its arguments, makes one library call and prints."""

import os
import sys
from typing import Annotated

import typer

from mvso_kg.cli import building, exploring, publishing
from mvso_kg.errors import MvsoError, one_line

app = typer.Typer(
    help="The Multilingual Visual Sentiment Ontology as a knowledge graph.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (building, exploring, publishing):
    app.add_typer(module.app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"mvso-kg {version('mvso-kg')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="mvso-kg")
    except (MvsoError, OSError) as error:
        if "Broken pipe" in str(error):  # `| head` has read enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        print(
            f"error: {error if isinstance(error, MvsoError) else one_line(error)}", file=sys.stderr
        )
        sys.exit(2)
