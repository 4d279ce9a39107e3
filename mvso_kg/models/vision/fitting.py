"""The training loop. A run that is stopped goes on from its last checkpoint, to the same result."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from mvso_kg.base.arrays import Rows
from mvso_kg.base.errors import InputError
from mvso_kg.base.progress import Progress
from mvso_kg.models.vision.device import device
from mvso_kg.models.vision.networks import Network, load_tensors, save_tensors

CHECKPOINT_SECONDS = 120.0
# A pretrained body learns more slowly than the new head, and both slow tenfold for the last third.
_CNN_SHARES, _LATE_SHARE = (10, 0.3), 0.1

Inputs = Callable[[Rows], torch.Tensor]
"""Gives the network's input for these examples."""


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch: int
    learning_rate: float
    seed: int

    def rate_at(self, step: int, steps: int) -> float:
        return self.learning_rate * (_LATE_SHARE if 3 * step >= 2 * steps else 1)


def fit(
    network: Network,
    inputs: Inputs,
    labels: Rows,
    rows: Rows,
    schedule: Schedule,
    checkpoint: Path,
    progress: Progress,
) -> None:
    """Train on these `rows`. The checkpoint's name must stand for all the other arguments."""
    network.to(device()).train()
    groups = [{"params": list(part.parameters())} for part in (network.head, network.body)]
    optimiser = torch.optim.AdamW([group for group in groups if group["params"]], fused=True)
    per_epoch = math.ceil(len(rows) / schedule.batch)
    steps, start = schedule.epochs * per_epoch, _resume(network, optimiser, checkpoint)
    shares = (1,) if network.is_head else _CNN_SHARES
    order: dict[int, list[Rows]] = {}

    def batch_at(step: int) -> tuple[Rows, torch.Tensor]:
        epoch, n = divmod(step, per_epoch)
        if epoch not in order:
            order.clear()
            order[epoch] = np.array_split(
                np.random.default_rng([schedule.seed, epoch]).permutation(rows), per_epoch
            )
        return order[epoch][n], inputs(order[epoch][n])

    saved = time.monotonic()
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(batch_at, start)
        for step in range(start, steps):
            progress("Training", step, steps)
            batch, data = coming.result()
            coming = reader.submit(batch_at, step + 1)
            torch.manual_seed(schedule.seed + step)
            data = data.to(device())
            if not network.is_head:
                data = torch.where(
                    torch.rand(len(data), 1, 1, 1, device=device()) < 0.5, data.flip(-1), data
                )
            for group, share in zip(optimiser.param_groups, shares, strict=True):
                group["lr"] = share * schedule.rate_at(step, steps)
            loss = torch.nn.functional.cross_entropy(
                network(data), torch.from_numpy(labels[batch]).to(device())
            )
            if not loss.isfinite():
                raise InputError("the training diverged. Lower the learning rate")
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            if time.monotonic() - saved >= CHECKPOINT_SECONDS:
                moments = optimiser.state_dict()["state"]
                tensors = {
                    f"{n}/{key}": value
                    for n, state in moments.items()
                    for key, value in state.items()
                }
                save_tensors(checkpoint, network.state_dict() | tensors, {"step": step + 1})
                saved = time.monotonic()
    network.eval()


def _resume(network: Network, optimiser: torch.optim.Optimizer, checkpoint: Path) -> int:
    if not checkpoint.exists():
        return 0
    tensors, about = load_tensors(checkpoint)
    network.load_state_dict({name: value for name, value in tensors.items() if "/" not in name})
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for name in (name for name in tensors if "/" in name):
        number, key = name.split("/")
        moments.setdefault(int(number), {})[key] = tensors[name].clone()
    optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
    return int(about["step"])


def top_accuracies(
    network: Network, inputs: Inputs, labels: Rows, rows: Rows, batch: int
) -> tuple[float, float]:
    """The shares of `rows` whose class ranks first, and in the first five (2015, Table 4)."""
    ranks = []
    with torch.inference_mode():
        for part in np.array_split(rows, math.ceil(len(rows) / batch)):
            logits = np.asarray(network(inputs(part).to(device())).cpu())
            ranks.append((logits >= logits[np.arange(len(part)), labels[part], None]).sum(axis=1))
    rank = np.concatenate(ranks)
    return float((rank <= 1).mean()), float((rank <= 5).mean())
