"""The command line. A command parses its arguments, makes one library call and prints."""

import os
import sys

import click

from mvso_kg.base.errors import MvsoError, one_line
from mvso_kg.cli import building, computing, publishing
from mvso_kg.cli import discovery as growing
from mvso_kg.cli import photos as seeing
from mvso_kg.cli import query as exploring
from mvso_kg.cli import release as releasing
from mvso_kg.cli.options import cli

__all__ = [
    "building",
    "cli",
    "computing",
    "exploring",
    "growing",
    "main",
    "publishing",
    "releasing",
    "seeing",
]


def main(arguments: list[str] | None = None) -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        cli(arguments, prog_name="mvso-kg")
    except (MvsoError, OSError) as error:
        if isinstance(error, OSError) and "Broken pipe" in str(error):  # `| head` has read enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        click.echo(f"error: {error if isinstance(error, MvsoError) else one_line(error)}", err=True)
        sys.exit(2)
