"""How far a correction carries over to other mentions of its name: the more alike their contexts, the further."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Analyzer
from namesake.indexer.text.bags import Bags, Floats, Idf, norms, ranges
from namesake.ranker.features.contexts import Span
from namesake.ranker.hits.markup import plain
from namesake.ranker.word_vectors import word_vectors

Answer = str | None
"""An entity's title, or None for NIL."""

REACH = 300
"""Characters of context on each side of a name."""
CERTAIN = 20.0
"""Log-odds that leave no doubt, and are still finite."""
CLOSE = log(3)
"""The log-odds that a correction needs where a weaker one does more harm than good: in a result list, whose like hits
would all follow it, and against a network that was trained on the KB's own links, whose mistakes seldom recur."""

WEIGHTS = np.array([-3.16, 4.39, 3.21])
"""Of a logistic regression: a constant, then one for each similarity. fitting/carry_over.py prints them."""


class ContextVectors(NamedTuple):
    """The words around several mentions."""

    words: Bags
    """Their tf-idf, at unit length."""
    meanings: Floats | None
    """(mentions, dimensions): the sums of their word vectors, at unit length, if the language has any."""
    wordings: list[tuple[bytes, bytes]]
    """All terms before and after the name. Two mentions that agree in them are the same mention."""


@dataclass(frozen=True)
class ContextReader:
    analyzer: Analyzer
    idf: Idf
    stemmer: str | None

    def __call__(self, mentions: Sequence[Span]) -> ContextVectors:
        """A word counts for less the further it stands from the name. The name's own words do not count."""
        terms, bounds = self.analyzer.terms_of([piece for each in mentions for piece in _pieces(each)])
        pieces, places = ranges(bounds[:-1], bounds[1:])
        keys, sides = pieces // 3 << 32 | terms, pieces % 3
        distances = np.where(sides == 0, bounds[pieces + 1] - places, places - bounds[pieces] + 1)
        kept = self.idf.is_informative(terms) & ~np.isin(keys, keys[sides == 1])
        distinct, which = np.unique(keys[kept], return_inverse=True)
        counts = np.sqrt(np.bincount(which, 1 / distances[kept])).astype(np.float32)
        bags, vectors = Bags(distinct >> 32, distinct.astype(np.uint32), counts), word_vectors(self.stemmer)
        weights, written = (
            counts * self.idf(bags.terms),
            [terms[start:end].tobytes() for start, end in pairwise(bounds)],
        )
        return ContextVectors(
            bags._replace(counts=weights / norms(bags.rows, weights, len(mentions))[bags.rows]),
            vectors.embed(*bags, len(mentions)) if vectors else None,
            list(zip(written[::3], written[2::3], strict=True)),
        )


class Precedents:
    """The corrections of one name, oldest first: at least one."""

    def __init__(self, contexts: ContextVectors, answers: Sequence[Answer]) -> None:
        self._size, self._meanings = len(answers), contexts.meanings
        self._words = contexts.words.select(np.argsort(contexts.words.terms))
        self._by_wording = dict(zip(contexts.wordings, answers, strict=True))
        self._columns: dict[Answer, list[int]] = {}
        # Of two corrections of one mention, the later holds.
        for column in {wording: column for column, wording in enumerate(contexts.wordings)}.values():
            self._columns.setdefault(answers[column], []).append(column)

    def features(self, others: ContextVectors) -> NDArray[np.float64]:
        """(mentions, corrections, 3): 1, and the cosines of the tf-idf vectors and of the word vectors."""
        own, words, shape = self._words, others.words, (len(others.wordings), self._size)
        theirs, ours = ranges(own.terms.searchsorted(words.terms), own.terms.searchsorted(words.terms, "right"))
        cells, products = words.rows[theirs] * self._size + own.rows[ours], words.counts[theirs] * own.counts[ours]
        by_meaning = by_words = np.bincount(cells, products, shape[0] * shape[1]).reshape(shape)
        if others.meanings is not None and self._meanings is not None:
            by_meaning = (others.meanings @ self._meanings.T).clip(0)
        return np.dstack([np.ones(shape), by_words, by_meaning])

    def verdicts(self, others: ContextVectors, least: float) -> Iterator[dict[Answer, float]]:
        """For each mention, the log-odds that a correction to each answer applies, if they are above `least`.

        Only an answer's nearest correction counts, so repeating one adds nothing.
        """
        log_odds = self.features(others) @ WEIGHTS
        nearest = {answer: log_odds[:, columns].max(axis=1).tolist() for answer, columns in self._columns.items()}
        for row, wording in enumerate(others.wordings):
            if wording in self._by_wording:
                yield {self._by_wording[wording]: CERTAIN}
            else:
                yield {answer: each[row] for answer, each in nearest.items() if each[row] > least}


def _pieces(mention: Span) -> list[str]:
    """Before the name, the name, and after it. Hits are read without markup, and an editor may paste one with it."""
    before, after = mention.sides(REACH)
    return [plain(before), mention.name, plain(after)]
