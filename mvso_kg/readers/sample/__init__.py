"""A small, illustrative source in the official layout. See README.md in this folder."""

from pathlib import Path


def sample_folder() -> Path:
    """The folder to pass to `read_source`."""
    return Path(__file__).parent
