"""The terms of a list's hits, and their meaning."""

from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import Terms, bigrams
from namesake.indexer.text.bags import Floats, Idf, Indices, ranges
from namesake.ranker.grouping.matrix import TermMatrix
from namesake.ranker.hits.language import foreign_stop_words
from namesake.ranker.hits.sites import address_words
from namesake.ranker.hits.texts import Texts
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.settings import NEAR
from namesake.ranker.word_vectors import WordVectors


class Weighting(NamedTuple):
    """What a term counts in one list. The query's name counts nothing: every namesake has it."""

    idf: Idf
    vectors: WordVectors | None
    name: Terms

    def is_name(self, terms: Terms) -> NDArray[np.bool_]:
        return np.asarray(np.equal.outer(self.name, terms).any(axis=0))

    def counts(self, terms: Terms) -> NDArray[np.bool_]:
        """False for stop words and the name."""
        return self.idf.is_informative(terms) & ~self.is_name(terms)

    def rarity(self, terms: Terms) -> Floats:
        """Idf from 0 to 1. That of general text, if known, since a small KB's says little."""
        rarity = self.vectors.rarity(terms) if self.vectors else self.idf(terms) / np.float32(self.idf.largest)
        return rarity * self.counts(terms)


class HitVectors(NamedTuple):
    """Each (hits, dimensions), of length 1."""

    whole: Floats
    near: Floats


class HitTerms(TermMatrix):
    """The words of the hits and of their addresses. Arrays have an item for each entry, unless they say."""

    def __init__(self, corpus: Corpus, vectors: WordVectors | None, name: str, texts: Texts) -> None:
        texts_and_addresses = chain.from_iterable(zip(texts.texts, map(address_words, texts.urls), strict=True))
        terms, bounds = corpus.analyzer.terms_of([*texts_and_addresses, name])
        terms, own, sizes = terms[: bounds[-2]], terms[bounds[-2] :], np.diff(bounds[:-1])
        pieces = np.arange(len(sizes)).repeat(sizes)
        hits, in_address, places = pieces >> 1, pieces & 1 > 0, np.arange(len(terms)) - bounds.take(pieces)
        self.weighting = Weighting(corpus.idf, vectors, own)
        counted = self.weighting.counts(terms)
        if (foreign := foreign_stop_words(corpus, terms[~in_address])) is not None:
            self.weighting, counted = Weighting(corpus.idf, None, own), counted & ~np.isin(terms, foreign)
        is_surname = terms == own[-1] if len(own) else np.zeros(len(terms), bool)
        self.lengths = sizes[::2]
        """(hits,), in terms."""
        self.uses = np.bincount(pieces[is_surname], minlength=len(sizes))[::2]
        """(hits,): how often each has the name's last word, in any inflection."""

        # The opening of a text holds its title, and the address is a title too.
        opening = np.where(self.uses > 0, NEAR // 2, 2 * NEAR).take(hits)
        near = _within(NEAR, pieces, is_surname) | (places < opening) | in_address
        super().__init__(hits, terms, counted, len(texts))
        near_uses = np.bincount(self.entry_of_use, near.take(self.positions), len(self.ids))
        self.near_counts = np.log2(1 + near_uses, dtype=np.float32)
        self.rarity = self.weighting.rarity(self.vocabulary).repeat(self.holders)
        self.list_idf = (1 - np.log(self.holders) / np.log(self.size + 3)).astype(np.float32).repeat(self.holders)
        self.places = np.where(in_address, -1, places).take(self.positions)
        """For each use, its number among the words of its hit's text; -1 in the address."""
        self.phrases, self.phrase_weights = self._phrases(hits, terms, (places > 0) & ~in_address)

    def of(self, terms: Terms) -> Floats:
        """(hits, terms): how often each hit has each, damped. A use near the name counts twice."""
        columns, entries = ranges(self.ids.searchsorted(terms), self.ids.searchsorted(terms, "right"))
        counts = np.zeros((self.size, len(terms)), np.float32)
        counts[self.rows[entries], columns] = self.counts[entries] + self.near_counts[entries]
        return counts

    @cached_property
    def vectors(self) -> HitVectors | None:
        if not self.weighting.vectors:
            return None
        order = self.rows.astype(np.uint16).argsort(kind="stable")
        weights = np.array([self.counts, self.near_counts]).take(order, axis=1)
        both = self.weighting.vectors.embed(self.rows.take(order), self.ids.take(order), weights, self.size)
        return HitVectors(both[:, 0], both[:, 1])

    def _phrases(self, hits: Indices, terms: Terms, follows: NDArray[np.bool_]) -> tuple[TermMatrix, Floats]:
        """Two counted words in a row, or one beside the name, as in "Mira Sorvino"; and each entry's weight."""
        is_name = self.weighting.is_name(terms)
        rarities = is_name.astype(np.float32)
        rarities[self.positions] = self.rarity.take(self.entry_of_use)
        rarities = np.minimum(rarities[:-1], rarities[1:]) * (follows[1:] & ~(is_name[:-1] & is_name[1:]))
        phrases = TermMatrix(hits, bigrams(terms), rarities > 0, self.size)
        return phrases, phrases.counts * rarities.take(phrases.firsts)


def _within(reach: int, pieces: Indices, is_name: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether each term has a use of the name within `reach` terms, in its own piece."""
    positions = np.arange(len(pieces)) + (pieces << 32)
    uses = np.concatenate([[-(1 << 32)], positions[is_name], [1 << 62]])
    before = is_name.cumsum()
    near: NDArray[np.bool_] = (positions - uses.take(before) <= reach) | (uses.take(before + 1) - positions <= reach)
    return near
