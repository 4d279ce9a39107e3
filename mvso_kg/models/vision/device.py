"""Where a model runs, in what precision, and how pixels get there."""

import warnings
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from mvso_kg.base.arrays import Floats
from mvso_kg.base.cores import cores
from mvso_kg.base.errors import needs_extra
from mvso_kg.base.workers import threads
from mvso_kg.models.vision.photos import SIDE, BadPhoto, is_plain_jpeg, square

with needs_extra("vision"):
    import torch
    from torchvision.io import ImageReadMode, decode_jpeg
    from torchvision.transforms.v2.functional import resize

Prepared = bytes | torch.Tensor
"""A JPEG for the device to decode, or pixels."""


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@cache
def precision() -> torch.dtype:
    """bf16 is several times faster where the processor has it, and slower where it has not."""
    if device().type == "cuda":
        has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        abilities = torch.cpu.get_capabilities()
        has_bf16 = any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if has_bf16 else torch.float32


def prefers_int8() -> bool:
    return device().type == "cpu" and precision() == torch.float32


def decodes_on_device() -> bool:
    return device().type == "cuda"


def batch_size() -> int:
    return 256 if device().type == "cuda" else max(8, 2 * cores())


def in_fixed_batches(
    model: Callable[[torch.Tensor], torch.Tensor], inputs: torch.Tensor, per_core: int = 1
) -> Floats:
    """The model's row for each input, which is the same whatever other inputs come with it.

    torch chooses its kernels by a batch's shape and the number of threads, and they round
    differently, which in bf16 shows in the third decimal. So every batch is padded to one size,
    and on a processor each runs on a single core.
    """
    is_gpu = device().type == "cuda"
    size = batch_size() if is_gpu else per_core
    batches = torch.split(inputs, size)

    def run(batch: torch.Tensor) -> Floats:
        padded = batch.new_zeros((size, *batch.shape[1:]))
        padded[: len(batch)] = batch
        with torch.inference_mode():
            return np.asarray(model(padded)[: len(batch)].float().cpu())

    def run_on_one_core(batch: torch.Tensor) -> Floats:
        torch.set_num_threads(1)
        return run(batch)

    if is_gpu:
        return np.concatenate([run(batch) for batch in batches])
    usual_threads = torch.get_num_threads()
    try:
        with threads(ahead=len(inputs)) as workers:
            return np.concatenate(list(workers.map(run_on_one_core, batches)))
    finally:
        torch.set_num_threads(usual_threads)


def pixels(data: bytes, side: int = SIDE) -> torch.Tensor:
    return torch.from_numpy(np.array(square(data, side))).permute(2, 0, 1)


def prepared(data: bytes) -> Prepared:
    """The part of the work that a reading thread does."""
    return data if decodes_on_device() and is_plain_jpeg(data) else pixels(data)


def on_device(photos: Sequence[Prepared]) -> list[torch.Tensor | BadPhoto]:
    """Each as bytes shaped (3, SIDE, SIDE), or as the reason why it is not."""
    jpegs = [photo for photo in photos if isinstance(photo, bytes)]
    try:
        with warnings.catch_warnings(action="ignore"):
            raw = [torch.frombuffer(data, dtype=torch.uint8) for data in jpegs]
            whole = iter(decode_jpeg(raw, ImageReadMode.RGB, device()) if raw else ())
    except RuntimeError:  # one of them is damaged, and Pillow can tell which
        return [_by_pillow(photo) for photo in photos]
    return [
        resize(next(whole), [SIDE, SIDE]) if isinstance(photo, bytes) else photo.to(device())
        for photo in photos
    ]


def _by_pillow(photo: Prepared) -> torch.Tensor | BadPhoto:
    try:
        return (pixels(photo) if isinstance(photo, bytes) else photo).to(device())
    except BadPhoto as error:
        return error
