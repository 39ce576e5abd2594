"""The paragraphs that hold a batch's sampled links, as passages to train on."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from namesake.indexer.store.passages import WINDOW_REACH, Label, Passage

_LONGEST = 4_000
"""A paragraph is cut after this many characters."""


def make_passages(page: Mapping[str, Any], rows: Sequence[tuple[Any, ...]]) -> Iterator[Passage]:
    """A page's lines that hold training examples, from its rows of the table `examples`.

    A held-out line is kept whole. Of any other, training reads only the windows around the examples.
    """
    text = page["text"]
    for first, group in groupby(sorted(rows, key=lambda row: row[0]), lambda row: text.rfind("\n", 0, row[0]) + 1):
        last = first + len(text[first : first + _LONGEST].partition("\n")[0])
        links = list(group)
        fold = links[0][-1]
        examples = [(start, start + length) for start, length, entity, namesake, *_ in links if entity or namesake]
        for begin, end in _windows(examples, WINDOW_REACH if fold >= 1 else _LONGEST, first, last):
            labels = [
                Label(start - begin, start - begin + length, *rest)
                for start, length, *rest, _ in links
                if begin <= start <= end - length
            ]
            yield Passage(page["title"], fold, text[begin:end], labels)


def _windows(spans: list[tuple[int, int]], reach: int, first: int, last: int) -> list[tuple[int, int]]:
    """What lies within `reach` of the spans and between `first` and `last`, with overlaps joined."""
    windows: list[tuple[int, int]] = []
    for start, end in spans:
        if end <= last:
            begin = windows.pop()[0] if windows and start - reach <= windows[-1][1] else max(start - reach, first)
            windows.append((begin, min(end + reach, last)))
    return windows
