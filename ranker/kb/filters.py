"""Keeping only the entities of some types or categories, and only the answers that are sure enough."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from threading import Lock
from typing import Self

import numpy as np
from cachetools import LRUCache, cached

from namesake.indexer.errors import InputError
from namesake.indexer.store.protocol import Within
from namesake.indexer.store.records import Profile
from namesake.indexer.text.analysis import term_id
from namesake.indexer.wiki.languages import TYPES
from namesake.indexer.wiki.titles import LONGEST_TITLE
from namesake.ranker.kb.corpus import Corpus

Choices = str | Iterable[str] | None
"""One name or several, of which any may fit. None, or none at all, sets no condition."""


@dataclass(frozen=True, slots=True)
class EntityFilter:
    """All conditions must hold. `EntityFilter()` has none, and is false."""

    types: frozenset[str] = frozenset()
    categories: frozenset[str] = frozenset()
    """An entity is in a category if it is in that category or in one below it."""
    min_confidence: float = 0.0

    @classmethod
    def of(cls, corpus: Corpus, types: Choices = None, categories: Choices = None, min_confidence: float = 0.0) -> Self:
        """The filter for what a user wrote."""
        wanted = frozenset(name.strip().lower().replace("organization", "organisation") for name in _listed(types))
        if unknown := sorted(wanted.difference(TYPES)):
            raise InputError(f"There is no type {unknown[0][:80]!r}. Choose from {', '.join(TYPES)}.")
        if not (isinstance(min_confidence, Real) and 0 <= min_confidence <= 1):
            raise InputError(f"The least confidence is a probability from 0 to 1, not {min_confidence!r}.")
        titles = (_category(corpus, name) for name in _listed(categories))
        return cls(wanted, frozenset(titles), min_confidence)

    def __bool__(self) -> bool:
        return bool(self.types or self.categories or self.min_confidence)

    @property
    def within(self) -> Within:
        """The conditions that a store can apply."""
        return Within(sorted(self.types), sorted(self.categories))

    def admits(self, profile: Profile | None, confidence: float = 1.0) -> bool:
        """`profile` is None for an answer of no entity, which has no type and no category."""
        if confidence < self.min_confidence:
            return False
        if profile is None:
            return not (self.types or self.categories)
        if self.types and profile.type not in self.types:
            return False
        return not self.categories or not _category_ids(profile).isdisjoint(map(term_id, self.categories))


ANY = EntityFilter()


@cached(LRUCache(1_024), key=lambda corpus, name: (corpus.index.version, name), lock=Lock())
def _category(corpus: Corpus, name: str) -> str:
    """Its title. A misspelt category would silently keep nothing, and `tag` would empty every document's tags."""
    title = corpus.site.normalise(name.removeprefix("Category:"))
    if len(title) > LONGEST_TITLE or not corpus.index.completing([], 1, within=Within(categories=[title])):
        raise InputError(f"No entity is in the category {name[:80]!r}. Write it as `show` does, in the same case.")
    return title


def _category_ids(profile: Profile) -> set[int]:
    return set(np.frombuffer(profile.categories, "<u4").tolist())


def _listed(choices: Choices) -> list[str]:
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        return [] if choices is None else [str(choices)]
    return list(map(str, choices))
