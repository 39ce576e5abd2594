"""A result list as one string, in which names are found."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import ASCII_WORDS, WORD, name_key
from namesake.indexer.text.bags import Indices
from namesake.indexer.text.matching import BREAK, NameFinder
from namesake.ranker.deadline import checkpoint
from namesake.ranker.features.contexts import Span
from namesake.ranker.hits.reading import Hit
from namesake.ranker.settings import LEAST_HIT_CHARACTERS, LIST_CHARACTERS, OPENING, PASSAGE_REACH

_MOST_PROBES = 12


class Places(NamedTuple):
    """Hit `rows[i]` holds a name from `starts[i]` to `ends[i]` of the joined text."""

    rows: Indices
    starts: Indices
    ends: Indices


class Texts:
    """The distinct hits of a list, sorted, so that nothing decided from them depends on the order they came in."""

    def __init__(self, sought: Sequence[str], hits: Sequence[Hit]) -> None:
        """A long hit keeps its opening, and the first place of each phrase in `sought`."""
        share = max(LIST_CHARACTERS // max(len(hits), 1), LEAST_HIT_CHARACTERS)
        keys = [(_shortened(BREAK.join(sorted(hit.values, key=len)), share, sought), hit.url) for hit in hits]
        rows = {key: row for row, key in enumerate(sorted(set(keys)))}
        self.rows = np.array([rows[key] for key in keys], np.intp)
        """The row of each of the caller's hits."""
        self.texts = [text for text, _ in rows]
        self.urls = [url for _, url in rows]
        self.joined = BREAK.join(["", *self.texts, ""])
        self.finder = NameFinder(self.joined)
        self._starts = np.cumsum([1] + [len(text) + 1 for text in self.texts])
        self._found: dict[str, Places] = {}

    def __len__(self) -> int:
        return len(self.texts)

    def find(self, name: str) -> Places:
        if (key := name_key(name)) not in self._found:
            starts, ends = self.finder.find(name)
            self._found[key] = Places(self._starts.searchsorted(starts, "right") - 1, starts, ends)
        return self._found[key]

    def holders(self, name: str) -> int:
        """How many hits hold the name."""
        return len(set(self.find(name).rows.tolist()))

    def within(self, name: str, reach: int) -> NDArray[np.bool_]:
        """(hits,): whether the name starts in the first `reach` characters."""
        rows, starts, _ = self.find(name)
        return np.bincount(rows[starts - self._starts[rows] < reach], minlength=len(self)) > 0

    def passages(self, names: Sequence[str]) -> tuple[list[Span], Indices]:
        """For each hit, the text around the first of `names` that it holds, and that name's number; -1 if none.

        Where that name stands inside a longer one of `names`, the number is the longer one's.
        """
        which, (starts, ends) = np.full(len(self), -1), np.tile(self._starts[:-1], (2, 1))
        found = [(number, places) for number, places in enumerate(map(self.find, names)) if len(places.rows)]
        for number, places in reversed(found):
            order = np.lexsort((np.abs(places.starts - self._focuses[places.rows]), places.rows))
            best = order[np.flatnonzero(np.diff(places.rows[order], prepend=-1))]
            rows = places.rows[best]
            which[rows], starts[rows], ends[rows] = number, places.starts[best], places.ends[best]
        spans = np.column_stack([starts, ends]) - self._starts[:-1, None]
        for number, places in found[1:]:
            around = (places.starts <= starts[places.rows]) & (ends[places.rows] <= places.ends)
            rows = places.rows[around]
            which[rows], starts[rows], ends[rows] = number, places.starts[around], places.ends[around]
        return [_passage(text, *span) for text, span in zip(self.texts, spans.tolist(), strict=True)], which

    @cached_property
    def _focuses(self) -> Indices:
        """Where to look for each hit's mention: amid its longest value if that is a snippet, or else early in it."""
        bodies = np.array([text.rfind(BREAK) + 1 for text in self.texts], np.intp) + self._starts[:-1]
        focuses: Indices = bodies + np.minimum((self._starts[1:] - bodies) // 2, PASSAGE_REACH)
        return focuses


def phrases_of(query: str) -> list[str]:
    """Its words and pairs of words."""
    words = WORD.findall(query)[:_MOST_PROBES]
    return [*map(" ".join, pairwise(words)), *words]


def _shortened(text: str, share: int, sought: Sequence[str]) -> str:
    if len(text) <= share + PASSAGE_REACH:
        return text
    checkpoint()
    # Most phrases stand plainly in the opening, and need no search of the whole text.
    opening = f" {text[: share - PASSAGE_REACH]}".encode(errors="replace").translate(ASCII_WORDS)
    later = [phrase for phrase in sought if f" {name_key(phrase)} ".encode() not in opening]
    places = map(NameFinder(text).first, later) if later else ()
    parts, end = [text[:share]], share
    for at in sorted(at for at in places if at is not None):
        if at + PASSAGE_REACH > end:
            start = max(at - PASSAGE_REACH, end)
            parts += [BREAK * (start > end), text[start : at + PASSAGE_REACH]]
            end = at + PASSAGE_REACH
    return "".join(parts)


def _passage(text: str, start: int, end: int) -> Span:
    """A long text is cut to its opening, which holds its title, and the words around the name."""
    if start <= OPENING + PASSAGE_REACH:
        return Span(text[: max(end + PASSAGE_REACH, 2 * PASSAGE_REACH)], start, end)
    before = text[:OPENING] + BREAK + text[start - PASSAGE_REACH : start]
    return Span(before + text[start : end + PASSAGE_REACH], len(before), len(before) + end - start)
