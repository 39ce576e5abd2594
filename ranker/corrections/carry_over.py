"""How far a correction carries over to other mentions of its name: the more alike their contexts, the further."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Analyzer, Terms
from namesake.indexer.text.bags import Floats, Idf
from namesake.ranker.hits.markup import plain
from namesake.ranker.word_vectors import word_vectors

Answer = str | None
"""An entity's title, or None for NIL."""

REACH = 300
"""Characters of context on each side of a name."""
CERTAIN = 20.0
"""Log-odds that leave no doubt, and are still finite."""
IN_A_LIST = log(3)
"""The log-odds that a correction needs to count in a result list, where like hits would all follow a weaker one."""

WEIGHTS = np.array([-2.93, 4.95, 3.0])
"""Of a logistic regression: a constant, then one for each similarity. fitting/carry_over.py prints them."""


class Located(Protocol):
    """The name `text[start:end]`."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Place(NamedTuple):
    text: str
    start: int
    end: int


class Context(NamedTuple):
    """The words around a name."""

    terms: Terms
    """(terms,), sorted."""
    weights: NDArray[np.float64]
    """(terms,): their tf-idf, at unit length."""
    meaning: Floats
    """(dimensions,): the sum of their word vectors, at unit length. Empty in a language that has none."""
    wording: tuple[bytes, bytes]
    """All terms before and after the name. Two mentions that agree in them are the same mention."""


@dataclass(frozen=True)
class ContextReader:
    analyzer: Analyzer
    idf: Idf
    stemmer: str | None

    def __call__(self, mention: Located) -> Context:
        """A word counts for less the further it stands from the name."""
        text, start, end, terms_of = mention.text, mention.start, mention.end, self.analyzer.terms
        # Hits are read without their markup, and an editor may paste one with it.
        before, after = (
            terms_of(plain(side)) for side in (text[max(start - REACH, 0) : start], text[end : end + REACH])
        )
        around = np.append(before, after)
        distances = np.append(np.arange(len(before), 0, -1), np.arange(len(after)) + 1)
        kept = self.idf.is_informative(around) & (around[:, None] != terms_of(text[start:end])).all(axis=1)
        terms, places = np.unique(around[kept], return_inverse=True)
        counts = np.sqrt(np.bincount(places, 1 / distances[kept])).astype(np.float32)
        weights, vectors = (counts * self.idf(terms)).astype(np.float64), word_vectors(self.stemmer)
        meaning = vectors.embed(np.zeros(len(terms), np.intp), terms, counts, 1)[0] if vectors else counts[:0]
        return Context(terms, weights / (np.linalg.norm(weights) or 1), meaning, (before.tobytes(), after.tobytes()))


class Precedents:
    """The corrections of one name, oldest first: at least one."""

    def __init__(self, contexts: Sequence[Context], answers: Sequence[Answer]) -> None:
        self._by_wording = {each.wording: answer for each, answer in zip(contexts, answers, strict=True)}
        latest = {each.wording: each for each in contexts}.values()
        self._answers = list(self._by_wording.values())
        self._terms = np.concatenate([each.terms for each in latest])
        self._weights = np.concatenate([each.weights for each in latest])
        self._owners = np.repeat(np.arange(len(latest)), [len(each.terms) for each in latest])
        self._meanings = np.stack([each.meaning for each in latest])

    def features(self, other: Context) -> NDArray[np.float64]:
        """(corrections, 3): 1, and the cosines of the tf-idf vectors and of the word vectors."""
        shared = np.flatnonzero(np.isin(self._terms, other.terms))
        products = self._weights[shared] * other.weights[other.terms.searchsorted(self._terms[shared])]
        by_words = np.bincount(self._owners[shared], products, len(self._answers))
        by_meaning = (self._meanings @ other.meaning).clip(0) if other.meaning.size else by_words
        return np.column_stack([np.ones(len(by_words)), by_words, by_meaning])

    def verdict(self, other: Context) -> dict[Answer, float]:
        """For each answer, the log-odds that a correction to it applies, against that the model's answer stands.

        Only its nearest correction counts, so repeating one adds nothing.
        """
        if other.wording in self._by_wording:
            return {self._by_wording[other.wording]: CERTAIN}
        log_odds = self.features(other) @ WEIGHTS
        return {self._answers[place]: float(log_odds[place]) for place in np.argsort(log_odds)}
