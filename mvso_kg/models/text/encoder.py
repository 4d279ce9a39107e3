"""Sentence encoders: find a model's files, and turn strings into unit vectors."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np

from mvso_kg.base.arrays import Floats, unit
from mvso_kg.base.progress import Progress, silent
from mvso_kg.base.redaction import LOCAL_MODEL
from mvso_kg.models.text.hub import hub_file, loading, local_folder, located, revision_of

MODELS = {
    "best": "sentence-transformers/LaBSE",
    "fast": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}

# What the int8 path reads. The repositories also hold the weights in several other formats.
_INT8_FILES = ["model.safetensors", "tokenizer.json", "config.json", "sentence_bert_config.json"]
_INT8_MODULE_FILES = {
    MODELS["best"]: ["1_Pooling/config.json", "2_Dense/model.safetensors"],
    MODELS["fast"]: ["1_Pooling/config.json"],
}


def model_name(choice: str) -> str:
    """The full name of `best` or `fast`, a folder's absolute path, or else the name as given."""
    return MODELS.get(choice) or located(choice)


class Model(Protocol):
    """Loaded weights."""

    dimensions: int

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Floats]]:
        """Positions in `texts` with their vectors, in any order, until all are done."""


class Encoder:
    """A model from the Hugging Face hub or a folder. Nothing is fetched or loaded until needed.

    `best` and `fast` run in int8, which was checked against their full precision. Any other model
    runs in sentence-transformers as its authors published it.
    """

    def __init__(self, name: str, revision: str | None = None) -> None:
        self.name = model_name(name)
        self._wanted = revision

    @cached_property
    def revision(self) -> str:
        """The hub commit, or a stamp of a folder's content. A cached model needs no network."""
        return revision_of(self._repository, self._wanted)

    def encode(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        """A unit row for each string."""
        progress("Encoding", 0, len(texts))
        model = self._model
        vectors = np.empty((len(texts), model.dimensions), np.float32)
        done = 0
        for positions, rows in model.batches(texts):
            vectors[positions] = unit(rows)
            done += len(positions)
            progress("Encoding", done, len(texts))
        return vectors

    @cached_property
    def _model(self) -> Model:
        revision = self.revision
        with loading(self.name):
            if self.name in _INT8_MODULE_FILES:
                from mvso_kg.models.text.int8 import Int8Bert

                names = _INT8_FILES + _INT8_MODULE_FILES[self.name]
                return Int8Bert({name: hub_file(self.name, name, revision) for name in names})

            from mvso_kg.models.text.sentence_transformers import StockModel

            if not Path(self._repository).is_absolute():
                return StockModel(self._repository, revision)
            if self._wanted not in (None, revision):
                raise ValueError("its files have changed since the stored vectors were made")
            return StockModel(self._repository, None)

    @property
    def _repository(self) -> str:
        if self.name.startswith(LOCAL_MODEL):
            return local_folder(self.name, self._wanted)
        is_bare = "/" not in self.name and not Path(self.name).is_absolute()
        return f"sentence-transformers/{self.name}" if is_bare else self.name


def shared_encoder(name: str, revision: str | None = None) -> Encoder:
    """The same object for the same model, so that it loads once."""
    named = Encoder(name, revision)
    return _loaded(named.name, named.revision)


_loaded = lru_cache(maxsize=2)(Encoder)
