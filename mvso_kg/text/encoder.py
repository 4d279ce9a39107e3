"""Sentence encoders: find a model's files, and turn strings into unit vectors."""

import hashlib
import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from mvso_kg.errors import ModelError, one_line
from mvso_kg.progress import Progress, silent

Floats = NDArray[np.float32]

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
    if choice in MODELS:
        return MODELS[choice]
    folder = Path(choice).expanduser()
    return str(folder.resolve()) if choice and folder.is_dir() else choice


def unit(rows: NDArray[np.floating]) -> Floats:
    """The rows scaled to length 1. A row of zeros stays so."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / np.maximum(lengths, 1e-9)[:, None], dtype=np.float32)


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
        with self._reporting():
            if Path(self.name).is_absolute():
                return _stamp(Path(self.name))
            return self._file("config.json", self._wanted).parent.name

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
        with self._reporting():
            if self.name in _INT8_MODULE_FILES:
                from mvso_kg.text.int8 import Int8Bert

                names = _INT8_FILES + _INT8_MODULE_FILES[self.name]
                return Int8Bert({name: self._file(name, revision) for name in names})

            from mvso_kg.text.stock import StockModel

            if not Path(self.name).is_absolute():
                return StockModel(self._repository, revision)
            if self._wanted not in (None, revision):
                raise ValueError("its files have changed since the stored vectors were made")
            return StockModel(self.name, None)

    @property
    def _repository(self) -> str:
        return self.name if "/" in self.name else f"sentence-transformers/{self.name}"

    def _file(self, name: str, revision: str | None) -> Path:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        cached = try_to_load_from_cache(self._repository, name, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(hf_hub_download(self._repository, name, revision=revision))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Keep the libraries quiet, and turn their many kinds of failure into one."""
        before = logging.root.manager.disable
        logging.disable(logging.CRITICAL)
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except Exception as error:
            raise ModelError(f"cannot load the model {self.name}: {one_line(error)}") from error
        finally:
            logging.disable(before)


def _stamp(folder: Path) -> str:
    """A digest of a folder's files. Large ones are sampled, as `search` must not read gigabytes."""
    if not folder.is_dir():
        raise FileNotFoundError("there is no such folder")
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not path.is_file() or "/." in f"/{name}":
            continue
        size = path.stat().st_size
        digest.update(f"{name}\0{size}\0".encode())
        block = 1 << 16
        with path.open("rb") as file:
            for start in range(0, size, max(block, size // 256)):
                file.seek(start)
                digest.update(file.read(block))
    return digest.hexdigest()[:40]
