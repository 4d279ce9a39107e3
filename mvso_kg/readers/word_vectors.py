"""Word vectors that exist already: word2vec's text or binary format, or GloVe's."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mvso_kg.base.errors import InputError, needs_extra, one_line
from mvso_kg.readers.streams import Stream, streams

Vector = NDArray[np.float32]


def read_word_vectors(path: Path, wanted: set[str]) -> dict[str, Vector]:
    """The vectors of these lower-case words. One that the file has only with capitals counts."""
    stream, *others = streams([path])
    if others:
        raise InputError("this holds several files. Give the one with the vectors", path)
    is_binary = stream.name.suffix.lower() == ".bin"
    found: dict[str, Vector] = {}
    for word, vector in _binary(stream, wanted) if is_binary else _text(stream, wanted):
        if word in wanted or word.lower() not in found:
            found[word.lower()] = vector
    return found


def _text(stream: Stream, wanted: set[str]) -> Iterator[tuple[str, Vector]]:
    """Only the wanted lines are parsed, so a file of millions takes no memory."""
    width = 0
    for block in stream.blocks():
        for line, text in enumerate(block.text.split("\n"), block.line):
            word, *rest = text.split(None, 1) or [""]
            if not width and rest and not (word.isdigit() and rest[0].strip().isdigit()):
                width = len(rest[0].split())
            if word.lower() not in wanted or not rest:
                continue
            cells = rest[0].replace(",", ".").split()
            if len(cells) > width and not cells[0].lstrip("+-")[:1].isdigit():
                continue  # a token with a space in it, as some of GloVe's have
            try:
                vector = np.array(cells, np.float32)
            except ValueError:
                vector = np.array([], np.float32)
            if len(vector) != width or not np.isfinite(vector).all():
                raise InputError(f"{word!r} is not followed by {width} numbers", str(stream), line)
            yield word, vector


def _binary(stream: Stream, wanted: set[str]) -> Iterator[tuple[str, Vector]]:
    with needs_extra("words"):
        from gensim.models import KeyedVectors

    try:
        vectors = KeyedVectors.load_word2vec_format(
            str(stream.path.resolve()), binary=True, unicode_errors="replace"
        )
    except (ValueError, EOFError, MemoryError) as error:
        raise InputError(
            f"not word2vec's binary format ({one_line(error)})", str(stream)
        ) from error
    for word in vectors.index_to_key:
        if word.lower() in wanted and np.isfinite(vectors[word]).all():
            yield word, vectors[word]
