"""The optimiser of the linker's networks and of the search's classifiers."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from namesake.indexer.text.bags import Floats, Indices


def adamw(
    weights: Sequence[Floats],
    gradients_of: Callable[[Indices], Iterable[Floats]],
    steps: Sequence[Indices] | Indices,
    rate: float,
    decay: float,
) -> None:
    """AdamW (Loshchilov and Hutter, 2019), in place, at a rate that falls to zero. Each step is some examples."""
    means, squares = [0 * each for each in weights], [0 * each for each in weights]
    for number, examples in enumerate(steps):
        for weight, gradient, mean, square in zip(weights, gradients_of(examples), means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= rate * (1 - number / len(steps)) * (mean / (np.sqrt(square) + 1e-6) + decay * weight)
