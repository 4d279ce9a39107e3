"""Any model that sentence-transformers can load, in full precision, on a GPU if there is one."""

from collections.abc import Iterator, Sequence

import numpy as np

from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import needs_extra

with needs_extra("models"):
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging as transformers_logging

_STRINGS_PER_REPORT = 512


class StockModel:
    def __init__(self, name: str, revision: str | None) -> None:
        transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._model = SentenceTransformer(
                name, revision=revision, trust_remote_code=False, local_files_only=True
            )
        except Exception:  # A partly cached model fails in many ways; the download settles it.
            self._model = SentenceTransformer(name, revision=revision, trust_remote_code=False)
        self.dimensions: int = self._encode(["dog"]).shape[1]

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Floats]]:
        by_length = sorted(range(len(texts)), key=lambda i: len(texts[i]))
        for start in range(0, len(texts), _STRINGS_PER_REPORT):
            positions = by_length[start : start + _STRINGS_PER_REPORT]
            yield positions, self._encode([texts[i] for i in positions])

    def _encode(self, texts: list[str]) -> Floats:
        rows = self._model.encode(texts, batch_size=64, show_progress_bar=False)
        return np.asarray(rows, dtype=np.float32)
