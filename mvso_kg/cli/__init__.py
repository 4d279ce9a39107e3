"""The command line. A command parses its arguments, makes one library call and prints."""

import os
import sys

from mvso_kg.base.errors import MvsoError, one_line
from mvso_kg.cli.app import app
from mvso_kg.cli.output import tell


def main(arguments: list[str] | None = None) -> None:
    """Run a command. It always ends in `SystemExit`."""
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(arguments, prog_name="mvso-kg")
    except (MvsoError, OSError) as error:
        if isinstance(error, OSError) and "Broken pipe" in str(error):  # `| head` has read enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        tell(f"error: {error if isinstance(error, MvsoError) else one_line(error)}")
        sys.exit(2)
