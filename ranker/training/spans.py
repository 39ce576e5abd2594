"""A wiki's own text as training examples for mention detection: which of its spans are mentions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from namesake.indexer.store.passages import Label, Passage
from namesake.indexer.text.analysis import name_key
from namesake.indexer.text.bags import Indices, ranges
from namesake.indexer.wiki.names import short_name
from namesake.ranker.features.table import Columns
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.mentions.casing import Casing
from namesake.ranker.mentions.detection import without_overlaps
from namesake.ranker.mentions.dictionary import Statistic
from namesake.ranker.mentions.features import span_features
from namesake.ranker.mentions.proposals import Proposals
from namesake.ranker.mentions.usage import Usage
from namesake.ranker.mentions.words import Flags, Gap, Words, after, before
from namesake.ranker.training.examples import NIL

_SENTENCE_SHARE = 0.4
"""Of the passages, which are cut to one sentence. Users' texts are often short, and not always cased as a wiki's."""
_RECASINGS = [(0.06, str.lower, True), (0.02, str.upper, True), (0.06, str.lower, False), (0.04, str.upper, False)]
"""The share of the passages, the change, and whether it is to the whole text or to the links alone."""
_HIDDEN_SHARE = 0.1
"""Of the names, which are taken out of the dictionary: a full wiki has few links to names that it lacks."""
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])|(?<=。)")
_JOINS = -1.0
"""The log-odds of joining from which a word such as "of" may be inside a name."""
UNKNOWN = -2
"""The answer of a word that teaches nothing."""

Links = dict[str, dict[str, Label]]
"""For each article, its links by the `name_key` of their text."""


class LabelledSpans(NamedTuple):
    passages: Sequence[Passage]
    spans: Proposals
    columns: Columns
    answers: Indices
    """(words,): the span that is the word's mention, `NIL`, or `UNKNOWN`."""
    links: list[Label | None]
    """For each span, its article's link with the same text."""
    hidden: Flags


def links_by_article(passages: Iterable[Passage]) -> Links:
    links: Links = defaultdict(dict)
    for passage in passages:
        links[passage.source] |= {name_key(passage.text[each.start : each.end]): each for each in passage.labels}
    return links


def label_spans(
    corpus: Corpus, casing: Casing, usage: Usage, passages: Sequence[Passage], links: Links, random: np.random.Generator
) -> LabelledSpans:
    """The spans of `passages`, seen as they would be had their own articles' links not been counted."""
    passages = [_recased(shortened(passage, random), random) for passage in passages]
    words = Words(corpus, [passage.text for passage in passages])
    spans = Proposals.of(corpus, casing, words)
    keys, sources = list(map(name_key, words.names(spans.first, spans.last))), words.text_of[spans.first].tolist()
    own = [links[passages[source].source].get(key) for source, key in zip(sources, keys, strict=True)]
    counted = np.array([bool(link and link.entity and link.own_links) for link in own], bool)
    for column in (Statistic.LINKS, Statistic.SPELLING_LINKS):
        spans.statistics[:, column] = (spans.statistics[:, column] - counted).clip(0)
    hidden = spans.known & (random.random(len(spans)) < _HIDDEN_SHARE) & words.capital[spans.first]
    spans.statistics[hidden] = 0

    kept = np.flatnonzero(spans.plausible)
    spans, own, hidden = spans.only(kept), [own[number] for number in kept], hidden[kept]
    short = {source: _short_names(source, links[source]) for source in {passage.source for passage in passages}}
    repeats = np.array([keys[n] in short[passages[sources[n]].source] for n in kept.tolist()], bool)
    answers = _answers(spans, usage, passages, np.array([link is not None for link in own], bool), repeats)
    return LabelledSpans(passages, spans, span_features(corpus, usage, spans), answers, own, hidden)


