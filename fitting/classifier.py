"""Fitting a `Classifier` by maximum likelihood."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from namesake.ranker.arrays.runs import Runs
from namesake.ranker.grouping.classifier import Classifier, Features, stack
from namesake.ranker.training.adamw import adamw

_STEPS, _STEP, _RATE = 1_500, 512, 0.015
_DECAY = 0.6
"""Strong, since the labelled lists are few."""


class Choices(NamedTuple):
    """Some choices, each between a few options and none. A yes-or-no question has one option."""

    features: Features
    """Each (choices, options)."""
    answers: np.ndarray
    """(choices,): the right option, or -1 for none."""
    weights: np.ndarray
    """(choices,): 0 leaves a choice out."""


def fit(examples: Sequence[Choices], units: int, base: str = "", seed: int = 0) -> Classifier:
    """On choices drawn by weight.

    The feature `base` is a logit already. Only a correction to it is learned, so it stands where the rest says nothing.
    """
    names = list(examples[0].features)
    values, runs, answers, chances = _table(examples, names)
    random = np.random.default_rng(seed)
    drawn = random.choice(len(runs), (_STEPS, _STEP), p=chances / chances.sum())
    sample = values[runs.starts[drawn[:100].ravel()] + random.integers(runs.sizes[drawn[:100].ravel()])]
    mean, scale = sample.mean(axis=0), 1 / (sample.std(axis=0) + 0.01)
    offset = np.array([name == base for name in names], np.float32)
    offsets, values = values @ offset, (values - mean) * scale

    shapes = [(1 + units, len(names)), (1 + units,), (1 + units,)]
    parameters = weights, biases, outputs = [0.2 * random.standard_normal(shape, np.float32) for shape in shapes]

    def gradients(chosen: np.ndarray) -> list[np.ndarray]:
        outputs[0] = 1
        rows, own = runs.rows(chosen)
        return _gradients(parameters, values[rows], offsets[rows], own, answers[chosen])

    adamw(parameters, gradients, drawn, _RATE, _DECAY)
    outputs[0] = 1
    biases, weights = biases - weights @ (mean * scale), weights * scale
    weights[0] += offset
    return Classifier(names, weights, biases, outputs)


def to_json(classifier: Classifier) -> dict:
    def rounded(values: np.ndarray) -> list[float]:
        return [float(f"{value:.4g}") for value in values]

    weights = dict(zip(classifier.features, map(rounded, classifier.weights.T), strict=True))
    return {"weights": weights, "biases": rounded(classifier.biases), "outputs": rounded(classifier.outputs)}


def _table(examples: Sequence[Choices], names: list[str]) -> tuple[np.ndarray, Runs, np.ndarray, np.ndarray]:
    """(options, features), the options of each choice, and its answer and weight."""
    parts = []
    for features, answers, weights in examples:
        columns, used = stack(features, names)[0], np.flatnonzero(weights)
        if columns.size and len(used):
            values = columns.T.reshape(len(answers), -1, len(names))[used]
            parts.append(
                (values.reshape(-1, len(names)), np.full(len(used), values.shape[1]), answers[used], weights[used])
            )
    values, sizes, answers, weights = map(np.concatenate, zip(*parts, strict=True))
    return values, Runs(sizes), answers, weights.astype(float)


def _gradients(
    parameters: list[np.ndarray], inputs: np.ndarray, offsets: np.ndarray, runs: Runs, answers: np.ndarray
) -> list[np.ndarray]:
    weights, biases, outputs = parameters
    activities = inputs @ weights.T + biases
    active = activities > 0
    active[:, 0] = True
    activities *= active
    errors, _ = runs.softmax(activities @ outputs + offsets, np.zeros(len(runs), np.float32))
    errors[(runs.starts + answers)[answers >= 0]] -= 1
    of_activities = np.outer(errors, outputs) * active
    return [of_activities.T @ inputs, of_activities.sum(axis=0), errors @ activities]
