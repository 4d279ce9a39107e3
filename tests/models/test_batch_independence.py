"""A photo's results are the same bits whatever other photos come with it, or are cached."""

from pathlib import Path

import numpy as np
import pytest
import torch
from support import oasis

from mvso_kg.base.arrays import unit
from mvso_kg.models.text.cache import rounded
from mvso_kg.models.vision import device
from mvso_kg.models.vision.affect import Resemblance
from mvso_kg.models.vision.batches import Skipped, encoded
from mvso_kg.models.vision.cosines import cosines
from mvso_kg.models.vision.networks import HEAD, Bank, Network
from mvso_kg.models.vision.siglip import siglip


def assert_rows_are_independent(compute, inputs):
    together = compute(inputs)
    for size in (1, 3):
        parts = [compute(inputs[start : start + size]) for start in range(0, len(inputs), size)]
        np.testing.assert_array_equal(np.concatenate(parts), together)


def unit_vectors(count):
    return rounded(unit(np.random.default_rng(count).normal(size=(count, 768))))


def untrained_bank(model):
    network = Network(model, classes=50, pretrained=False).to(device.device()).eval()
    return Bank(Path(), "en", model, [], "", network)


def test_a_vector_does_not_depend_on_what_is_cached(data, tmp_path, monkeypatch):
    files = [Path(path) for path in oasis(data)["path"].head(3)]

    def vectors(cache, files):
        monkeypatch.setenv("MVSO_KG_CACHE", str(tmp_path / cache))
        [(_, rows)] = encoded(siglip(), files, Skipped())
        return rows

    vectors("warm", files[:2])  # which leaves the last photo to be encoded alone
    np.testing.assert_array_equal(vectors("warm", files), vectors("cold", files))


@pytest.mark.slow
def test_label_vectors(tmp_path, monkeypatch):
    monkeypatch.setenv("MVSO_KG_CACHE", str(tmp_path))
    labels = ["happy dog", "黑猫", "old house", "bella ragazza", "dark sky"]
    assert_rows_are_independent(lambda texts: siglip().text_vectors(texts, keep=False), labels)


def test_a_cnns_features():
    pixels = torch.from_numpy(np.random.default_rng(0).integers(0, 256, (4, 3, 64, 64), np.uint8))
    assert_rows_are_independent(
        untrained_bank("resnet18").photo_vectors, pixels.to(device.device())
    )


def test_a_banks_scores():
    bank = untrained_bank(HEAD)
    assert_rows_are_independent(lambda rows: bank.layer("softmax", rows), unit_vectors(40))


def test_cosines():
    labels = unit_vectors(500)
    assert_rows_are_independent(lambda photos: cosines(photos, labels), unit_vectors(40))


@pytest.mark.parametrize("shape", [(500,), (500, 24)], ids=["sentiment", "emotions"])
def test_affect(shape):
    values = np.random.default_rng(0).random(shape, np.float32)
    assert_rows_are_independent(Resemblance(unit_vectors(500), values).mean_for, unit_vectors(40))


def test_the_model_sees_one_shape_and_torch_keeps_its_threads():
    shapes, usual_threads = set(), torch.get_num_threads()

    def doubled(batch):
        shapes.add(batch.shape)
        return 2 * batch

    inputs = torch.arange(14.0).reshape(7, 2)
    np.testing.assert_array_equal(device.in_fixed_batches(doubled, inputs, per_core=4), 2 * inputs)
    assert len(shapes) == 1
    assert torch.get_num_threads() == usual_threads
