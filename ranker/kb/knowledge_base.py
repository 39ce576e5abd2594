"""One version of a KB with its model."""

from collections.abc import Iterator, Sequence

import numpy as np

from namesake.indexer.store.manifest import Manifest
from namesake.indexer.store.protocol import Index
from namesake.indexer.text.bags import Floats
from namesake.ranker.candidates.generation import Candidates
from namesake.ranker.corrections.edits import read_edits
from namesake.ranker.deadline import checkpoint
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import Span
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.model import rankers
from namesake.ranker.model.weights import Model

_BATCH_PAIRS = 30_000
"""Mentions times their most candidates: it bounds the memory of a batch."""
_BATCH_MENTIONS = 256
_LARGEST_KEPT_BLOCK = 30 << 20
"""Once glibc has freed a block, it keeps smaller ones for reuse. Without that, page faults take a tenth of a call."""


class KnowledgeBase(Corpus):
    def __init__(self, index: Index, manifest: Manifest) -> None:
        super().__init__(index, manifest, read_edits(index))
        self.model = Model.from_bytes(self.asset(manifest.model))
        self.model.network.check(self.model.lexicon.features(Batch.blank(self)))
        self.has_linker = bool(manifest.counts.get("links") or len(self.model.lexicon.affinity.contexts.ids))
        """Whether the model had links or labels to learn from."""
        bytes(_LARGEST_KEPT_BLOCK)

    def log_odds(self, mentions: Sequence[Span], candidates: Sequence[Candidates], close_only: bool = False) -> Floats:
        """Of the first mention's candidates against NIL, then the second's, and so on. Each mention is read alone."""
        parts, close_only = [np.zeros(0, np.float32)], close_only or self.model.has_own_network
        for batch in self.in_batches(mentions, candidates):
            lists = [batch.lists[number] for number in batch.mention_list.tolist()]
            scores, nil = self.edits.logits(
                batch.contexts.mentions, lists, *rankers.logits("default", self.model, batch), close_only
            )
            parts.append(scores - nil[batch.pairs.owner])
        return np.concatenate(parts)

    def in_batches(self, mentions: Sequence[Span], candidates: Sequence[Candidates]) -> Iterator[Batch]:
        for part in batches(candidates):
            checkpoint()
            yield Batch(self, mentions[part], candidates[part])


def batches(candidates: Sequence[Candidates]) -> Iterator[slice]:
    start, widest = 0, 0
    for end, each in enumerate(candidates):
        widest = max(widest, len(each.profiles))
        if end > start and (end - start == _BATCH_MENTIONS or (end - start + 1) * widest > _BATCH_PAIRS):
            yield slice(start, end)
            start, widest = end, len(each.profiles)
    if candidates:
        yield slice(start, len(candidates))
