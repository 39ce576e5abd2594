"""Whether a short name means what a longer one in its text does: a softmax over its long forms and none.

This is mention ranking (Denis and Baldridge, 2008). The name's answer is a mixture of theirs and its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from math import exp, log, log1p
from typing import NamedTuple

import numpy as np

from namesake.indexer.store.records import Profile
from namesake.ranker.candidates.generation import Fact
from namesake.ranker.candidates.variants import core, written_candidates
from namesake.ranker.document.readings import Reading, read
from namesake.ranker.document.short_forms import Relation, abbreviates, long_forms
from namesake.ranker.features.contexts import Span
from namesake.ranker.features.grams import grams
from namesake.ranker.features.types import TYPE_NUMBERS
from namesake.ranker.kb.knowledge_base import KnowledgeBase

_NEGLIGIBLE = 0.002
_LONGEST_ABBREVIATION = 6


class Belief(NamedTuple):
    """What a name means. The rest of the probability is NIL's."""

    profiles: list[Profile]
    shares: list[float]

    @classmethod
    def of(cls, reading: Reading) -> "Belief":
        odds = [exp(min(each, 50)) for each in reading.odds.tolist()]
        total = 1 + sum(odds)
        return cls(reading.candidates.profiles, [each / total for each in odds])

    def likely(self) -> "Belief":
        places = [place for place, share in enumerate(self.shares) if share > _NEGLIGIBLE]
        return Belief([self.profiles[place] for place in places], [self.shares[place] for place in places])

    def share_of(self, title: str | None) -> float:
        if title is None:
            return max(1 - sum(self.shares), 1e-9)
        return sum(share for each, share in zip(self.profiles, self.shares, strict=True) if each.title == title)


class Antecedent(NamedTuple):
    belief: Belief
    features: dict[str, float]


class _LongForm(NamedTuple):
    belief: Belief
    types: dict[str, float]
    """The probability of each type, where "unknown" is NIL and looks like neither a person nor a company."""
    start: int


def antecedents(knowledge: KnowledgeBase, texts: Sequence[Sequence[Reading]]) -> list[dict[int, list[Antecedent]]]:
    """For each text, those of its mentions that have any, by their places."""
    options = [
        _options(knowledge, own, implied) for own, implied in zip(texts, _implied(knowledge, texts), strict=True)
    ]
    shorts = [own[place].span for own, found in zip(texts, options, strict=True) for place in found]
    ratios = iter(knowledge.model.lexicon.types.log_ratios(grams(shorts)).tolist())
    return [
        {place: list(_described(own[place], forms, next(ratios))) for place, forms in found.items()}
        for own, found in zip(texts, options, strict=True)
    ]


def _options(
    knowledge: KnowledgeBase, readings: Sequence[Reading], implied: dict[str, Reading]
) -> dict[int, list[tuple[Relation, _LongForm]]]:
    by_name = defaultdict(list)
    for reading in readings:
        by_name[reading.span.name].append(reading)
    related = long_forms(reading.span for reading in readings)
    forms = {name: _long_form(knowledge, by_name[name]) for name in set().union(*related.values())}
    found: dict[str, list[tuple[Relation, _LongForm]]] = {}
    for name, own in related.items():
        for long, relation in own.items():
            # Most capitals stand in some name by chance, and only organisations are shortened in that way.
            if relation is not Relation.LETTERS or forms[long].types.get("organisation", 0) > 0.5:
                found.setdefault(name, []).append((relation, forms[long]))
    for name, reading in implied.items():
        found[name] = [(Relation.ABBREVIATION, _long_form(knowledge, [reading]))]
    return {place: found[name] for place, reading in enumerate(readings) if (name := reading.span.name) in found}


def _long_form(knowledge: KnowledgeBase, uses: Sequence[Reading]) -> _LongForm:
    first = uses[0]
    alike = [use.odds for use in uses if use.candidates.profiles == first.candidates.profiles]
    belief = Belief.of(first._replace(odds=reduce(np.add, alike) / np.float32(len(alike)))).likely()
    types = defaultdict[str, float](float)
    for profile, share in zip(*belief, strict=True):
        types[profile.type] += share
    types[_apparent_type(knowledge, first.span.name)] += belief.share_of(None)
    return _LongForm(belief, types, first.span.start)


def _apparent_type(knowledge: KnowledgeBase, name: str) -> str:
    """Of a name that the KB lacks. A person's has a few capitalised words, and ends in no everyday one."""
    words, type_ = core(name)
    if type_ or not (len(words) <= 3 and all(word[0].isupper() for word in (words[0], words[-1]))):
        return type_ or "unknown"
    return "person" if knowledge.model.detector.usage.lower([words[0], words[-1]]).sum() < 0.5 else "unknown"


def _implied(knowledge: KnowledgeBase, texts: Sequence[Sequence[Reading]]) -> list[dict[str, Reading]]:
    """For each text, the abbreviations that follow a place, each read as the region in that place's title."""
    found: list[tuple[int, Span, str]] = []
    for number, readings in enumerate(texts):
        for place, (span, _, _) in pairwise(readings):
            is_short = span.end - span.start <= _LONGEST_ABBREVIATION
            if is_short and span.text[place.span.end : span.start] == ", ":
                regions = (profile.title.partition(", ")[2] for profile in place.candidates.profiles)
                found += [(number, span, region) for region in regions if abbreviates(span.name, region)][:1]
    regions_read = read(knowledge, [span for _, span, _ in found], written_candidates(knowledge, [f[2] for f in found]))
    implied: list[dict[str, Reading]] = [{} for _ in texts]
    for (number, span, _), reading in zip(found, regions_read, strict=True):
        implied[number][span.name] = reading
    return implied


def _described(short: Reading, forms: list[tuple[Relation, _LongForm]], ratios: list[float]) -> Iterator[Antecedent]:
    """`ratios` say how well each type fits the words beside the short name."""
    own = Belief.of(short)
    fits = dict(zip(TYPE_NUMBERS, map(exp, ratios), strict=True))
    own_fit = own.share_of(None) + sum([fits[each.type] * share for each, share in zip(*own, strict=True)])
    facts, titles = short.candidates.facts.T.tolist(), [each.title for each in own.profiles]
    for relation, (belief, types, start) in forms:
        best = belief.profiles[belief.shares.index(max(belief.shares))].title if belief.shares else None
        rivals = [place for place, title in enumerate(titles) if title != best]
        rival = sum([own.shares[place] for place in rivals])
        person, organisation = types.get("person", 0.0), types.get("organisation", 0.0)
        features = {
            "bias": 1.0,
            relation.value: 1.0,
            f"{relation}.person": person,
            f"{relation}.organisation": organisation,
            "type_fit": log(sum(fits.get(type_, 1.0) * share for type_, share in types.items()) / own_fit),
            "rival_odds": log((rival + 0.01) / (1.01 - rival)),
            "rival_links": log1p(sum([facts[Fact.NAME_LINKS][place] for place in rivals])),
            "rival_title": sum([own.shares[place] for place in rivals if facts[Fact.SAME_SPELLING][place]]),
            "nil": belief.share_of(None),
            "later": start > short.span.start,
        }
        yield Antecedent(belief, features)
