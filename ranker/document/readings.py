"""Mentions as the ranker reads each one alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from namesake.indexer.text.bags import Floats
from namesake.ranker.candidates.generation import Candidates
from namesake.ranker.features.contexts import Span
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.model import rankers
from namesake.ranker.results import Ranker


class Reading(NamedTuple):
    span: Span
    candidates: Candidates
    odds: Floats
    """(candidates,): the log-odds of each against NIL."""


def read(
    knowledge: KnowledgeBase, spans: Sequence[Span], candidates: Sequence[Candidates], ranker: Ranker = "default"
) -> list[Reading]:
    odds = [np.zeros(0, np.float32)] * len(spans)
    open_ = [number for number, each in enumerate(candidates) if each.profiles]
    numbers = iter(open_)
    for batch in knowledge.in_batches([spans[n] for n in open_], [candidates[n] for n in open_]):
        scores, nil = rankers.logits(ranker, knowledge.model, batch)
        for own in batch.pairs.split(scores - nil[batch.pairs.owner]):
            odds[next(numbers)] = own
    return list(map(Reading, spans, candidates, odds))
