"""Vectors by their content, kept for the user across graphs, so that nothing is encoded twice."""

import sqlite3
import threading
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np

from mvso_kg.base.arrays import Floats
from mvso_kg.base.files import digest
from mvso_kg.base.progress import Progress, silent
from mvso_kg.base.user_cache import cache_folder
from mvso_kg.models.text.encoder import Encoder


def content_key(content: bytes) -> bytes:
    return blake2b(content, digest_size=16).digest()


def rounded(rows: Floats) -> Floats:
    """As the cache will give them back, so that a first run and a second agree."""
    return rows.astype("<f2").astype(np.float32)


def remembered(encoder: Encoder, texts: Sequence[str], progress: Progress = silent) -> Floats:
    """A row for each string. The model loads only if one is new."""
    store = VectorCache("words", encoder.name, encoder.revision)
    keys = {text: content_key(text.encode()) for text in texts}
    vectors = {text: store.get(key) for text, key in keys.items()}
    if missing := [text for text, vector in vectors.items() if vector is None]:
        rows = rounded(encoder.encode(missing, progress))
        store.put({keys[text]: row for text, row in zip(missing, rows, strict=True)})
        vectors |= zip(missing, rows, strict=True)
    return np.array([vectors[text] for text in texts], np.float32)


class VectorCache:
    """One model's vectors. It only saves time, so a damaged or unwritable one is just empty."""

    def __init__(self, *model: object) -> None:
        self.path = cache_folder() / f"vectors-{digest(*model)}.sqlite"
        self._lock = threading.Lock()
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._database = _connect(self.path)
        except sqlite3.Error as error:
            self._give_up(error)

    def get(self, key: bytes) -> Floats | None:
        with self._lock:
            try:
                row = self._database.execute(
                    "SELECT vector, crc FROM vectors WHERE key = ?", [key]
                ).fetchone()
            except sqlite3.Error as error:
                self._give_up(error)
                return None
        if row is None or not isinstance(row[0], bytes) or zlib.crc32(row[0]) != row[1]:
            return None
        return np.frombuffer(row[0], "<f2").astype(np.float32)

    def put(self, vectors: Mapping[bytes, Floats]) -> None:
        packed = ((key, vector.astype("<f2").tobytes()) for key, vector in vectors.items())
        rows = [(key, vector, zlib.crc32(vector)) for key, vector in packed]
        with self._lock:
            try:
                with self._database:
                    self._database.executemany("REPLACE INTO vectors VALUES (?, ?, ?)", rows)
            except sqlite3.Error as error:
                self._give_up(error)

    def _give_up(self, error: sqlite3.Error) -> None:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            with suppress(OSError):
                self.path.unlink()
        self._database = _connect("")  # a temporary file, for the rest of this run


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=60, check_same_thread=False)
    database.execute("PRAGMA page_size = 16384")
    database.execute(
        "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB, crc INT)"
    )
    return database
