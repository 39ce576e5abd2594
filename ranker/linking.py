"""From texts to mentions of entities: find the names, read each alone, then read those of a text together."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from typing import get_args

import numpy as np

from namesake.indexer.errors import InputError
from namesake.indexer.text.bags import Floats
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.candidates.in_text import candidates_in_text
from namesake.ranker.document.model import document_model
from namesake.ranker.document.readings import Reading, read
from namesake.ranker.document.short_forms import long_forms, with_acronyms, words_before
from namesake.ranker.explanations.mentions import explain_mentions
from namesake.ranker.features.contexts import Span
from namesake.ranker.kb.filters import EntityFilter
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.results import Candidate, Entity, Mention, Ranker, entity_of

Spans = Sequence[tuple[int, int]]
Explain = bool | Spans
"""For all mentions, or for those at some spans."""

LONGEST_TEXT = 1_000_000
"""In characters."""

_CHARACTERS_AT_ONCE = 500_000
_EVERYDAY = 0.1
"""The share of its uses in lower case from which a word is no given name."""
_ALL = EntityFilter()


def link(
    knowledge: KnowledgeBase,
    texts: Sequence[str],
    spans: Sequence[Spans] | None = None,
    ranker: Ranker = "default",
    explain: Explain = False,
    wanted: EntityFilter = _ALL,
) -> list[list[Mention]]:
    """The mentions of each text that `wanted` admits, one for each span. With no spans, it finds the names."""
    _check(texts, spans, ranker)
    parts = np.cumsum([len(text) for text in texts]) // _CHARACTERS_AT_ONCE
    cuts = [0, *(np.flatnonzero(np.diff(parts)) + 1).tolist(), len(texts)]
    linked = []
    for part in map(slice, cuts, cuts[1:]):
        readings = readings_of(knowledge, texts[part], spans and spans[part], ranker)
        if ranker == "default":
            readings = document_model().revise(knowledge, readings)
        if spans is not None:
            readings = list(map(_at_spans, readings, spans[part]))
        linked += _mentions(knowledge, readings, ranker, explain, wanted, found=spans is None)
    return linked


def readings_of(
    knowledge: KnowledgeBase, texts: Sequence[str], spans: Sequence[Spans] | None = None, ranker: Ranker = "default"
) -> list[list[Reading]]:
    """Each text's mentions in order, read alone. Given spans are joined by the longer names they may be short for."""
    known: dict[Span, Reading] = {}

    def readings(mentions: Sequence[Span], ranker: Ranker = "default") -> list[Reading]:
        fresh = [each for each in dict.fromkeys(mentions) if each not in known]
        candidates = candidates_in_text(knowledge, fresh, ranker, given=spans is not None)
        known.update(zip(fresh, read(knowledge, fresh, candidates, ranker), strict=True))
        return [known[each] for each in mentions]

    def best_odds(mentions: Sequence[Span]) -> Floats:
        return np.array([max(each.odds.tolist(), default=-np.inf) for each in readings(mentions)], np.float32)

    if spans is None:
        found = knowledge.model.detector.find(knowledge, knowledge.model.lexicon.casing, texts, best_odds)
        mentions = list(map(_as_spans, texts, map(knowledge.edits.spans, texts, map(with_acronyms, texts, found))))
        if ranker != "default":
            known.clear()
    else:
        mentions = list(map(_as_spans, texts, spans))
        if ranker == "default":
            mentions = _with_long_forms(knowledge, mentions)
    rest = iter(readings([each for own in mentions for each in own], ranker))
    return [[next(rest) for _ in own] for own in mentions]


def _as_spans(text: str, spans: Spans) -> list[Span]:
    return [Span(text, start, end) for start, end in sorted({(int(start), int(end)) for start, end in spans})]


