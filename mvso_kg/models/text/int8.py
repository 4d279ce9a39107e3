"""A BERT sentence encoder in int8 on ONNX Runtime, straight from its published files.

Importing torch and transformers would cost more than everything but the encoding itself. Word
embeddings, four fifths of LaBSE, are never loaded: only the rows in use are read.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from mvso_kg.base.arrays import Floats
from mvso_kg.base.cores import cores
from mvso_kg.models.text.bert_graph import bert_session

# Enough rows to fill the matrix kernels, few enough to stay in the processor's cache.
_TOKENS_PER_BATCH = 256


class Int8Bert:
    def __init__(self, files: Mapping[str, Path]) -> None:
        config, limits, pooling = (
            json.loads(files[name].read_text(encoding="utf-8"))
            for name in ("config.json", "sentence_bert_config.json", "1_Pooling/config.json")
        )
        self.dimensions: int = config["hidden_size"]
        weights: Any = safe_open(files["model.safetensors"], framework="numpy")
        with ThreadPoolExecutor(1) as pool:
            session = pool.submit(
                bert_session, weights.get_tensor, config, pooling["pooling_mode_cls_token"]
            )
            self._tokenizer = Tokenizer.from_file(str(files["tokenizer.json"]))
            self._session = session.result()
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(limits["max_seq_length"])
        self._words = weights.get_slice("embeddings.word_embeddings.weight")
        self._positions = (
            weights.get_tensor("embeddings.position_embeddings.weight")
            + weights.get_tensor("embeddings.token_type_embeddings.weight")[0]
        )
        dense = files.get("2_Dense/model.safetensors")
        self._dense = load_file(dense) if dense else None

    def batches(self, texts: Sequence[str]) -> Iterator[tuple[list[int], Floats]]:
        tokens = [self._tokenizer.encode(text.strip()).ids for text in texts]
        by_length = defaultdict(list)  # Strings of one length need no padding and no mask.
        for position, ids in enumerate(tokens):
            by_length[len(ids)].append(position)
        batches = []
        for length, positions in by_length.items():
            size = max(1, _TOKENS_PER_BATCH // length)
            batches += [positions[i : i + size] for i in range(0, len(positions), size)]

        # A batch for each core is faster than all cores on each batch.
        pool = ThreadPoolExecutor(cores())
        try:
            rows = pool.map(lambda batch: self._encode([tokens[i] for i in batch]), batches)
            yield from zip(batches, rows, strict=True)
        finally:
            pool.shutdown(cancel_futures=True)

    def _encode(self, tokens: list[list[int]]) -> Floats:
        words = np.array([[self._words[i : i + 1][0] for i in ids] for ids in tokens])
        feed = {"embeddings": words + self._positions[: words.shape[1]]}
        pooled: Floats = self._session.run(None, feed)[0]
        if self._dense:
            # Unlike BLAS, einsum adds in the same order whatever the size of the batch.
            dense = np.einsum("ij,kj->ik", pooled, self._dense["linear.weight"])
            pooled = np.tanh(dense + self._dense["linear.bias"])
        return pooled
