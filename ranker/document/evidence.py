"""What speaks for a candidate besides the words around its mention. Each column adds to the ranker's log-odds."""

import re
from collections.abc import Sequence

import numpy as np

from namesake.indexer.store.records import Field
from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.candidates.generation import Variation
from namesake.ranker.candidates.variants import DESCRIPTIONS
from namesake.ranker.document.readings import Reading, read
from namesake.ranker.document.short_forms import abbreviates
from namesake.ranker.features.contexts import Span
from namesake.ranker.features.table import Columns
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.knowledge_base import KnowledgeBase

_DESCRIPTION = re.compile(rf"(?:{'|'.join(DESCRIPTIONS)}) ((?:[\w-]+ ?){{1,4}})")
_AFTER_COMMA = re.compile(r", ((?:[^\W\d]\. ?)*[^\W\d]{1,5})(?:\.|,|$)")
_MOST_ODDS = 6.0
_FEW = 2
"""Mentions: a name and its long form."""
_FULL_ARTICLE = 300
"""Distinct terms. A shorter article says less by lacking a word."""


def evidence(knowledge: KnowledgeBase, texts: Sequence[Sequence[Reading]]) -> tuple[Runs, Floats, Columns]:
    """The pairs of all mentions in turn, their log-odds, and columns of (pairs,)."""
    readings = [reading for own in texts for reading in own]
    runs = Runs(np.array([len(reading.odds) for reading in readings], np.intp))
    odds = np.concatenate([np.zeros(0, np.float32), *(reading.odds for reading in readings)])
    names = [reading.span.name for reading in readings]
    titles = [profile.title for reading in readings for profile in reading.candidates.profiles]
    numbers: dict[str, int] = {}

    def numbered(strings: Sequence[str]) -> Indices:
        return np.array([numbers.setdefault(each, len(numbers)) for each in strings], np.intp)

    text = np.repeat(np.arange(len(texts)), [len(own) for own in texts])[runs.owner]
    entity = np.unique(text << 32 | numbered(titles), return_inverse=True)[1]
    name = numbered(names)[runs.owner]
    sense = np.unique(entity << 32 | name, return_inverse=True)[1]
    variations = np.array([reading.candidates.variation for reading in readings], np.intp)[runs.owner]
    odds[variations == Variation.NEAR_MISS] -= _without_context(knowledge, readings)
    shares, clipped = runs.softmax(odds, np.zeros(len(runs), np.float32))[0], odds.clip(-_MOST_ODDS, _MOST_ODDS)
    uses = np.bincount(sense)[sense]
    one_word = np.array([" " not in each for each in names], bool)[runs.owner]
    links = np.concatenate([odds[:0], *(reading.candidates.links for reading in readings)])
    accompanied = np.array([len(own) > _FEW for own in texts], bool)[text]
    columns: Columns = {
        # The ranker learns from links, which favour rare namesakes. A text's names as a whole favour famous ones.
        "accompanied": accompanied * (links > 0),
        "accompanied.links": accompanied * np.log1p(links),
        "accompanied.prior": accompanied * links / (runs.sum(links)[runs.owner] + 1),
        # One sense per discourse (Gale, Church and Yarowsky, 1992).
        "same_name.odds": np.bincount(sense, clipped)[sense] / uses - clipped,
        "same_name.uses": np.log(uses) * shares,
        "other_names": (np.bincount(entity, shares)[entity] - np.bincount(sense, shares)[sense]).clip(max=1),
        "region": np.array([each for own in texts for each in _regions(own)], np.float32),
        "contradicted": _contradicted(knowledge, readings, runs),
        "personal": variations == Variation.PERSONAL,
        "near_miss": variations == Variation.NEAR_MISS,
        "part": variations == Variation.PART,
        "part.everyday": (variations == Variation.PART) * knowledge.model.detector.usage.lower(names)[runs.owner],
        "near_miss.one_word": (variations == Variation.NEAR_MISS) & one_word,
        "part.one_word": (variations == Variation.PART) & one_word,
    }
    return runs, odds, columns


def _without_context(knowledge: KnowledgeBase, readings: Sequence[Reading]) -> Floats:
    """The log-odds of the near misses on their bare names. Only what the context adds to those speaks for them."""
    lists = [each.candidates for each in readings if each.candidates.variation == Variation.NEAR_MISS]
    bare = read(knowledge, [Span(each.name, 0, len(each.name)) for each in lists], lists)
    return np.concatenate([np.zeros(0, np.float32), *(each.odds for each in bare)])


def _regions(readings: Sequence[Reading]) -> list[bool]:
    """For each pair, whether the text names what the title adds after a comma or in brackets, if only abbreviated."""
    linked = (each for each in readings if max(each.odds.tolist(), default=0) > 0)
    named, found = {each.candidates.profiles[each.odds.argmax()].title for each in linked}, []
    for (text, _, end), candidates, _ in readings:
        short = _AFTER_COMMA.match(text, end)
        for profile in candidates.profiles:
            region = profile.title.partition(", ")[2]
            found.append(region != "" and (region in named or (short is not None and abbreviates(short[1], region))))
    return found


def _contradicted(corpus: Corpus, readings: Sequence[Reading], runs: Runs) -> Floats:
    """For each pair with a person, whether the text says what it is in words that its article lacks."""
    values = np.zeros(len(runs.owner), np.float32)
    for ((text, _, end), candidates, _), first in zip(readings, runs.starts.tolist(), strict=True):
        if match := _DESCRIPTION.match(text, end):
            terms = corpus.analyzer.terms(match[1])
            terms = terms[np.logical_and.accumulate(corpus.idf.is_informative(terms))]
            for pair, profile in enumerate(candidates.profiles, first):
                if profile.type == "person" and len(terms):
                    known = np.frombuffer(profile.field(Field.ARTICLE)[0] + profile.traits, "<u4")
                    values[pair] = (terms[:, None] != known).all() * min(np.sqrt(len(known) / _FULL_ARTICLE), 1)
    return values
