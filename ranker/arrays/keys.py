"""Finding many integer keys among others at once."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Indices, ranges, run_bounds

_MIX = np.uint64(0x9E3779B97F4A7C15)
_EMPTY, _CROWDED = -1, -2
_FEW = 200
"""Keys for which a binary search takes less time than the calls of a hashed one."""


class Keys:
    """Sorted, distinct keys. They get a hash table once binary searches have cost as much as it would."""

    def __init__(self, keys: NDArray[Any]) -> None:
        self.keys = keys
        self._bits = (6 * len(keys) + 1).bit_length()
        self._searched = 0

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, wanted: NDArray[Any]) -> tuple[Indices, Indices]:
        """The positions in `wanted` of the keys that are present, and their positions among the keys."""
        self._searched += len(wanted)
        if len(self.keys) and (len(wanted) < _FEW or 2 * self._searched < len(self.keys)):
            places = self.keys.searchsorted(wanted)
            [present] = (self.keys.take(places, mode="clip") == wanted).nonzero()
            return present, places.take(present)
        buckets = self._table.take(self._hash(wanted))
        [likely] = (buckets != _EMPTY).nonzero()
        wanted, places = wanted.take(likely), buckets.take(likely).astype(np.intp)
        [crowded] = (places == _CROWDED).nonzero()
        places[crowded] = self.keys.searchsorted(wanted[crowded])
        [present] = (self.keys.take(places, mode="clip") == wanted).nonzero()
        return likely.take(present), places.take(present)

    @cached_property
    def _table(self) -> NDArray[np.int32]:
        table, buckets, places = np.full(1 << self._bits, _EMPTY, np.int32), self._hash(self.keys), np.arange(len(self))
        table[buckets] = places
        table[buckets[table[buckets] != places]] = _CROWDED
        return table

    def _hash(self, keys: NDArray[Any]) -> Indices:
        hashes = keys.astype(np.uint64)
        hashes *= _MIX
        hashes >>= np.uint64(64 - self._bits)
        return hashes.view(np.intp)


def equal_pairs(left: Terms, right: Terms) -> tuple[Indices, Indices]:
    """All positions `i` and `j` with `left[i] == right[j]`, for hashes of which few are on both sides."""
    on_right = _probably_among(right, left)
    on_left = _probably_among(left, right.take(on_right))
    hashes, order = sorted_with_positions(left.take(on_left))
    bounds = run_bounds(hashes)
    found, runs = Keys(hashes.take(bounds[:-1])).find(right.take(on_right))
    which, places = ranges(bounds.take(runs), bounds.take(runs + 1))
    return on_left[order].take(places), on_right[found].take(which)


def sorted_with_positions(hashes: Terms) -> tuple[Terms, Indices]:
    """A stable sort. One of plain numbers is several times as quick as `argsort`."""
    both = hashes.astype(np.uint64) << np.uint64(32) | np.arange(len(hashes), dtype=np.uint64)
    both.sort()
    return (both >> np.uint64(32)).astype(np.uint32), (both & np.uint64(2**32 - 1)).view(np.intp)


def _probably_among(hashes: Terms, others: Terms) -> Indices:
    """By a Bloom filter with one hash."""
    mask = np.uint32(2 ** min((8 * len(others)).bit_length(), 24) - 1)
    seen = np.zeros(int(mask) + 1, bool)
    seen[others & mask] = True
    return seen.take(hashes & mask).nonzero()[0]
