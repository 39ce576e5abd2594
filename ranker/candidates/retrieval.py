"""Asking the store who a name might mean: the dictionary's entities, and the best known of those it is a part of."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from namesake.indexer.store.protocol import Index
from namesake.indexer.store.records import Origin, Profile, decode_profile
from namesake.indexer.text.analysis import SIGNS, Analyzer, name_key, term_ids
from namesake.indexer.text.bags import Idf
from namesake.indexer.wiki.names import LONGEST_NAME, loose_key
from namesake.ranker.candidates.generation import TYPO, Candidates, Fact
from namesake.ranker.corrections.rules import EditRules

LOOSE = 6
"""How many entities a name gains from being a part of their titles, or from resembling them."""
MOST = 100
"""How many of a name's entities are ranked, the most linked first. `fitting` adds others that suit a context."""
WELL_LINKED, LEAST_SHARE = 10, 0.01
"""When pruned, a name with this many links has no loose candidates, nor any with less than this share of the links.
That spares a third of the candidates in news. From 3 and 0.02 on, it starts to cost right answers."""

_TITLED = int(Origin.TITLE | Origin.BASE | Origin.COMMA | Origin.REDIRECT | Origin.GIVEN)
_SIGNS = re.compile(SIGNS)
_FITTING, _FITTING_TERMS = 3, 8

ByKey = Mapping[str, list[Profile]]
_NONE: ByKey = {}


@dataclass(frozen=True)
class Retriever:
    index: Index
    analyzer: Analyzer
    idf: Idf
    edits: EditRules

    def fetch(
        self, names: Sequence[str], loose: bool, pruned: bool = False, at_hand: ByKey = _NONE
    ) -> list[Candidates]:
        """The candidates of all the names, in one round trip. Without `loose`, all of the dictionary's and no other.

        `at_hand` is from an earlier `lookup` of up to `MOST` entities, whose keys are not asked for again.
        """
        keys = list(map(_key, names))
        wanted = [key and loose and not (pruned and _is_sure(key, at_hand.get(key, []))) for key in keys]
        parts = [loose_key(self.analyzer, name) if each else "" for name, each in zip(names, wanted, strict=True)]
        by_key, by_part = self.lookup(set(keys).difference(at_hand, [""]), set(parts) - {""}, MOST if loose else None)
        found = []
        for name, key, part in zip(names, keys, parts, strict=True):
            known, others = _with_same_signs(name, key, at_hand.get(key) or by_key[key]), by_part[part][:LOOSE]
            if pruned and _is_sure(key, known):
                known, others = _likely(key, known), []
            found.append(self._gather(name, key, known, others))
        return found

    def lookup(self, keys: set[str], parts: Collection[str] = (), most: int | None = None) -> tuple[ByKey, ByKey]:
        """The entities under each key and under each part, the most linked first."""
        by_key = defaultdict[str, list[Profile]](list)
        by_part = defaultdict[str, list[Profile]](list)
        found = self.index.lookup(sorted(keys), sorted(parts), LOOSE, most) if keys or parts else []
        for profile in sorted(map(decode_profile, found), key=lambda profile: (-profile.links, profile.title)):
            for key in keys.intersection(profile.names):
                if len(by_key[key]) != most:
                    by_key[key].append(profile)
            for part in filter(parts.__contains__, profile.parts):
                by_part[part].append(profile)
        return by_key, by_part

    def fitting(self, candidates: Candidates, contexts: Sequence[str]) -> list[list[Profile]]:
        """For each context, the name's other entities whose articles fit it best, in one round trip.

        It asks only for a name with more than `MOST` entities. Add them with `Candidates.including`.
        """
        if len(candidates.profiles) < MOST or not contexts:
            return [[] for _ in contexts]
        key, own = _key(candidates.name), set(self.analyzer.stems(candidates.name))
        stems = [sorted(set(self.analyzer.stems(context)) - own) for context in contexts]
        rarest = [
            [each[n] for n in np.argsort(-self.idf(term_ids(each)), kind="stable")[:_FITTING_TERMS]] for each in stems
        ]
        found = self.index.fitting(key.split(), rarest, _FITTING)
        return [
            [each for each in self.edits.visible(list(map(decode_profile, part))) if key in each.names]
            for part in found
        ]

    def resembling(self, name: str, context: str = "") -> Candidates:
        """For a name that `fetch` finds nothing for: a typo, or some of the words of a longer name."""
        key, terms = _key(name), list(dict.fromkeys(self.analyzer.stems(context)))
        found = list(map(decode_profile, self.index.resembling(key.split(), terms, LOOSE))) if key else []
        for correction in get_close_matches(key, sorted({k for profile in found for k in profile.names}), 1, TYPO):
            [corrected] = self.fetch([correction], loose=True)
            corrected.facts[:, Fact.MISSPELT] = 1
            return replace(corrected, name=corrected.spelling)
        return self._gather(name, key, [], found)

    def _gather(self, name: str, key: str, known: list[Profile], loose: list[Profile]) -> Candidates:
        return Candidates.of(name, key, *self.edits.candidates(key, known, loose))


def _with_same_signs(name: str, key: str, known: list[Profile]) -> list[Profile]:
    """A key keeps only the signs at its end, so "C Primer" and "C++ Primer" share one."""
    if len(known) < 2 or not _SIGNS.search(name + " ".join([each.title for each in known])):
        return known
    signs = _SIGNS.findall(name)
    return [each for each in known if signs in map(_SIGNS.findall, each.names[key].spellings)] or known


def _is_sure(key: str, known: list[Profile]) -> bool:
    """A name that is often linked hardly ever means what its links seldom do."""
    return len(known) < MOST and sum([profile.names[key].links for profile in known]) >= WELL_LINKED


def _likely(key: str, known: list[Profile]) -> list[Profile]:
    least = LEAST_SHARE * sum([profile.names[key].links for profile in known])
    return [each for each in known if each.names[key].links + 0.5 >= least or each.names[key].origins & _TITLED]


def _key(name: str) -> str:
    return name_key(name) if len(name) <= LONGEST_NAME else ""
