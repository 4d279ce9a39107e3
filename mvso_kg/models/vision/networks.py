"""Trainable detectors: a linear head on SigLIP's features, or a whole CNN."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import InputError, needs_extra, one_line
from mvso_kg.base.files import drafting, sha256
from mvso_kg.models.text.hub import loading
from mvso_kg.models.vision.batches import PhotoModel
from mvso_kg.models.vision.device import device, in_fixed_batches, precision
from mvso_kg.models.vision.siglip import siglip

with needs_extra("vision"):
    import torch
    from safetensors import SafetensorError, safe_open
    from safetensors.torch import save_file

HEAD = "head"
LAYERS = ("features", "logits", "softmax")
_IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
_FEATURE_SCALE = 20.0  # unit vectors are too short for a head to learn from in a few epochs


class Network(torch.nn.Module):
    """A body that gives features, and a linear head that gives a score for each class."""

    def __init__(self, model: str, classes: int, pretrained: bool) -> None:
        super().__init__()
        self.is_head = model == HEAD
        self.body, width = (torch.nn.Identity(), 768) if self.is_head else _body(model, pretrained)
        self.head = torch.nn.Linear(width, classes)

    def features(self, inputs: torch.Tensor) -> torch.Tensor:
        """From SigLIP's vectors, or from pixels as bytes."""
        if self.is_head:
            return _FEATURE_SCALE * inputs.float()
        mean, spread = (torch.tensor(row, device=inputs.device)[:, None, None] for row in _IMAGENET)
        normalised = ((inputs / 255 - mean) / spread).contiguous(memory_format=torch.channels_last)
        with torch.autocast(device().type, torch.bfloat16, enabled=precision() == torch.bfloat16):
            features: torch.Tensor = self.body(normalised)
        return features.float()

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.head(self.features(inputs))
        return logits


def _body(model: str, pretrained: bool) -> tuple[torch.nn.Module, int]:
    # A bank's file names its model, and timm would take a hub address there.
    if not re.fullmatch(r"[\w.]+", model):
        raise InputError(
            f"a model is {HEAD}, alexnet, or one of timm's such as resnet18, not {model!r}"
        )
    with loading(model):
        if model == "alexnet":
            from torchvision.models import alexnet

            body = alexnet(weights="DEFAULT" if pretrained else None, progress=False)
            body.classifier[-1] = torch.nn.Identity()
            return body, 4096
        import timm

        other: Any = timm.create_model(model, pretrained=pretrained, num_classes=0)
        return other, other.head_hidden_size


def save_tensors(path: Path, tensors: dict[str, torch.Tensor], about: dict[str, Any]) -> None:
    with drafting(path) as draft:
        try:
            save_file(
                {k: v.cpu().contiguous() for k, v in tensors.items()},
                draft,
                {"mvso-kg": json.dumps(about)},
            )
        except SafetensorError as error:
            raise InputError(f"cannot be written ({one_line(error)})", path) from error


def load_tensors(path: Path) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    try:
        file: Any = safe_open(path, "pt")
        about = json.loads(file.metadata()["mvso-kg"])
        return {name: file.get_tensor(name) for name in file.keys()}, about  # noqa: SIM118
    except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            "this is damaged, or is not a file that `mvso-kg train` wrote", path
        ) from error


@dataclass(frozen=True)
class Bank:
    """One language's trained detectors."""

    path: Path
    language: str
    model: str
    classes: list[str]
    split: str
    """Names the split into training and test photos."""
    network: Network

    @classmethod
    def open(cls, path: Path) -> "Bank":
        tensors, about = load_tensors(path)
        try:
            network = Network(about["model"], len(about["classes"]), pretrained=False)
            network.load_state_dict(tensors)
            return cls(
                path,
                about["language"],
                about["model"],
                about["classes"],
                about["split"],
                network.to(device()).eval(),
            )
        except (KeyError, RuntimeError) as error:
            raise InputError(f"this is not a whole bank ({one_line(error)})", path) from error

    @property
    def encoder(self) -> PhotoModel:
        """What gives the features that the head reads."""
        return siglip() if self.network.is_head else self

    @cached_property
    def identity(self) -> tuple[object, ...]:
        return (sha256(self.path),)

    def photo_vectors(self, pixels: torch.Tensor) -> Floats:
        return in_fixed_batches(self.network.features, pixels)

    def layer(self, name: str, vectors: Floats) -> Floats:
        """One of `LAYERS`, from the vectors of `encoder`."""
        if name == "features":
            return vectors
        with torch.inference_mode():
            rows = torch.from_numpy(vectors).to(device())
            features = self.network.features(rows) if self.network.is_head else rows
            # In single precision the last digits would depend on the number of rows.
            head = self.network.head
            logits = features.double() @ head.weight.double().T + head.bias.double()
            result = logits.softmax(dim=1) if name == "softmax" else logits
            return np.asarray(result.float().cpu())


def open_banks(folder: Path) -> list[Bank]:
    if not (paths := [folder] if folder.is_file() else sorted(folder.glob("*.safetensors"))):
        raise InputError("there is no bank here. `mvso-kg train` makes one", folder)
    return [Bank.open(path) for path in paths]
