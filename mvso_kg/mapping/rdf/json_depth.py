"""Stops deep JSON on its way to the JSON-LD parser, which would overflow the stack."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from mvso_kg.base.errors import InputError

MOST_LEVELS = 1000
_OTHER_BYTES = bytes(set(range(256)) - set(b'"[]{}'))
_STEP = np.zeros(256, np.int8)
_STEP[list(b"[{")] = 1
_STEP[list(b"]}")] = -1


def shallow_json(chunks: Iterable[bytes], path: Path) -> Iterator[bytes]:
    """The same chunks, each once its brackets outside strings are counted."""
    depth, in_string, backslash = 0, False, b""
    for chunk in chunks:
        unescaped = (backslash + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        backslash = b"\\" if unescaped.endswith(b"\\") else b""
        marks = np.frombuffer(unescaped.translate(None, _OTHER_BYTES), np.uint8)
        if marks.size:
            quoted = np.logical_xor.accumulate(marks == ord('"')) ^ in_string
            depths = depth + np.cumsum(np.where(quoted, 0, _STEP[marks]))
            if depths.max() > MOST_LEVELS:
                raise InputError(
                    f"the JSON is nested too deeply: the limit is {MOST_LEVELS:,} levels. List the"
                    " nodes side by side under @graph, and link them by @id",
                    path,
                )
            depth, in_string = depths[-1], quoted[-1]
        yield chunk
