"""A sparse matrix of hits by terms."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Floats, Indices, norms, ranges, run_bounds
from namesake.ranker.arrays.keys import sorted_with_positions
from namesake.ranker.deadline import checkpoint

_COMMON = 1 / 30
"""The share of the hits from which a term is quicker in a dense product than pair by pair."""


class Columns(NamedTuple):
    """Some of the terms: their entries, and the cell of each in a dense matrix."""

    entries: Indices
    cells: Indices
    width: int


class TermMatrix:
    """Hit `rows[i]` holds `ids[i]`, which is `vocabulary[columns[i]]`. These *entries* are sorted by term."""

    def __init__(self, hits: Indices, terms: Terms, counted: NDArray[np.bool_], size: int) -> None:
        """The arrays have an item for each position in the hits' text. The `counted` ones are the *uses*."""
        [positions] = counted.nonzero()
        ids, order = sorted_with_positions(terms.take(positions))
        self.size, self.positions = size, positions.take(order)
        entries = run_bounds(ids.astype(np.intp) * size + hits.take(self.positions))
        self.firsts, uses = self.positions.take(entries[:-1]), entries[1:] - entries[:-1]
        """The position of each entry's first use."""
        self.rows, self.ids = hits.take(self.firsts), ids.take(entries[:-1])
        self.entry_of_use, self.counts = np.arange(len(uses)).repeat(uses), np.log2(1 + uses, dtype=np.float32)
        distinct = run_bounds(self.ids)
        self.vocabulary, self.holders = self.ids.take(distinct[:-1]), distinct[1:] - distinct[:-1]
        """(vocabulary,): how many hits hold each."""
        self.columns = np.arange(len(self.holders)).repeat(self.holders)

    def products(self, weights: Floats) -> Floats:
        """(hits, hits), under these weights of the entries. The diagonal means nothing."""
        checkpoint()
        common, (first, second, cells) = self.dense(weights, self._common), self._rare
        sums = np.bincount(cells, weights.take(first) * weights.take(second), self.size**2)
        rare: Floats = sums.astype(np.float32).reshape(self.size, self.size)
        products: Floats = common @ common.T + rare + rare.T
        return products

    def cosines(self, weights: Floats) -> Floats:
        return self.products(self.unit(weights))

    def unit(self, weights: Floats) -> Floats:
        scaled: Floats = weights / norms(self.rows, weights, self.size).take(self.rows)
        return scaled

    def only(self, kept: NDArray[np.bool_]) -> Columns:
        """`kept` is (vocabulary,)."""
        [entries], width = kept.take(self.columns).nonzero(), int(np.count_nonzero(kept))
        columns = kept.cumsum().take(self.columns.take(entries)) - 1
        return Columns(entries, self.rows.take(entries) * width + columns, width)

    def dense(self, weights: Floats, columns: Columns) -> Floats:
        """(hits, columns), from these weights of the entries."""
        matrix = np.zeros(self.size * columns.width, np.float32)
        matrix[columns.cells] = weights.take(columns.entries)
        return matrix.reshape(self.size, columns.width)

    @cached_property
    def _is_common(self) -> NDArray[np.bool_]:
        return self.holders > max(_COMMON * self.size, 1)

    @cached_property
    def _common(self) -> Columns:
        return self.only(self._is_common)

    @cached_property
    def _rare(self) -> tuple[Indices, Indices, Indices]:
        """Each two entries of one uncommon term, and the cell of their hits."""
        [entries] = (~self._is_common & (self.holders > 1)).take(self.columns).nonzero()
        which, second = ranges(entries + 1, self.holders.cumsum().take(self.columns.take(entries)))
        first = entries.take(which)
        return first, second, self.rows.take(first) * self.size + self.rows.take(second)
