"""Many bags of terms at once, as flat arrays, and the weights of their terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Terms

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

_IDF_STEP = 0.1
_COMMON = 0.7
_UNSEEN_ARTICLES = 100
"""Added to N, or in a KB of a few entities no word would be rare."""


@dataclass(frozen=True)
class Idf:
    """`ln(N / df)` in steps of a tenth, in a table that terms index by their low bits, so its size is bounded."""

    ASSET: ClassVar[str] = "idf"

    table: NDArray[np.uint8]

    @classmethod
    def of(cls, terms: Terms, frequencies: NDArray[Any], articles: int) -> Self:
        size = 2 ** min(max((8 * len(terms)).bit_length(), 20), 24)
        total = articles + _UNSEEN_ARTICLES
        counts = np.ones(size, np.float32)
        np.maximum.at(counts, terms % size, np.where(frequencies < articles, frequencies, total).astype(np.float32))
        return cls(np.rint(np.log(total / counts) / _IDF_STEP).clip(1, 255).astype(np.uint8))

    @cached_property
    def largest(self) -> float:
        return float(self.table.max()) * _IDF_STEP

    def is_informative(self, terms: Terms) -> NDArray[np.bool_]:
        """False for stop words and other words in over half of the articles."""
        return self._steps(terms) >= round(_COMMON / _IDF_STEP)

    def __call__(self, terms: Terms) -> Floats:
        return self._steps(terms) * np.float32(_IDF_STEP)

    def _steps(self, terms: Terms) -> NDArray[np.uint8]:
        return self.table.take(terms & np.uint32(len(self.table) - 1))


class Bags(NamedTuple):
    """Bag `rows[i]` holds `terms[i]`, `counts[i]` times. Sorted by row, then by term."""

    rows: Indices
    terms: Terms
    counts: Floats

    @classmethod
    def of(cls, rows: Indices, terms: Terms) -> Self:
        keys = np.left_shift(rows, 32, dtype=np.int64) | terms
        keys.sort()
        bounds = run_bounds(keys)
        keys = keys.take(bounds[:-1])
        return cls(keys >> 32, keys.astype(np.uint32), (bounds[1:] - bounds[:-1]).astype(np.float32))

    @property
    def keys(self) -> Indices:
        """Row and term in one number, in order."""
        return self.rows << 32 | self.terms

    def find(self, keys: Indices) -> tuple[Indices, Indices]:
        """The positions of those `keys` that it has, and of their entries."""
        own = np.concatenate([self.keys, [np.iinfo(np.intp).max]])
        places = own.searchsorted(keys)
        [found] = (own.take(places) == keys).nonzero()
        return found, places.take(found)

    def select(self, keep: NDArray[Any]) -> "Bags":
        return Bags(self.rows[keep], self.terms[keep], self.counts[keep])

    def heaviest(self, weights: Floats, limit: int) -> "Bags":
        """At most `limit` terms of each bag."""
        crowded = np.flatnonzero(np.bincount(self.rows)[self.rows] > limit)
        rows = self.rows[crowded]
        # Positive floats sort as their bits do.
        order = np.argsort(rows << 32 | ~weights[crowded].view(np.uint32), kind="stable")
        keep = np.ones(len(self.rows), bool)
        keep[crowded[order[np.arange(len(rows)) - np.searchsorted(rows, rows) >= limit]]] = False
        return self.select(keep)


def damped(counts: Floats) -> Floats:
    """Sublinear term frequency, `1 + ln(tf)` (Salton and Buckley, 1988)."""
    return 1 + np.log(counts)


def norms(rows: Indices, weights: Floats, size: int) -> Floats:
    """The length of each of `size` vectors; 1 for an empty one, so that it can divide."""
    squares = np.bincount(rows, weights * weights, size)
    return np.sqrt(np.where(squares > 0, squares, 1)).astype(np.float32)


def run_bounds(ordered: NDArray[Any]) -> Indices:
    """Where each run of equal values starts, and last where the last one ends."""
    changes = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:-1])
    return changes.nonzero()[0]


def ranges(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """For every position in every range: the number of the range, and the position."""
    sizes = ends - starts
    rows = np.arange(len(sizes)).repeat(sizes)
    return rows, np.arange(len(rows)) + (ends - sizes.cumsum()).take(rows)


def unpack(packed: Sequence[bytes]) -> tuple[Indices, Terms]:
    """The rows and terms of arrays that were kept as bytes."""
    sizes = np.fromiter(map(len, packed), np.intp, len(packed)) // 4
    return np.repeat(np.arange(len(packed)), sizes), np.frombuffer(b"".join(packed), "<u4")
