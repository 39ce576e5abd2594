"""The candidates of a name, with what is known of each before any text is read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.store.records import Name, Origin, Profile
from namesake.indexer.text.analysis import name_key
from namesake.indexer.text.bags import Floats
from namesake.indexer.wiki.names import short_name

TYPO = 0.8
"""How alike a misspelt name and its correction are, at least."""

_UNKNOWN = Name(0, {})


class Fact(IntEnum):
    """The columns of `Candidates.facts`: what is known of a name and an entity before any text is read."""

    NAME_LINKS = 0
    SPELLING_LINKS = 1
    ENTITY_LINKS = 2
    NAMESAKES = 3
    STRAYS = 4
    ORIGINS = 5
    LOOSE = 6
    SAME_SPELLING = 7
    OPENS_TITLE = 8
    ENDS_TITLE = 9
    QUALIFIED = 10
    PROPER = 11
    LENGTH = 12
    EXTRA_WORDS = 13
    MISSPELT = 14


class Variation(IntEnum):
    """How far a name in a text is from the one under which its candidates were found."""

    NONE = 0
    PART = 1
    """It is only a part of their titles."""
    AFFIX = 2
    """It differs in an honorific, a legal form or punctuation."""
    PERSONAL = 3
    """It differs in a middle name or an initial."""
    NEAR_MISS = 4


@dataclass(frozen=True, slots=True)
class Candidates:
    name: str
    spelling: str
    """The name as the wiki writes it."""
    profiles: list[Profile]
    facts: Floats
    """(profiles, facts)"""
    variation: Variation = Variation.NONE

    @classmethod
    def of(cls, name: str, key: str, known: list[Profile], loose: list[Profile]) -> Self:
        """`known` are the dictionary's entities for the name's key."""
        spelt = any(name in profile.names[key].spellings for profile in known)
        spelling = name if spelt else _usual(key, known) or name
        loose_titles = {profile.title for profile in loose}
        profiles = known + [profile for profile in loose if key not in profile.names]
        facts = _table([_facts(spelling, key, profile, profile.title in loose_titles) for profile in profiles])
        return cls(name, spelling, profiles, facts, Variation.NONE if known else Variation.PART)

    @property
    def links(self) -> Floats:
        """How many pages link the name to each."""
        return self.facts[:, Fact.NAME_LINKS]

    @property
    def in_dictionary(self) -> bool:
        return bool(self.profiles) and bool(in_dictionary(self.facts).any())

    def only(self, keep: Sequence[int]) -> "Candidates":
        return replace(self, profiles=[self.profiles[i] for i in keep], facts=self.facts[list(keep)])

    def including(self, profiles: Sequence[Profile]) -> "Candidates":
        """With those of `profiles` that it lacks at its end."""
        present = {profile.title for profile in self.profiles}
        added = list({profile.title: profile for profile in profiles if profile.title not in present}.values())
        if not added:
            return self
        key = name_key(self.name)
        facts = _table([_facts(self.spelling, key, profile, key not in profile.names) for profile in added])
        return replace(self, profiles=self.profiles + added, facts=np.concatenate([self.facts, facts]))


def in_dictionary(facts: Floats) -> NDArray[np.bool_]:
    return (facts[:, Fact.NAME_LINKS] > 0) | (facts[:, Fact.ORIGINS] > 0)


def in_papers_dictionary(facts: Floats) -> NDArray[np.bool_]:
    """Named entities that the name denotes by title, redirect or disambiguation page."""
    return np.where(facts[:, Fact.PROPER], facts[:, Fact.ORIGINS].astype(int) & Origin.PAPER, 0) > 0


def _table(rows: list[tuple[float, ...]]) -> Floats:
    return np.array(rows, np.float32).reshape(-1, len(Fact))


def _usual(key: str, profiles: list[Profile]) -> str | None:
    counts: Counter[str] = Counter()
    for profile in profiles:
        counts.update(profile.names[key].spellings)
    return max(counts, key=counts.__getitem__, default=None)


def _facts(name: str, key: str, profile: Profile, loose: bool) -> tuple[float, ...]:
    entry, short = profile.names.get(key, _UNKNOWN), short_name(profile.title)
    return (
        *(entry.links, entry.spellings.get(name, 0), profile.links, entry.namesakes, entry.strays, entry.origins),
        *(loose, short == name, short.startswith(name), short.endswith(name), short != profile.title),
        *(profile.proper, profile.length, short.count(" ") - name.count(" "), False),
    )
