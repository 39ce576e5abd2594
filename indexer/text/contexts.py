"""The terms around a name. A link at build time and a mention at query time are seen through this same code."""

import numpy as np

from namesake.indexer.text.analysis import Terms, bigrams, combine
from namesake.indexer.text.bags import Floats, Indices

REACH = 16
"""Terms kept on each side of a link."""
NOTHING = 0
"""Stands for the terms beyond the edge of a text."""

_UNCOMMON = 0.15
"""The share of the largest idf that both words of a phrase need."""


def surroundings(terms: Terms, first: Indices, start: Indices, end: Indices, last: Indices, reach: int) -> Terms:
    """A row for each name `terms[start:end]` in a text `terms[first:last]`: `reach` terms before it, then after."""
    steps = np.arange(reach)
    positions = np.hstack([start[:, None] - reach + steps, end[:, None] + steps])
    inside = (positions >= first[:, None]) & (positions < last[:, None])
    return np.append(terms, np.uint32(NOTHING))[np.where(inside, positions, -1)]


def neighbours(around: Terms) -> Terms:
    """From rows of `surroundings`, ids for the words and bigrams that touch the name, each by its place."""
    middle = around.shape[1] // 2
    left2, left, right, right2 = around[:, middle - 2 : middle + 2].T
    grams = [left, right, left2, right2, combine(left2, left), combine(right, right2), combine(left, right)]
    return combine(np.stack(grams, axis=1), np.arange(1, len(grams) + 1, dtype=np.uint32))


def phrases(rows: Indices, terms: Terms, idf: Floats, largest: float) -> tuple[Indices, Terms, Floats]:
    """The rows, ids and idf of the pairs of uncommon words that follow each other in one row."""
    at, ids, weights = phrases_at(terms, idf, largest)
    inside = rows[at] == rows[at + 1]
    return rows[at[inside]], ids[inside], weights[inside]


def phrases_at(terms: Terms, idf: Floats, largest: float) -> tuple[Indices, Terms, Floats]:
    """The same in one text, by their positions."""
    uncommon = (idf > _UNCOMMON * largest) & (terms != NOTHING)
    at = np.flatnonzero(uncommon[:-1] & uncommon[1:])
    return at, bigrams(terms)[at], np.minimum(idf[at], idf[at + 1])
