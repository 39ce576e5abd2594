"""Queries as people might type them, made from labelled lists and from a wiki's unseen articles."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from fitting.result_lists import UNKNOWN, ResultList
from namesake.indexer.wiki.pages import Page
from namesake.ranker.hits.reading import read

_K1, _B = 1.2, 0.75


class Typed(NamedTuple):
    """A query, its hits, and the name in it; empty if it has none."""

    source: str
    kb: str
    query: str
    hits: list
    name: str


class Bm25:
    """Robertson and Zaragoza (2009), standing in for a user's engine."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._words = CountVectorizer(token_pattern=r"\w+")
        counts = self._words.fit_transform(texts).astype(float).tocoo()
        lengths, holders = np.bincount(counts.row, counts.data, len(texts)), np.bincount(counts.col)
        idf = np.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
        damping = _K1 * (1 - _B + _B * lengths / lengths.mean())
        counts.data = idf[counts.col] * counts.data / (counts.data + damping[counts.row])
        self._weights = counts.T.tocsr()

    def scores(self, query: str) -> np.ndarray:
        return (self._words.transform([query]) @ self._weights).toarray()[0]


def content_words(text: str, without: str = "") -> list[str]:
    own = ENGLISH_STOP_WORDS | set(without.lower().split())
    return [word for word in re.findall(r"\b[a-z]{3,}\b", text.lower()) if word not in own]


def intents(listed: ResultList, chance: random.Random, most: int) -> Iterator[tuple[str, ResultList, str]]:
    """Words to add to the name, the hits, and the namesake meant. The searcher recalls one hit, which may be gone."""
    bags = [Counter(content_words(" ".join(read(hit).values), listed.query)) for hit in listed.hits]
    holders = Counter(word for bag in bags for word in bag)
    sizes = Counter(label.namesake for label in listed.labels)
    namesakes = [each for each, size in sizes.items() if each not in ("", UNKNOWN) and size > 1]
    for meant in chance.choices(namesakes, [sizes[each] ** 0.5 for each in namesakes], k=most) if namesakes else ():
        recalled = chance.choice([n for n, label in enumerate(listed.labels) if label.namesake == meant])
        bag, count, way = bags[recalled], chance.choice([1, 2, 2, 3]), chance.random()
        if way < 0.6:  # The words that set it apart, and that other hits hold too.
            words = sorted(
                (w for w in bag if holders[w] > 2), key=lambda w: -(1 + np.log(bag[w])) * np.log(len(bags) / holders[w])
            )
        else:  # Any of its words; at times any of the list's, which say nothing.
            pool = list(bag.elements()) if way < 0.9 else sorted(holders)
            words = chance.sample(pool, min(count, len(pool)))
        kept = [n for n in range(len(bags)) if n != recalled or chance.random() < 0.3]
        if words:
            yield " ".join(dict.fromkeys(words[:count])), listed.only(kept), meant


def typed_for_lists(lists: Sequence[ResultList], chance: random.Random) -> Iterator[Typed]:
    """A name among other words. A word that most hits write in lower case is no name."""
    for listed in lists:
        text = " ".join(value for hit in listed.hits for value in read(hit).values)
        uses = re.findall(re.escape(listed.query), text, re.IGNORECASE)
        name = listed.query if 2 * sum(use.islower() for use in uses) <= len(uses) else ""
        yield Typed(listed.source, listed.kb, listed.query.lower(), listed.hits, name)
        for words, kept, _ in intents(listed, chance, 2):
            yield Typed(listed.source, listed.kb, _in_some_order(listed.query, words.split(), chance), kept.hits, name)


def typed_for_articles(
    articles: Sequence[Page], kbs: Sequence[str], chance: random.Random, count: int
) -> Iterator[Typed]:
    """Searches of paragraphs, whose hits hold any of the words. A third have no name."""
    paragraphs = [line for page in articles for line in page.text.splitlines()[:30] if len(line) > 150]
    engine = Bm25(paragraphs)
    for page in chance.choices([page for page in articles if page.links], k=count):
        _, start, end = chance.choice(page.links[:60])
        name, around = page.text[start:end], page.text[max(start - 200, 0) : end + 200]
        if chance.random() < 0.33 or not re.fullmatch(r"[A-Z]\w+( \w+){0,3}", name) or name.split()[-1].islower():
            name, around = "", " ".join(re.findall(r"\b[a-z]+\b", around))
        pool = content_words(around, name)
        words = chance.sample(pool, min(chance.choice([0, 1, 2, 2, 3] if name else [1, 2, 2, 3]), len(pool)))
        query = _in_some_order(name, words, chance)
        scores = engine.scores(query)
        hits = [paragraphs[n] for n in np.argsort(-scores)[: chance.choice([3, 10, 30, 100])] if scores[n]]
        # As in a small index, where few texts have the name. No other word may be a name, which more hits could hold.
        if name and all(word in around for word in words) and chance.random() < 0.4:
            named = [hit for hit in hits if name in hit][: chance.choice([1, 2, 5])]
            others = np.argsort(-engine.scores(" ".join([*words, "was"])))[:60]
            hits = named + [paragraphs[n] for n in others if name not in paragraphs[n]]
        if hits:
            yield Typed("wiki", chance.choice(kbs), query, hits, name)


def _in_some_order(name: str, words: list[str], chance: random.Random) -> str:
    """Most people type the name first."""
    at = 0 if chance.random() < 0.6 else chance.choice([len(words), len(words), len(words) // 2])
    return " ".join([*words[:at], name, *words[at:]]).lower().strip()
