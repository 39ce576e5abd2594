"""Cosines that only the networks of format 1 read. They add nothing to a network that is trained today."""

import re
from typing import ClassVar

import numpy as np

from namesake.indexer.store.records import Field
from namesake.indexer.text.analysis import bigrams, combine
from namesake.ranker.arrays.embedding import Sparse
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import PASSAGE, WINDOW, Contexts, Span
from namesake.ranker.features.feature import Feature
from namesake.ranker.features.similarity import cosines, damped_weights
from namesake.ranker.features.table import Columns

_SENTENCE_END = re.compile(r"\. |\n|。|$")
_UNCOMMON = 0.15
"""The share of the largest idf that both words of a phrase need."""


class Retired(Feature):
    GROUPS: ClassVar = {"phrases": "other names that the text shares with it"}

    def of_pairs(self, batch: Batch) -> Columns:
        contexts, names = batch.contexts, [batch.lists[number].name for number in batch.mention_list]
        sentences = Contexts(contexts.analyzer, batch.idf, list(map(_sentence, contexts.mentions)), names)
        sentence = damped_weights(sentences.passage, batch.idf)
        comparisons = {
            "article.sentence": (sentence, Field.ARTICLE),
            "link_contexts.sentence": (sentence, Field.CONTEXTS),
            "link_contexts.neighbours": (_neighbours(contexts), Field.NEIGHBOURS),
            "phrases.passage": (_phrases(contexts), Field.PHRASES),
        }
        return dict(zip(comparisons, np.sqrt(cosines(batch, list(comparisons.values()))), strict=True))


def _sentence(mention: Span) -> Span:
    before, after = mention.sides(PASSAGE)
    before, after = _SENTENCE_END.split(before)[-2], _SENTENCE_END.split(after, 1)[0]
    return Span(before + mention.name + after, len(before), len(before) + len(mention.name))


def _neighbours(contexts: Contexts) -> Sparse:
    """The words and bigrams that touch the name, each by its place."""
    left2, left, right, right2 = contexts.around[:, WINDOW - 2 : WINDOW + 2].T
    grams = [left, right, left2, right2, combine(left2, left), combine(right, right2), combine(left, right)]
    ids = combine(np.stack(grams, axis=1), np.arange(1, len(grams) + 1, dtype=np.uint32)).ravel()
    return Sparse(np.arange(len(contexts)).repeat(len(grams)), ids, np.ones(len(ids), np.float32))


def _phrases(contexts: Contexts) -> Sparse:
    """The pairs of uncommon words on either side of the name, each with its idf."""
    terms, bounds = contexts.analyzer.terms_of([side for each in contexts.mentions for side in each.sides()])
    sides, idf = np.arange(len(bounds) - 1).repeat(np.diff(bounds)), contexts.idf(terms)
    weights = np.minimum(idf[:-1], idf[1:])
    [at] = ((weights > _UNCOMMON * contexts.idf.largest) & (sides[:-1] == sides[1:])).nonzero()
    return Sparse(sides[at] >> 1, bigrams(terms)[at], weights[at])
