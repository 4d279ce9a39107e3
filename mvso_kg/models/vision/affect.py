"""A photo's sentiment and emotions, from the ANPs that it resembles, and from no ratings."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from mvso_kg.base.arrays import Floats
from mvso_kg.models.vision.cosines import cosines

_SHARPNESS = 30


def smoothed(labels: Floats, scores: Floats) -> Floats:
    """Each label's score as ridge regression on all of them predicts it.

    Lexicons score word by word, so `sexual assault` is positive. Its neighbours correct that.
    """
    centred = labels - labels.mean(axis=0)
    gram = centred.T @ centred
    ridge = (np.trace(gram) / len(gram) + 1e-9) * np.eye(len(gram))
    slope = np.linalg.solve(gram + ridge, centred.T @ (scores - scores.mean()))
    return np.asarray(scores.mean() + centred @ slope, dtype=np.float32)


@dataclass(frozen=True)
class Resemblance:
    """Labels' unit vectors, and a value or a row of values for each."""

    labels: Floats
    values: Floats

    def mean_for(self, photos: Floats) -> Floats:
        """The values' mean, under a softmax of each photo's cosines."""
        weights = softmax(_SHARPNESS * cosines(photos, self.labels), axis=1)
        # Unlike BLAS, einsum adds in the same order whatever the number of photos.
        means = np.einsum("pl,l...->p...", weights, self.values.astype(np.float64))
        return np.asarray(means, dtype=np.float32)
