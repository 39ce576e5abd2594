"""The words around many mentions. A text is analysed once, however many of them it holds."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namesake.indexer.text.analysis import Analyzer, Terms
from namesake.indexer.text.bags import Bags, Idf, Indices, ranges
from namesake.indexer.text.contexts import surroundings
from namesake.ranker.features.grams import grams

WINDOW = 27
"""The paper's context is the 55 words centred on the name."""
PASSAGE = 1_000
"""Characters on each side of a name that any feature reads."""

_LONGEST_WORD = 30


class Span(NamedTuple):
    """The name `text[start:end]`. Where a text is about a name but lacks it, `start == end`."""

    text: str
    start: int
    end: int

    @property
    def name(self) -> str:
        return self.text[self.start : self.end]

    def sides(self, reach: int = PASSAGE) -> tuple[str, str]:
        return self.text[max(self.start - reach, 0) : self.start], self.text[self.end : self.end + reach]


class Contexts:
    """Its bags hold only terms that are informative."""

    def __init__(
        self, analyzer: Analyzer, idf: Idf, mentions: Sequence[Span], names: Sequence[str], reach: int = PASSAGE
    ) -> None:
        """`names` are those under which each mention's candidates were found."""
        self.analyzer, self.idf, self.mentions = analyzer, idf, mentions
        pieces, cuts = _pieces(mentions, reach)
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names), len(pieces))}
        self._terms, bounds = analyzer.terms_of([*pieces, *numbers])
        self._first, self._start, self._end, self._last = bounds[cuts]
        named = np.array([numbers[name] for name in names], np.intp)
        rows, positions = ranges(bounds[named], bounds[named + 1])
        self._name = rows, self._terms[positions]
        self.lengths = self._last - self._first - (self._end - self._start) + bounds[named + 1] - bounds[named]

    def __len__(self) -> int:
        return len(self.mentions)

    @cached_property
    def around(self) -> Terms:
        return surroundings(self._terms, self._first, self._start, self._end, self._last, WINDOW)

    @cached_property
    def grams(self) -> Terms:
        return grams(self.mentions)

    @cached_property
    def name(self) -> Bags:
        return Bags.of(*self._name)

    @cached_property
    def window(self) -> Bags:
        """The paper's context, with the name in it."""
        rows, positions = self._between(*self._window)
        name_rows, name_terms = (each[self.idf.is_informative(self._name[1])] for each in self._name)
        return Bags.of(np.concatenate([rows, name_rows]), np.concatenate([self._terms.take(positions), name_terms]))

    @cached_property
    def nearby(self) -> Bags:
        """The window without the name."""
        return self._without_name(self.window)

    @cached_property
    def passage(self) -> Bags:
        rows, positions = self._between(self._first, self._last)
        return self._without_name(Bags.of(rows, self._terms.take(positions)))

    @property
    def _window(self) -> tuple[Indices, Indices]:
        return np.maximum(self._start - WINDOW, self._first), np.minimum(self._end + WINDOW, self._last)

    def _between(self, first: Indices, last: Indices) -> tuple[Indices, Indices]:
        """The rows and positions of the informative terms from `first` to `last`, but for the mention's own."""
        edges = np.array([first, self._start, self._end, last]).T.reshape(-1, 2).T
        sides, places = ranges(*self._informative.searchsorted(edges))
        return sides >> 1, self._informative.take(places)

    @cached_property
    def _informative(self) -> Indices:
        return self.idf.is_informative(self._terms).nonzero()[0]

    def _without_name(self, bags: Bags) -> Bags:
        """The name's own terms fit every candidate, wherever they recur."""
        keep = np.ones(len(bags.rows), bool)
        keep[bags.find(self.name.keys)[1]] = False
        return bags.select(keep)


def _pieces(mentions: Sequence[Span], reach: int) -> tuple[list[str], Indices]:
    """The texts, cut where each passage and name starts and ends; and (4, mentions), the piece that starts there."""
    offsets, size, cuts = dict[str, int](), 0, list[int]()
    for text, start, end in mentions:
        if (offset := offsets.get(text)) is None:
            offset = offsets[text] = size
            size += len(text)
        first = _at_space(text, start - reach) if start > reach else 0
        last = _at_space(text, end + reach) if end + reach < len(text) else len(text)
        cuts += offset + first, offset + start, offset + end, offset + last
    edges = np.array(sorted(set(cuts)))
    numbers = edges.searchsorted(cuts).reshape(-1, 4).T
    readers = (np.bincount(numbers[0], minlength=len(edges)) - np.bincount(numbers[-1])).cumsum()[:-1]
    # A piece that no mention reads is left empty.
    joined, ends = "".join(offsets), edges[1:] * (readers > 0)
    return [joined[start:end] for start, end in zip(edges.tolist(), ends.tolist(), strict=False)], numbers


def _at_space(text: str, offset: int) -> int:
    return max(text.find(" ", offset, offset + _LONGEST_WORD), offset)
