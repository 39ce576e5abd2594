"""Fit how far a correction carries over, and print the weights for ranker/corrections/carry_over.py.

python -m fitting.carry_over DATA WIKI_KB

Each mention that the linker gets wrong stands for a correction. Carrying it over to another mention of the name would
mend that one, break it, or neither. The weights are those that best tell the first two apart. They are fitted on a
wiki's held-out links, on news and on AMBIENT's web hits, and each of the three counts the same.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

import namesake
from namesake.indexer.files import read_jsonl
from namesake.indexer.store import open_store
from namesake.indexer.store.manifest import read_manifest
from namesake.indexer.store.passages import read_passages
from namesake.indexer.store.versions import live_index
from namesake.indexer.text.analysis import name_key
from namesake.indexer.text.matching import NameFinder
from namesake.ranker.corrections.carry_over import Answer, ContextReader, Precedents
from namesake.ranker.features.contexts import Span
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.training.fitting import TEST_FOLD

_MOST_MENTIONS = 100
"""Of one name: the pairs grow with the square."""


class Link(NamedTuple):
    """A labelled mention."""

    text: str
    start: int
    end: int
    entity: Answer

    @property
    def span(self) -> Span:
        return Span(self.text, self.start, self.end)


def held_out_links(kb: str) -> list[Link]:
    passages = [each for each in read_passages(live_index(open_store(kb))) if each.fold < TEST_FOLD]
    return [Link(each.text, at.start, at.end, at.entity) for each in passages for at in each.labels if at.entity]


def news_mentions(path: Path) -> list[Link]:
    """Of the documents at even places, as for every fit."""
    documents = list(read_jsonl(path, dict[str, Any]))[::2]
    return [Link(each["text"], at["start"], at["end"], at["entity"]) for each in documents for at in each["mentions"]]


def web_mentions(folder: Path) -> list[Link]:
    """The query's first place in each labelled hit."""
    links = []
    for search in read_jsonl(folder / "queries.jsonl", dict[str, Any]):
        for hit in search["hits"]:
            text = f"{hit['title']}. {hit['text']}"
            starts, ends = NameFinder(text).find(search["query"])
            if len(starts) and hit["id"] in search["gold"]:
                links.append(Link(text, int(starts[0]), int(ends[0]), search["gold"][hit["id"]]))
    return links


def linked(linker: namesake.Linker, links: list[Link]) -> list[namesake.Mention]:
    found = linker.link_batch([link.text for link in links], [[(link.start, link.end)] for link in links])
    return [mention for [mention] in found]


def answer(mention: namesake.Mention) -> Answer:
    return mention.entity.title if mention.entity else None


def probability(mention: namesake.Mention, entity: Answer) -> float:
    scores = {each.entity.title: each.score for each in mention.candidates}
    return scores.get(entity, 0.0) if entity else max(1 - sum(scores.values()), 0.0)


def pairs(kb: str, links: list[Link]) -> Iterator[list[float]]:
    """Of a correction and another mention: three features, the probabilities of the correction's answer and of the
    linker's, 1 if the first is right and -1 if the second is, and a weight that gives each name one correction.
    """
    index, linker, by_name = live_index(open_store(kb)), namesake.load(kb), defaultdict(list)
    corpus = Corpus(index, read_manifest(index))
    read_context = ContextReader(corpus.analyzer, corpus.idf, corpus.site.stemmer)
    for link in links:
        by_name[name_key(link.span.name)].append(link)
    for own in (own for own in by_name.values() if len(own) > 1):
        kept = list(
            dict(zip(read_context([link.span for link in own[:_MOST_MENTIONS]]).wordings, own, strict=False)).values()
        )
        mentions, contexts = linked(linker, kept), read_context([link.span for link in kept])
        similarities = Precedents(contexts, [link.entity for link in kept]).features(contexts)
        wrong = [number for number, link in enumerate(kept) if answer(mentions[number]) != link.entity]
        for number, (link, mention) in enumerate(zip(kept, mentions, strict=True)):
            for other, features in zip(wrong, similarities[number, wrong], strict=True):
                corrected = kept[other].entity
                if other != number and (outcome := (corrected == link.entity) - (answer(mention) == link.entity)):
                    yield [*features, probability(mention, corrected), mention.confidence, outcome, 1 / len(wrong)]


def loss(weights: NDArray[np.float64], rows: NDArray[np.float64]) -> float:
    """The logistic loss of the margin by which the correction's answer beats the linker's. `rows` are of `pairs`."""
    corrected, own, outcome, counts = rows[:, 3:].T
    margins = np.log((corrected + np.exp(rows[:, :3] @ weights)) / own)
    return float(np.average(np.logaddexp(0, -outcome * margins), weights=counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kb")
    arguments = parser.parse_args()
    with TemporaryDirectory() as senses:
        namesake.index(arguments.data / "ambient" / "entities.jsonl", senses)
        labelled = [
            (arguments.kb, held_out_links(arguments.kb)),
            (arguments.kb, news_mentions(arguments.data / "news" / "dev.jsonl")),
            (senses, web_mentions(arguments.data / "ambient")),
        ]
        sets = [np.array(list(pairs(kb, links))) for kb, links in labelled]
    fitted = minimize(lambda weights: sum(loss(weights, rows) for rows in sets), np.zeros(3)).x
    print(f"WEIGHTS = np.array({fitted.round(2).tolist()})")


if __name__ == "__main__":
    main()
