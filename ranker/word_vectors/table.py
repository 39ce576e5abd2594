"""A vector for each common term of a language. `fitting/word_vectors.py` makes the tables."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.arrays.embedding import Embedding, unit


@dataclass(frozen=True)
class WordVectors(Embedding):
    """The sum of a text's vectors imitates a sentence encoder, so a vector's length is its term's importance."""

    rarities: NDArray[np.uint8]
    """(ids,): the idf in general text, with 255 for that of a term which the table lacks."""

    def rarity(self, terms: Terms) -> Floats:
        """From 0 to 1, as idf does in general text."""
        found, places = self.keys.find(terms)
        rarities = np.ones(len(terms), np.float32)
        rarities[found] = self.rarities.take(places) / np.float32(255)
        return rarities

    def embed(self, rows: Indices, terms: Terms, weights: Floats, size: int) -> Floats:
        """`sum`, at length 1; zero for a text without a known term."""
        return unit(self.sum(rows, terms, weights, size))

    def embed_one(self, terms: Terms) -> Floats:
        """(dimensions,)"""
        vector: Floats = self.embed(np.zeros(len(terms), np.intp), terms, np.ones(len(terms), np.float32), 1)[0]
        return vector


def table_path(stemmer: str | None) -> Path:
    return Path(__file__).with_name(f"{stemmer or 'unstemmed'}.npz")


@cache
def word_vectors(stemmer: str | None) -> WordVectors | None:
    """The table for the terms of this stemmer, if there is one."""
    if not (path := table_path(stemmer)).exists():
        return None
    with np.load(path) as table:
        return WordVectors(table["terms"], table["vectors"], table["scales"], table["rarities"])
