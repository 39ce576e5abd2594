"""Links as labelled mentions, seen as the ranker would see them had their own article not been counted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple
from numpy.typing import NDArray

from namesake.indexer.store.passages import Label, Passage
from namesake.indexer.store.protocol import batched
from namesake.indexer.text.analysis import name_key, term_id, term_ids
from namesake.indexer.text.bags import Indices
from namesake.indexer.workers import in_order
from namesake.ranker.candidates.generation import Candidates, Fact, in_dictionary
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import PASSAGE, Span
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.knowledge_base import batches

NIL, MISSED = -1, -2
"""Answers that are no candidate: the KB lacks the entity, or has it under other names only."""

_NAMES_AT_ONCE = 500


class Example(Struct, gc=False):
    name: str
    passage: Passage
    label: Label
    hidden: bool = False
    """Its entity is taken from the candidates, which makes it an example of NIL."""

    @property
    def mention(self) -> Span:
        return Span(self.passage.text, self.label.start, self.label.end)

    def hide(self, hidden: bool = True) -> "Example":
        return Example(self.name, self.passage, self.label, hidden)


@dataclass
class TrainingBatch:
    examples: Sequence[Example]
    batch: Batch
    answers: Indices
    """For each mention: its right pair, `NIL` or `MISSED`."""

    @property
    def places(self) -> Indices:
        """Each answer's place among its mention's own pairs; `NIL` if it is not there."""
        return np.where(self.answers < 0, NIL, self.answers - self.batch.pairs.starts)

    def keep(self, pairs: NDArray[np.bool_]) -> None:
        """Drop candidates. A mention that loses its answer becomes `MISSED`."""
        numbers = np.append(np.where(pairs, np.cumsum(pairs) - 1, MISSED), [MISSED, NIL])
        self.answers = numbers[self.answers]
        self.batch.keep(pairs)


def examples_of(passages: Iterable[Passage]) -> Iterator[Example]:
    """A link to a missing page counts only if it is plainly to a namesake: another could be a missing redirect."""
    for passage in passages:
        for label in passage.labels:
            if label.entity or label.namesake:
                yield Example(passage.text[label.start : label.end], passage, label)


def passages_of(examples: Iterable[Example]) -> list[Passage]:
    return list({id(each.passage): each.passage for each in examples}.values())


def at_most(
    limit: int,
    examples: Sequence[Example],
    random: np.random.Generator,
    total: int | None = None,
    of: Callable[[Example], str] = attrgetter("name"),
) -> list[Example]:
    """A sample, in order, with at most `limit` of each name, so that a few common names do not drown the rest."""
    shuffled = random.permutation(len(examples))
    names = term_ids(map(of, examples))[shuffled]
    order = np.argsort(names, kind="stable")
    ranks = np.arange(len(order)) - names[order].searchsorted(names[order])
    return [examples[number] for number in np.sort(shuffled[np.sort(order[ranks < limit])[:total]]).tolist()]


def with_candidates(
    corpus: Corpus, examples: Iterable[Example], loose: bool
) -> Iterator[list[tuple[Example, Candidates]]]:
    """In groups of whole names, which come in a fixed order unrelated to their spelling."""
    by_name: dict[str, list[Example]] = {}
    for example in examples:
        by_name.setdefault(example.name, []).append(example)
    groups = batched(sorted(by_name, key=lambda name: term_id(name_key(name))), _NAMES_AT_ONCE)
    with ThreadPoolExecutor(1) as thread:  # A server looks up the next names meanwhile.
        for found in in_order(thread, (partial(corpus.retriever.fetch, names, loose) for names in groups)):
            yield [(example, each) for each in found for example in by_name[each.name]]


def training_batches(
    corpus: Corpus, group: Sequence[tuple[Example, Candidates]], reach: int = PASSAGE
) -> Iterator[TrainingBatch]:
    examples, candidates = [example for example, _ in group], [each for _, each in group]
    for part in batches(candidates):
        batch = Batch(corpus, [example.mention for example in examples[part]], candidates[part], reach)
        yield _without_own_article(examples[part], batch)


def _without_own_article(examples: Sequence[Example], batch: Batch) -> TrainingBatch:
    numbers: dict[str | None, int] = {}
    titles = np.array([numbers.setdefault(each.title, len(numbers)) for each in batch.profiles], int)[batch.pair_entry]
    rows = [
        (
            numbers.get(label.entity, -1),
            numbers.get(passage.source, -1),
            label.entity is None,
            label.own_links,
            hidden,
        )
        for _, passage, label, hidden in map(astuple, examples)
    ]
    answer, source, missing, own_links, hidden = np.array(rows, int).T
    owner, facts = batch.pairs.owner, batch.facts
    right, counted = titles == answer[owner], (own_links > 0)[owner]
    facts[right & counted, Fact.NAME_LINKS] -= 1
    facts[right & counted, Fact.SPELLING_LINKS] -= 1
    facts[right, Fact.ENTITY_LINKS] -= own_links[owner[right]]
    facts[counted & (missing > 0)[owner], Fact.NAMESAKES] -= 1
    # An update can leave fewer links than the passages remember.
    np.maximum(facts[:, : Fact.ORIGINS], 0, out=facts[:, : Fact.ORIGINS])

    answers = np.where(missing | hidden, NIL, MISSED)
    shown = np.flatnonzero(right & (hidden == 0)[owner])
    answers[owner[shown]] = shown
    labelled = TrainingBatch(examples, batch, answers)
    findable = in_dictionary(facts) | (facts[:, Fact.LOOSE] > 0)
    labelled.keep(findable & (titles != source[owner]) & ~(right & (hidden > 0)[owner]))
    return labelled
