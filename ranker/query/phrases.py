"""The phrases of a query, and what speaks for each being the name that it is about."""

import re
from typing import NamedTuple

import numpy as np
import regex

from namesake.indexer.text.analysis import SIGNS, WORD
from namesake.indexer.text.bags import Floats
from namesake.ranker.candidates.generation import Candidates, Fact, in_dictionary
from namesake.ranker.candidates.variants import is_honorific
from namesake.ranker.grouping.classifier import Features
from namesake.ranker.hits.texts import Texts
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.query.variants import spellings

MOST_WORDS = 24
_LONGEST_NAME = 8
"""In words."""
_WORD = regex.compile(rf"(?:{WORD.pattern})(?:{SIGNS})?", regex.V1)
_EXCLUSIONS = re.compile(r'(?<=\S) +(?:-|(?:AND )?NOT +)(?:"[^"]*"|[^\W\d]\S*)')


class Phrase(NamedTuple):
    start: int
    end: int
    words: int
    written: str
    """As the hits write it, with capitals if any do."""
    holders: int
    """The hits that hold it."""
    capitalised: float
    """The share of its uses in them."""


def without_exclusions(query: str) -> str:
    """What a query excludes is not what it is about."""
    return _EXCLUSIONS.sub(" ", query)


def phrases(knowledge: KnowledgeBase, query: str, texts: Texts) -> list[Phrase]:
    """The whole query first, then each word and each longer run of words that a hit holds, but for stop words."""
    spans = [word.span() for word in _WORD.finditer(query)][:MOST_WORDS] or [(0, 0)]
    informative = [knowledge.idf.is_informative(knowledge.analyzer.terms(query[a:b])).any() for a, b in spans]
    found = [_phrase(query, spans[0][0], spans[-1][1], len(spans), texts)]
    for first, (start, _) in enumerate(spans):
        for words, (_, end) in enumerate(spans[first : first + min(_LONGEST_NAME, len(spans) - 1)], 1):
            if any(informative[first : first + words]):
                phrase = _phrase(query, start, end, words, texts)
                found += [phrase] * (phrase.holders > 0 or words == 1)
                if not phrase.holders:
                    break
    return found


def not_names(found: list[Phrase], candidates: list[Candidates]) -> list[bool]:
    """Unless the KB declares them so: a name with an honorific or a possessive, and the honorific before a name."""
    unknown = [phrase for phrase, each in zip(found, candidates, strict=True) if not each.facts[:, Fact.ORIGINS].any()]
    titled = {each for each in unknown if each.words > 1 and each.holders and is_honorific(each.written.split()[0])}
    names = {each.start for each in found if each.capitalised > 0.5}
    honorifics = {each for each in found if is_honorific(each.written) and each.end + 1 in names}
    possessives = {each for each in unknown if each.written.endswith(("'s", "’s"))}
    return [each in titled or each in possessives or each in honorifics for each in found]


def phrase_features(knowledge: KnowledgeBase, found: list[Phrase], candidates: list[Candidates], hits: int) -> Features:
    """Each (phrases,)."""
    whole = found[0]
    starts, ends, words, holders, capitalised = np.array([(*each[:3], *each[4:]) for each in found], np.float32).T
    inside = (starts[:, None] >= starts) & (ends[:, None] <= ends) & (words[:, None] < words)
    known = [each.facts[in_dictionary(each.facts)] for each in candidates]
    lower, largest = knowledge.model.lexicon.casing.lower, knowledge.idf.largest
    return {
        "whole_query": words == whole.words,
        "first": starts == whole.start,
        "last": ends == whole.end,
        "words": np.log(words),
        "held": holders > 0,
        "holders": holders / max(hits, 1),
        "holders_of_most": holders / max(holders.max(), 1),
        "holders_of_most_capitalised": (holders + 1) / np.maximum(holders + 1, (holders * capitalised).max() + 1),
        "capitalised": capitalised,
        "in_longer_phrase": (inside * holders * capitalised).max(axis=1) / (holders + 1),
        "keeps_its_parts": holders / ((inside.T * holders).max(axis=1).clip(holders) + 1),
        "lower_case_in_kb": lower([each.written.partition(" ")[0] for each in found]),
        "lower_case_last_word": lower([each.written.rpartition(" ")[2] for each in found]),
        "in_dictionary": [len(facts) > 0 for facts in known],
        "entities": np.log1p([len(facts) for facts in known]),
        "proper_name": [facts[:, Fact.PROPER].any() for facts in known],
        "proper_share": [_proper_share(facts) for facts in known],
        "rarity": [knowledge.idf(knowledge.analyzer.terms(each.written)).max(initial=0) / largest for each in found],
        "capitalised_if_held": capitalised * np.minimum(holders, 3) / 3,
        "in_titles": [len(each.profiles) > 0 for each in candidates],
    }


def most_held_name(found: list[Phrase], logits: Floats) -> int:
    """The likeliest phrase, unless another of the query's names is in more hits, which that one can tell apart."""
    names: list[int] = []
    for number in np.argsort(-logits, kind="stable").tolist():
        is_apart = all(found[number].end <= found[n].start or found[n].end <= found[number].start for n in names)
        if not names or (logits[number] > 0 and is_apart):
            names.append(number)
    return max(names, key=lambda number: found[number].holders)


def _proper_share(facts: Floats) -> float:
    """Of a name's links, those to named entities."""
    links = facts[:, Fact.NAME_LINKS] + 0.5
    return float(links @ facts[:, Fact.PROPER] / (links.sum() + 0.1))


def _phrase(query: str, start: int, end: int, words: int, texts: Texts) -> Phrase:
    typed = query[start:end]
    uses = spellings(typed, texts)
    proper = {each: count for each, count in uses.items() if not (each[0].islower() or each.split()[-1][0].islower())}
    written = max(sorted(proper or uses), key=uses.__getitem__, default=typed)
    return Phrase(start, end, words, written, texts.holders(typed), sum(proper.values()) / max(uses.total(), 1))