def _answers(spans: Proposals, usage: Usage, passages: Sequence[Passage], linked: Flags, repeats: Flags) -> Indices:
    """Editors link a name once an article, so its other uses there, and its short forms, are mentions too."""
    words = spans.words
    links, unclear = link_of_each_word(words, passages)
    first, last, touches = spans.first, spans.last, words.gaps < Gap.PAUSE
    exact = (links[first] >= 0) & (links[first] == links[last])
    exact &= (before(links)[first] != links[first]) & (after(links)[last] != links[last])
    alone = ~(touches & before(words.capital & ~words.opens_sentence))[first] & ~after(touches & words.capital)[last]
    repeated = (linked | (repeats & words.capital[first])) & (spans.count(links >= 0) == 0)
    answers = np.where(unclear, UNKNOWN, NIL)
    answers[ranges(first[repeated], last[repeated] + 1)[1]] = UNKNOWN
    mentions = np.array(without_overlaps(spans, (last - first).astype(np.float32), exact | (repeated & alone)), int)
    owners, places = ranges(first[mentions], last[mentions] + 1)
    answers[places] = np.where(_in_longer_name(spans, usage, links)[mentions], UNKNOWN, mentions)[owners]
    return answers


def _in_longer_name(spans: Proposals, usage: Usage, links: Indices) -> Flags:
    """Editors link a part of a name that has no article, as in "Bank of [[Orvale]]". Not so for people."""
    words = spans.words
    touches, unlinked = (
        words.gaps < Gap.PAUSE,
        words.capital & (links < 0) & ~words.function_word & ~words.opens_sentence,
    )
    connector = touches & ~words.capital & (usage(words.ids)[1] > _JOINS) & after(touches)
    follows = touches & before(unlinked | (connector & before(unlinked)))
    precedes = after((touches & unlinked) | (connector & after(unlinked)))
    inside: Flags = precedes[spans.last] | follows[spans.first]
    return inside & (spans.statistics[:, Statistic.PERSON] < 0.5)


def link_of_each_word(words: Words, passages: Sequence[Passage]) -> tuple[Indices, Flags]:
    """Its number or -1; and whether the link has a comma, so that it may be two names."""
    places = [(n << 32 | each.start, n << 32 | each.end) for n, own in enumerate(passages) for each in own.labels]
    starts, ends = np.array(places, np.intp).reshape(-1, 2).T
    keys = words.text_of << 32 | words.starts
    numbers, inside = ranges(keys.searchsorted(starts), keys.searchsorted(ends))
    links = np.full(len(words), -1)
    links[inside] = numbers
    paused = links[(words.gaps == Gap.PAUSE) & (links >= 0) & (links == before(links))]
    return links, np.isin(links, paused)


def _short_names(source: str, links: dict[str, Label]) -> set[str]:
    """The article's own name, and the last word of it and of each link."""
    own = name_key(short_name(source))
    return {own} | {key.rpartition(" ")[2] for key in (own, *links)}


def shortened(passage: Passage, random: np.random.Generator) -> Passage:
    if random.random() >= _SENTENCE_SHARE:
        return passage
    cuts = [0, *(match.end() for match in _SENTENCE_END.finditer(passage.text)), len(passage.text)]
    start, end = cuts[(number := random.integers(len(cuts) - 1))], cuts[number + 1]
    inside = [each for each in passage.labels if start <= each.start and each.end <= end]
    labels = [replace(each, start=each.start - start, end=each.end - start) for each in inside]
    return replace(passage, text=passage.text[start:end], labels=labels)


def _recased(passage: Passage, random: np.random.Generator) -> Passage:
    draw, text = random.random(), passage.text
    for share, change, whole in _RECASINGS:
        if 0 <= draw < share:
            for start, end in [(0, len(text))] if whole else [(each.start, each.end) for each in passage.labels]:
                text = text[:start] + change(text[start:end]) + text[end:]
        draw -= share
    # "ß" in capitals is two letters, which would move the links.
    return replace(passage, text=text) if len(text) == len(passage.text) else passage
