"""A label says that a document is about an entity, but not where the text names it. This finds the place.

It is the longest known name of the entity. Labels without one compete for the phrases that are left, the best pair
first, as in Melamed's competitive linking.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from namesake.indexer.labelled.aliases import associate, ngrams
from namesake.indexer.labelled.reading import Labelled
from namesake.indexer.text.analysis import WORD, Analyzer
from namesake.indexer.text.matching import NameFinder
from namesake.indexer.wiki.pages import Link

LEAST_NAMED = 0.5
"""The share of labels whose known name must be in the text for aliases to be learned. In papers that lack their
authors' names, the phrase that goes with an author is only a topic."""

_WITHIN_NAME = regex.compile(r"(?<=\w(?:[ '’-]?| & )|\b\w\. ?)")
"""Matches where a word may go on a name: after one space or hyphen, or after an initial."""
_GOES_ON = regex.compile(r" \p{Lu}")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|\n")


class Target(NamedTuple):
    link: str
    """What a link to the entity leads to."""
    names: tuple[str, ...]
    """The usual one first."""


class _Phrase(NamedTuple):
    start: int
    end: int
    id: int
    terms: tuple[int, ...]
    is_lower: bool


class Aligner:
    def __init__(self, analyzer: Analyzer, targets: Mapping[str, Target], sample: Iterable[Labelled]) -> None:
        """`targets` are by label. Aliases are learned from `sample`."""
        self._targets = targets
        self._numbers = {target: number for number, target in enumerate(dict.fromkeys(targets.values()))}
        self._stop_terms = set(analyzer.stop_terms.tolist())
        self._terms_of = cache(lambda name: tuple(analyzer.terms(name).tolist()))
        texts, named, unnamed = [], [], []
        for document in sample:
            links, others = self._known_names(document)
            texts.append(analyzer.terms(document.text))
            named.append([self._numbers[target] for target in links])
            unnamed.append([self._numbers[target] for target in others])
        found, missed = sum(map(len, named)), sum(map(len, unnamed))
        self._learns_aliases = found >= LEAST_NAMED * (found + missed)
        self._associations = associate(texts, named, unnamed, len(self._numbers))

    def align(self, document: Labelled) -> tuple[str, list[Link]]:
        """The text with a link for each label. If it names none of its entities, their names are put in."""
        links, unnamed = self._known_names(document)
        phrases = list(self._phrases(document.text)) if unnamed else []
        pairs = [(fit, phrase, target) for target in unnamed for fit, phrase in self._fits(target, phrases)]
        for _, (start, end, *_), target in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            if target not in links and not any(link.start < end and start < link.end for link in links.values()):
                links[target] = Link(target.link, start, end)
        if not links:
            return _with_names(document.text, unnamed)
        return document.text, sorted(links.values(), key=lambda link: link.start)

    def _known_names(self, document: Labelled) -> tuple[dict[Target, Link], list[Target]]:
        """The links that known names give, and the entities that get none."""
        text, finder = document.text, NameFinder(document.text)
        targets = list(dict.fromkeys(self._targets[label] for label in document.labels if label in self._targets))
        places = {
            (start, end, target)
            for target in targets
            for name in filter(finder.may_hold, target.names)
            for start, end in zip(*(each.tolist() for each in finder.find(name)), strict=True)
            if "\n" not in text[start:end]
        }
        claims = Counter(place[:2] for place in places)
        taken, links = bytearray(len(text)), dict[Target, Link]()
        for start, end, target in sorted(places, key=lambda place: (place[0] - place[1], place[0])):
            if not any(taken[start:end]):
                taken[start:end] = b"\1" * (end - start)
                if claims[start, end] == 1:  # Of two namesakes in one document, nothing says which is meant.
                    links.setdefault(target, Link(target.link, start, end))
        return links, [target for target in targets if target not in links]

    def _phrases(self, text: str) -> Iterator[_Phrase]:
        """The runs of a few words that could be a name.

        One has no stop word at either end, and its other words are either all capitalised or all in lower case.
        """
        words = [(match, terms[0]) for match in WORD.finditer(text) if (terms := self._terms_of(match[0]))]
        terms = tuple(term for _, term in words)
        ids = [each.tolist() for each in ngrams(np.array(terms, np.uint32))]
        for first, (opening, term) in enumerate(words):
            if term in self._stop_terms:
                continue
            is_lower = opening[0][0].islower()
            for last in range(first, min(first + len(ids), len(words))):
                word, is_content = words[last][0], terms[last] not in self._stop_terms
                if last > first and not _WITHIN_NAME.match(text, word.start()):
                    break
                if is_content and word[0][0].islower() != is_lower:
                    break
                if is_content and (is_lower or not _GOES_ON.match(text, word.end())):
                    yield _Phrase(
                        opening.start(), word.end(), ids[last - first][first], terms[first : last + 1], is_lower
                    )

    def _fits(self, target: Target, phrases: list[_Phrase]) -> Iterator[tuple[tuple[float, ...], _Phrase]]:
        """Best is a known name in another inflection. Then come capitalised words of one, and aliases."""
        names = set(map(self._terms_of, target.names))
        words = {term for name in names for term in name}
        associations = self._associations.of(self._numbers[target], np.array([each.id for each in phrases], np.uint32))
        for phrase, strength, is_alias in zip(phrases, *associations, strict=True):
            is_part = not phrase.is_lower and words.issuperset(phrase.terms) and phrase.end - phrase.start > 1
            if phrase.terms in names or is_part or (is_alias and self._learns_aliases):
                shares_word = not words.isdisjoint(phrase.terms)
                yield (phrase.terms in names, strength + shares_word, len(phrase.terms)), phrase


def _with_names(text: str, targets: list[Target]) -> tuple[str, list[Link]]:
    """As a byline after the first sentence, so that the names have the text's words on both sides."""
    text, *rest = _SENTENCE_END.split(text, maxsplit=1)
    links = []
    for target in targets:
        links.append(Link(target.link, len(text) + 1, len(text) + 1 + len(target.names[0])))
        text += f" {target.names[0]},"
    return " ".join([text, *rest]), links
