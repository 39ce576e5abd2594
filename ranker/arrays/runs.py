"""Arrays in which each mention owns a run of rows, one for each of its candidates."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.bags import Floats, Indices, ranges


class Runs:
    """A run can be empty."""

    def __init__(self, sizes: Indices) -> None:
        self.sizes = sizes
        self.starts = sizes.cumsum() - sizes
        self.owner = np.arange(len(sizes)).repeat(sizes)
        self._filled = sizes.nonzero()[0]

    def __len__(self) -> int:
        return len(self.sizes)

    def rows(self, chosen: Indices) -> tuple[Indices, "Runs"]:
        """Of some of the runs, and those runs alone."""
        return ranges(self.starts[chosen], self.starts[chosen] + self.sizes[chosen])[1], Runs(self.sizes[chosen])

    def split(self, values: Floats) -> list[Floats]:
        """Each run's values."""
        starts = self.starts.tolist()
        return [values[start:end] for start, end in zip(starts, [*starts[1:], len(values)], strict=False)]

    def sum(self, values: NDArray[Any]) -> Floats:
        return self._reduce(np.add, values)

    def max(self, values: NDArray[Any]) -> Floats:
        return self._reduce(np.maximum, values)

    def best(self, values: NDArray[Any]) -> Indices:
        """The row of each run's first largest value; -1 for an empty run."""
        rows = np.full(len(self), -1)
        rows[self._filled] = np.lexsort((-values, self.owner))[self.starts[self._filled]]
        return rows

    def softmax(self, scores: Floats, nil: Floats) -> tuple[Floats, Floats]:
        """The probabilities of each mention's candidates, and of its one extra answer."""
        top = np.where(self.sizes > 0, np.maximum(self.max(scores), nil), nil)
        odds, extra = np.exp(scores - top[self.owner]), np.exp(nil - top)
        total = self.sum(odds) + extra
        return np.divide(odds, total[self.owner]), np.divide(extra, total)

    def _reduce(self, operation: np.ufunc, values: NDArray[Any]) -> Floats:
        result = np.zeros((len(self), *values.shape[1:]), np.float32)
        result[self._filled] = operation.reduceat(values, self.starts[self._filled], dtype=np.float32)
        return result
