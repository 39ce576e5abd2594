"""A small fitted model over named features: a linear part, and one hidden layer beside it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from namesake.indexer.text.bags import Floats

Features = Mapping[str, ArrayLike]
"""By name. The values broadcast to the shape of the first."""


@dataclass(frozen=True)
class Classifier:
    features: list[str]
    weights: Floats
    """(1 + units, features): the linear part, then the hidden units."""
    biases: Floats
    """(1 + units,)."""
    outputs: Floats
    """(1 + units,): the first is 1."""

    def logits(self, features: Features) -> Floats:
        """In the shape of the features."""
        columns, shape = stack(features, self.features)
        activities = self.weights @ columns
        activities += self.biases[:, None]
        np.maximum(activities[1:], np.zeros_like(activities[0]), out=activities[1:])
        logits: Floats = (self.outputs @ activities).reshape(shape)
        return logits

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        weights, biases, outputs = list(stored["weights"].values()), stored["biases"], stored["outputs"]
        return cls(list(stored["weights"]), *(np.array(each, np.float32).T for each in (weights, biases, outputs)))


def stack(features: Features, names: list[str]) -> tuple[Floats, tuple[int, ...]]:
    """(names, values), and the shape that each row had."""
    shape = np.shape(next(iter(features.values())))
    columns = np.empty((len(names), *shape), np.float32)
    for row, name in enumerate(names):
        columns[row] = features[name]
    return columns.reshape(len(names), -1), shape


def logistic(logits: Floats) -> Floats:
    probabilities: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)
    return probabilities


def softmax_with_none(logits: Floats) -> Floats:
    """Probabilities along the last axis, beside one more answer whose logit is 0. That one gets what is left of 1."""
    top = logits.max(axis=-1, keepdims=True, initial=0)
    odds = np.exp(logits - top)
    shares: Floats = odds / (odds.sum(axis=-1, keepdims=True) + np.exp(-top))
    return shares
