"""The terms around a name. A link at build time and a mention at query time are seen through this same code."""

import numpy as np

from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Indices

REACH = 16
"""Terms kept on each side of a link."""
NOTHING = 0
"""Stands for the terms beyond the edge of a text."""


def surroundings(terms: Terms, first: Indices, start: Indices, end: Indices, last: Indices, reach: int) -> Terms:
    """A row for each name `terms[start:end]` in a text `terms[first:last]`: `reach` terms before it, then after."""
    steps = np.arange(reach)
    positions = np.hstack([start[:, None] - reach + steps, end[:, None] + steps])
    inside = (positions >= first[:, None]) & (positions < last[:, None])
    return np.append(terms, np.uint32(NOTHING))[np.where(inside, positions, -1)]
