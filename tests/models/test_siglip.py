from pathlib import Path

import torch
from support import oasis

from mvso_kg.models.vision import device
from mvso_kg.models.vision.siglip import Siglip


def test_int8_agrees_with_the_published_model(data, tmp_path, monkeypatch):
    photos = torch.stack(
        [device.pixels(Path(p).read_bytes()) for p in oasis(data)["path"].gather_every(93)]
    )
    monkeypatch.setenv("MVSO_KG_CACHE", str(tmp_path))
    vectors = []
    for is_int8 in (True, False):
        monkeypatch.setattr(device, "prefers_int8", lambda is_int8=is_int8: is_int8)
        model = Siglip()
        vectors.append(
            (model.photo_vectors(photos), model.text_vectors(["happy dog", "黑猫"], keep=False))
        )
    for ours, theirs, least in zip(*vectors, (0.97, 0.995), strict=True):
        assert (ours * theirs).sum(axis=1).min() > least
