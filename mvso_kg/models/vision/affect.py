"""A photo's sentiment and emotions, from the ANPs that it resembles, and from no ratings."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from mvso_kg.base.arrays import Floats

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
        weights = softmax(_SHARPNESS * photos @ self.labels.T, axis=1)
        return np.asarray(weights @ self.values, dtype=np.float32)
