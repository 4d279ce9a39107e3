import numpy as np
import polars as pl
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from mvso_kg.base.progress import silent
from mvso_kg.models.vision import fitting
from mvso_kg.models.vision.affect import Resemblance
from mvso_kg.models.vision.networks import Network
from mvso_kg.photos.examples import split

LABELS = np.arange(40) % 4
VECTORS = torch.eye(768)[LABELS]


def trained(checkpoint, progress=silent):
    torch.manual_seed(0)
    network = Network("head", 4, pretrained=False)
    schedule = fitting.Schedule(epochs=3, batch=8, learning_rate=0.05, seed=0)
    fitting.fit(network, VECTORS.__getitem__, LABELS, np.arange(40), schedule, checkpoint, progress)
    return network


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
    steps = []

    def stop_once(_, step, total):
        steps.append(step)
        if len(steps) == 8:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "a", stop_once)
    resumed = trained(tmp_path / "a", stop_once)
    assert steps == [*range(8), *range(7, 15)]
    assert torch.equal(resumed.head.weight, trained(tmp_path / "b").head.weight)
    assert fitting.top_accuracies(resumed, VECTORS.__getitem__, LABELS, np.arange(40), 8) == (1, 1)


def test_alexnet_takes_a_step():
    network = Network("alexnet", 3, pretrained=False)
    network(torch.zeros(2, 3, 224, 224, dtype=torch.uint8)).sum().backward()
    assert network.body.features[0].weight.grad.abs().sum() > 0


@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from([None, *"uvwxyz"])), min_size=1))
def test_an_uploader_stays_on_one_side(photos):
    rows = pl.DataFrame(photos, {"label": str, "uploader": str}, orient="row")
    rows = split(rows.with_columns(language=pl.lit("en"), file=pl.int_range(pl.len()).cast(str)), 0)
    known = rows.drop_nulls("uploader")
    assert known.n_unique(["uploader", "is_test"]) == known["uploader"].n_unique()
    assert rows.height == len(photos)


def test_a_photo_takes_the_values_of_the_labels_that_it_resembles():
    resemblance = Resemblance(np.eye(2, dtype=np.float32), np.array([1, -1], np.float32))
    # The weights are in the ratio exp(30 * 0.1) to 1.
    assert resemblance.mean_for(np.array([[0.1, 0]], np.float32)) == pytest.approx(np.tanh(1.5))
