"""A vector for each of many terms, in a byte a number."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.arrays.keys import Keys


class Sparse(NamedTuple):
    """Sparse vectors: number `rows[i]` holds `ids[i]` with `weights[i]`. `rows` is sorted."""

    rows: Indices
    ids: Terms
    weights: Floats


@dataclass(frozen=True)
class Embedding:
    ids: Terms
    """Sorted."""
    vectors: NDArray[np.int8]
    """(ids, dimensions)"""
    scales: Floats
    """(ids,): what each row of `vectors` is multiplied by."""

    def sum(self, rows: Indices, ids: Terms, weights: Floats, size: int) -> Floats:
        """(size, dimensions), of `Sparse` vectors. `weights` of shape (ways, ids) give (size, ways, dimensions)."""
        found, places = self.keys.find(ids)
        scaled = weights.take(found, axis=-1) * self.scales.take(places)
        vectors = self.vectors.take(places, axis=0)
        sums = np.empty((size, *weights.shape[:-1], vectors.shape[1]), np.float32)
        # A row at a time stays in the processor's cache, and is as quick as a sparse product.
        for row, (start, end) in enumerate(pairwise(rows.take(found).searchsorted(np.arange(size + 1)).tolist())):
            sums[row] = scaled[..., start:end].dot(vectors[start:end])
        return sums

    @cached_property
    def keys(self) -> Keys:
        return Keys(self.ids)


def unit(vectors: Floats) -> Floats:
    """At length 1 along the last axis, or zero."""
    scaled: Floats = vectors / np.sqrt(np.maximum(np.vecdot(vectors, vectors), 1e-18))[..., None]
    return scaled
