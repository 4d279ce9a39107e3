"""The two SHACL engines, behind one function."""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError, MvsoError, one_line
from mvso_kg.release.validation import fast_engine

ENGINES = ("shacl", "pyshacl")
RESULT = dict.fromkeys(("focus", "value", "path", "shape", "component", "said"), pl.String)


class EngineError(MvsoError):
    """An engine refused the shapes, or crashed."""


def chosen_engine(name: str | None) -> str:
    """`shacl` unless it is absent: it has no wheel for Linux on Arm."""
    engine = name.lower() if name else "shacl" if find_spec("shacl") else "pyshacl"
    if engine not in ENGINES:
        raise InputError(f"there is no SHACL engine {name!r}. Choose from {', '.join(ENGINES)}")
    if not find_spec(engine):
        raise InputError(
            f"the package {engine} is not installed. `--engine pyshacl` needs no other"
        )
    return engine


def run_shacl(engine: str, shapes: str, data: Path, apart: bool = False) -> pl.DataFrame:
    """The results for a Turtle or N-Triples file, with terms in N-Triples syntax.

    With `apart`, native code gets a process of its own, which unknown shapes may bring down.
    """
    try:
        if engine == "pyshacl":
            from mvso_kg.release.validation import reference_engine

            rows = reference_engine.results(shapes, data)
        else:
            rows = _apart(shapes, data) if apart else fast_engine.results(shapes, str(data))
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        reason = one_line(getattr(error, "message", None) or error) or type(error).__name__
        [other] = set(ENGINES) - {engine}
        raise EngineError(
            f"the shapes cannot be run by {engine}, so there is no verdict: {reason.rstrip('.')}."
            f" If they are right, try --engine {other}"
        ) from error
    return pl.DataFrame(rows, schema=RESULT, orient="row")


def _apart(shapes: str, data: Path) -> list[fast_engine.Row]:
    command = [sys.executable, "-P", fast_engine.__file__, str(data)]
    ended = subprocess.run(command, input=shapes.encode(), capture_output=True, check=False)
    if ended.returncode:
        said = ended.stderr.decode(errors="replace").strip()
        raise RuntimeError(said or f"it crashed with the status {ended.returncode}")
    return list(map(tuple, json.loads(ended.stdout)))
