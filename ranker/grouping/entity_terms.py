"""The terms of a list's candidates, and their meaning."""

import numpy as np

from namesake.indexer.store.records import Field, Profile
from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Floats, damped, norms, unpack
from namesake.ranker.arrays.keys import Keys
from namesake.ranker.grouping.hit_terms import HitTerms


class EntityTerms:
    """Of their articles, and of their descriptions with their categories."""

    def __init__(self, hits: HitTerms, entities: list[Profile]) -> None:
        weighting = hits.weighting
        articles, self._size = [entity.field(Field.ARTICLE) for entity in entities], len(entities)
        self._rows, self._ids = unpack([terms for terms, _ in articles])
        counts = damped(np.frombuffer(b"".join([counts for _, counts in articles]), "<u2").astype(np.float32))
        weights = counts * weighting.rarity(self._ids)
        self._weights = weights / norms(self._rows, weights, self._size)[self._rows]
        every = self.over(hits.vocabulary)
        in_an_article = every @ np.ones(self._size, np.float32) > 0
        self.shared, self.weights = hits.only(in_an_article), every[in_an_article]
        """The terms that a hit and an article both have, and their (terms, entities) weights in the articles."""
        self.articles = self.descriptions = np.zeros((self._size, 0), np.float32)
        """(entities, dimensions), if there are word vectors."""
        if weighting.vectors:
            self.articles = weighting.vectors.embed(self._rows, self._ids, counts * (weights > 0), self._size)
            rows, traits = unpack([entity.traits for entity in entities])
            self.descriptions = weighting.vectors.embed(
                rows, traits, weighting.counts(traits).astype(np.float32), self._size
            )

    def over(self, vocabulary: Terms) -> Floats:
        """(vocabulary, entities): the articles' tf-idf weights. `vocabulary` is sorted."""
        found, places = Keys(vocabulary).find(self._ids)
        matrix = np.zeros((len(vocabulary), self._size), np.float32)
        matrix[places, self._rows[found]] = self._weights[found]
        return matrix
