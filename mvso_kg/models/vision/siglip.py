"""SigLIP 2: photos, and phrases in any language, as unit vectors in one space."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from scipy.special import expit

from mvso_kg.base.arrays import Floats, unit
from mvso_kg.base.errors import needs_extra
from mvso_kg.base.progress import Progress, silent
from mvso_kg.models.text.cache import VectorCache, content_key, rounded
from mvso_kg.models.text.hub import hub_file, loading, revision_of

if TYPE_CHECKING:
    import torch

MODEL = "google/siglip2-base-patch16-224"
# It was trained on lower case, padded to this length, and reads its last token. Shorter is wrong.
_TOKENS = 64
_TEXTS_A_CORE = 4  # as many tokens as a photo has, which fills the matrix kernels


class Siglip:
    """Each tower loads when something is not in the cache."""

    name = MODEL

    def __init__(self) -> None:
        self.revision = revision_of(MODEL)
        self.identity = (MODEL, self.revision)

    def probabilities(self, cosines: Floats) -> Floats:
        """The model's own chance that a phrase is a photo's whole caption. Most are small."""
        scale, bias = self._calibration
        return np.asarray(expit(scale * cosines + bias), dtype=np.float32)

    def photo_vectors(self, pixels: "torch.Tensor") -> Floats:
        return self._vision(pixels)

    def text_vectors(
        self, texts: Sequence[str], progress: Progress = silent, keep: bool = True
    ) -> Floats:
        store = VectorCache("texts", *self.identity)
        lower = [text.replace("İ", "i").lower() for text in texts]
        keys = {text: content_key(text.encode()) for text in lower}
        vectors = {text: store.get(key) for text, key in keys.items()}
        missing = [text for text, vector in vectors.items() if vector is None]
        for batch in _batches(missing, progress):
            ids = np.array([tokens.ids for tokens in self._tokenizer.encode_batch(batch)])
            rows = rounded(self._text(ids))
            vectors |= zip(batch, rows, strict=True)
            if keep:
                store.put({keys[text]: row for text, row in zip(batch, rows, strict=True)})
        return np.array([vectors[text] for text in lower], np.float32)

    @cached_property
    def _calibration(self) -> tuple[float, float]:
        scale, bias = (
            self._weights.get_tensor(name).item() for name in ("logit_scale", "logit_bias")
        )
        return float(np.exp(scale)), bias

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        with loading(MODEL):
            tokenizer = Tokenizer.from_file(str(hub_file(MODEL, "tokenizer.json", self.revision)))
        tokenizer.enable_padding(length=_TOKENS)
        tokenizer.enable_truncation(_TOKENS)
        return tokenizer

    @cached_property
    def _weights(self) -> Any:
        with loading(MODEL):
            return safe_open(hub_file(MODEL, "model.safetensors", self.revision), "numpy")

    @cached_property
    def _vision(self) -> Callable[["torch.Tensor"], Floats]:
        from mvso_kg.models.vision.device import in_fixed_batches, prefers_int8

        if prefers_int8():
            from mvso_kg.models.vision.siglip_int8 import vision_tower

            encode = vision_tower(self._weights)
            return lambda pixels: encode(pixels.numpy())
        tower = self._tower("SiglipVisionModel")

        def pooled(pixels: "torch.Tensor") -> Any:
            return tower(pixel_values=(pixels / 127.5 - 1).to(tower.dtype)).pooler_output

        return lambda pixels: unit(in_fixed_batches(pooled, pixels))

    @cached_property
    def _text(self) -> Callable[[NDArray[np.int64]], Floats]:
        import torch

        from mvso_kg.models.vision.device import in_fixed_batches, prefers_int8

        if prefers_int8():
            from mvso_kg.models.vision.siglip_int8 import text_tower

            return text_tower(self._weights)
        tower = self._tower("SiglipTextModel")

        def pooled(ids: torch.Tensor) -> Any:
            return tower(input_ids=ids.to(tower.device)).pooler_output

        return lambda ids: unit(in_fixed_batches(pooled, torch.from_numpy(ids), _TEXTS_A_CORE))

    def _tower(self, kind: str) -> Any:
        from mvso_kg.models.vision.device import device, precision

        with loading(MODEL):
            with needs_extra("vision"):
                import transformers

            transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
            folder = hub_file(MODEL, "model.safetensors", self.revision).parent
            tower = getattr(transformers, kind).from_pretrained(folder, dtype=precision())
            return tower.to(device()).eval()


def _batches(texts: list[str], progress: Progress) -> Iterator[list[str]]:
    if not texts:  # so that torch is not imported
        return
    from mvso_kg.models.vision.device import batch_size

    size = _TEXTS_A_CORE * batch_size()
    for start in range(0, len(texts), size):
        progress("Encoding labels, once", start, len(texts))
        yield texts[start : start + size]


siglip = cache(Siglip)
