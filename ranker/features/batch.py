"""Many mentions and their candidates as flat arrays, so that each feature takes a few numpy calls for them all."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.bags import Floats, ranges
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.candidates.generation import Candidates, Fact
from namesake.ranker.features.contexts import PASSAGE, Contexts, Span
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.word_vectors import WordVectors, word_vectors


class Batch:
    """Mentions that share a name share a *list* of *entries*, its candidates. A *pair* is a mention and an entry."""

    def __init__(
        self, corpus: Corpus, mentions: Sequence[Span], candidates: Sequence[Candidates], reach: int = PASSAGE
    ) -> None:
        self.idf, self._stemmer = corpus.idf, corpus.site.stemmer
        self.contexts = Contexts(corpus.analyzer, corpus.idf, mentions, [each.name for each in candidates], reach)
        self.lists = list({id(each): each for each in candidates}.values())
        numbers = {id(each): number for number, each in enumerate(self.lists)}
        self.mention_list = np.array([numbers[id(each)] for each in candidates], np.intp)
        self.profiles = [profile for each in self.lists for profile in each.profiles]
        self.entries = Runs(np.array([len(each.profiles) for each in self.lists], np.intp))
        self.pairs = Runs(self.entries.sizes[self.mention_list])
        first = self.entries.starts[self.mention_list]
        self.pair_entry = ranges(first, first + self.pairs.sizes)[1]
        self.facts: Floats = np.concatenate([each.facts for each in self.lists])[self.pair_entry]
        """(pairs, facts)"""

    @classmethod
    def blank(cls, corpus: Corpus) -> Self:
        """One mention without candidates, whose features show the names of the columns."""
        return cls(corpus, [Span("", 0, 0)], [Candidates("", "", [], np.zeros((0, len(Fact)), np.float32))])

    @property
    def vectors(self) -> WordVectors | None:
        return word_vectors(self._stemmer)

    def keep(self, pairs: NDArray[np.bool_]) -> None:
        self.pairs = Runs(np.bincount(self.pairs.owner[pairs], minlength=len(self.pairs)))
        self.pair_entry, self.facts = self.pair_entry[pairs], self.facts[pairs]