def _with_long_forms(knowledge: KnowledgeBase, given: list[list[Span]]) -> list[list[Span]]:
    def may_be_short(span: Span) -> bool:
        """Finding a text's names costs far more than linking one, so it is done only for an acronym or a surname."""
        given_names = words_before(span)
        return span.name.isupper() or bool(
            given_names and knowledge.model.detector.usage.lower(given_names).min() < _EVERYDAY
        )

    numbers = [number for number, own in enumerate(given) if any(map(may_be_short, own))]
    texts, joined = [given[number][0].text for number in numbers], given.copy()
    found = knowledge.model.detector.find(knowledge, knowledge.model.lexicon.casing, texts) if texts else []
    for number, text, spans in zip(numbers, texts, found, strict=True):
        own, taken = given[number], bytearray(len(text))
        for _, start, end in own:
            taken[start:end] = b"\1" * (end - start)
        others = [each for each in _as_spans(text, spans) if taken.find(1, each.start, each.end) < 0]
        related = long_forms([*own, *others])
        names = {long for each in own for long in related.get(each.name, ())}
        joined[number] = sorted([*own, *(each for each in others if each.name in names)], key=lambda each: each[1:])
    return joined


def _at_spans(readings: list[Reading], spans: Spans) -> list[Reading]:
    by_span = {reading.span[1:]: reading for reading in readings}
    return [by_span[int(start), int(end)] for start, end in spans]


def _mentions(
    knowledge: KnowledgeBase,
    texts: list[list[Reading]],
    ranker: Ranker,
    explain: Explain,
    wanted: EntityFilter,
    found: bool,
) -> list[list[Mention]]:
    """A name that was `found` and that is neither in the dictionary nor linked is left out."""
    readings = [reading for own in texts for reading in own]
    spans, lists = [each.span for each in readings], [each.candidates for each in readings]
    runs = Runs(np.array([len(each.odds) for each in readings], np.intp))
    odds = np.concatenate([np.zeros(0, np.float32), *(each.odds for each in readings)])
    nil = np.zeros(len(runs), np.float32)
    scores, nil = knowledge.edits.logits(spans, lists, odds, nil, knowledge.model.has_own_network)
    shares, nil_shares = runs.softmax(scores, nil)
    entities: dict[int, list[Entity]] = {}
    mentions: dict[int, Mention] = {}
    for number, (part, nil_share) in enumerate(zip(runs.split(shares), nil_shares.tolist(), strict=True)):
        profiles, own = lists[number].profiles, part.tolist()
        order = sorted(range(len(own)), key=own.__getitem__, reverse=True)
        best = profiles[order[0]] if own and own[order[0]] >= nil_share else None
        confidence = own[order[0]] if best else nil_share
        if wanted.admits(best, confidence) and (best or not (found and lists[number].variation)):
            if (listed := entities.get(id(profiles))) is None:
                listed = entities[id(profiles)] = list(map(entity_of, profiles))
            ranked = [Candidate(listed[place], own[place]) for place in order]
            mentions[number] = Mention(*spans[number][1:], ranked[0].entity if best else None, confidence, ranked)
    if explain:
        chosen = {span[1:] for span in spans} if explain is True else set(map(tuple, explain))
        numbers = [number for number in mentions if spans[number][1:] in chosen]
        edited = runs.split(scores - nil[runs.owner])
        explanations = explain_mentions(knowledge, [readings[n] for n in numbers], [edited[n] for n in numbers], ranker)
        mentions |= {n: replace(mentions[n], explanation=each) for n, each in zip(numbers, explanations, strict=True)}
    rest = iter(range(len(readings)))
    return [[mentions[number] for _ in own if (number := next(rest)) in mentions] for own in texts]


def _check(texts: Sequence[str], spans: Sequence[Spans] | None, ranker: str) -> None:
    if ranker not in get_args(Ranker):
        raise InputError(f"There is no ranker {ranker!r}. Choose from {', '.join(get_args(Ranker))}.")
    if isinstance(texts, str):
        raise InputError("Give a list of texts, not one text.")
    if spans is not None and len(spans) != len(texts):
        raise InputError(f"There are {len(texts)} texts and {len(spans)} lists of spans.")
    for number, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"A text must be a string, not {type(text).__name__}.")
        if len(text) > LONGEST_TEXT:
            raise InputError(f"The text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}.")
        for span in spans[number] if spans else ():
            match span:
                case (int() | Integral() as start, int() | Integral() as end) if (
                    0 <= int(start) < int(end) <= len(text)
                ):
                    pass
                case _:
                    raise InputError(f"{span!r} is no span (start, end) of a text of {len(text):,} characters.")
