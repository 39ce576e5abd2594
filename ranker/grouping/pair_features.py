"""What speaks for two hits being about one namesake. Each feature has a value for each pair of hits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import term_ids
from namesake.indexer.text.bags import Floats, ranges
from namesake.ranker.arrays.embedding import unit
from namesake.ranker.deadline import checkpoint
from namesake.ranker.grouping.classifier import Features
from namesake.ranker.grouping.clustering import single_link_levels
from namesake.ranker.grouping.entity_features import centre, pooled
from namesake.ranker.grouping.hit_terms import HitTerms
from namesake.ranker.grouping.mentions import Mentions
from namesake.ranker.hits.sites import site

_PADDING = 15
_POWER, _WEAKEST_STEP = 12, 0.1
"""A weaker step to that power, squared, would be too small for a float32."""


class Pairs:
    """Each two of `size` hits."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.first, self.second = ranges(np.arange(1, size + 1), np.full(size, size))
        self._cells = self.first * size + self.second

    def of(self, matrix: NDArray[Any]) -> Floats:
        return matrix.take(self._cells)

    def least(self, values: NDArray[Any]) -> Floats:
        return self.of(np.minimum.outer(values, values))

    def most(self, values: NDArray[Any]) -> Floats:
        return self.of(np.maximum.outer(values, values))

    def same(self, ids: NDArray[Any]) -> Floats:
        """Whether both have one id that is not 0."""
        return self.of(np.equal.outer(ids, ids) & (ids != 0))

    def matrix(self, values: Floats) -> Floats:
        """(hits, hits), with 0 on the diagonal."""
        upper = np.zeros(self.size**2, np.float32)
        upper[self._cells] = values
        square = upper.reshape(self.size, self.size)
        return square + square.T


def text_features(pairs: Pairs, terms: HitTerms, mentions: Mentions, urls: list[str]) -> Features:
    """From the two hits' own text, measured against the rest of the list."""
    near = np.sqrt(terms.cosines(terms.near_counts * terms.rarity))
    whole = np.sqrt(terms.cosines(terms.counts * terms.rarity * terms.list_idf))
    lengths, sites = np.log1p(terms.lengths, dtype=np.float32), term_ids(map(site, urls))
    same_site = np.equal.outer(sites, sites) & (sites != 0)
    features = {
        "near_words": pairs.of(near),
        "near_words_in_list": pairs.of(_standardised(near)),
        "words": pairs.of(whole),
        "words_in_list": pairs.of(_standardised(whole)),
        "rare_words": np.log1p(pairs.of(terms.products(terms.rarity**3 * terms.list_idf))),
        "near_rare_words": np.log1p(pairs.of(terms.products(terms.rarity**2 * np.sign(terms.near_counts)))),
        "phrases": np.sqrt(pairs.of(terms.phrases.cosines(terms.phrase_weights))),
        "same_site": pairs.of(same_site * (1 - same_site.sum(axis=0, dtype=np.float32) / (pairs.size + 3))),
        "same_word_before": pairs.same(mentions.before),
        "words_before": pairs.least(mentions.before != 0),
        "same_word_after": pairs.same(mentions.after),
        "words_after": pairs.least(mentions.after != 0),
        "one_out_of_place": _one_out_of_place(pairs, mentions),
        "both_lead": pairs.least(mentions.leads),
        "list_leads": mentions.leads.mean(),
        "both_named": pairs.least(mentions.named),
        "both_mention": pairs.least(mentions.named | mentions.shortened),
        "both_lower_case": pairs.least(mentions.lower_case),
        "any_lower_case": pairs.most(mentions.lower_case),
        "shorter_length": pairs.least(lengths),
        "longer_length": pairs.most(lengths),
        "fewer_uses": pairs.least(np.log1p(terms.uses, dtype=np.float32)),
        "list_size": np.log(pairs.size),
    }
    if vectors := terms.vectors:
        near, centred = vectors.near @ vectors.near.T, centre(vectors.whole)
        features |= {
            "near_meaning": pairs.of(near),
            "near_meaning_in_list": pairs.of(_standardised(near)),
            "meaning": pairs.of(vectors.whole @ vectors.whole.T),
            "meaning_in_list": pairs.of(centred @ centred.T),
        }
    return features


def joint_features(
    pairs: Pairs, terms: HitTerms, mentions: Mentions, text_logits: Floats, same: Floats, entities: Floats
) -> Features:
    """From the first answers for the whole list: `same` (hits, hits), and `entities` (hits, entities)."""
    known, agreement = entities.sum(axis=1), pairs.of(entities @ entities.T)
    steps = same**2 + np.eye(pairs.size, dtype=np.float32) * 0.1
    steps /= steps.sum(axis=1, keepdims=True)
    degrees = np.log((1 + same.sum(axis=1)) / pairs.size)
    features = {
        "text": text_logits,
        "one_out_of_place": _one_out_of_place(pairs, mentions),
        "same_entity": agreement,
        "other_entity": pairs.of(np.outer(known, known)) - agreement,
        "both_nil": pairs.of(np.outer(1 - known, 1 - known)),
        "shared_neighbours": pairs.of(_overlap(steps)),
        **_chains(pairs, same),
        "single_link": pairs.of(single_link_levels(pairs.matrix(text_logits))),
        "fewer_neighbours": pairs.least(degrees),
        "more_neighbours": pairs.most(degrees),
        "weaker_best": pairs.least(same.max(axis=1)),
        "list_size": np.log(pairs.size),
        "list_leads": mentions.leads.mean(),
        "list_cohesion": same.mean(),
        "shorter_length": pairs.least(np.log1p(terms.lengths, dtype=np.float32)),
        "has_entities": float(entities.shape[1] > 0),
    }
    if terms.vectors:
        centroids = unit(pooled(same, terms.vectors.whole))
        features["pooled_meaning"] = pairs.of(centroids @ centroids.T)
    return features


def _one_out_of_place(pairs: Pairs, mentions: Mentions) -> Floats:
    values = mentions.out_of_place
    return np.abs(pairs.of(np.subtract.outer(values, values)))


def _standardised(similarities: Floats) -> Floats:
    """Each value against the mean and spread of its two hits' other values: s-norm (Kenny, 2010).

    A short list is padded with unrelated hits, or its few values would be their own measure.
    """
    size = len(similarities) + _PADDING
    np.fill_diagonal(similarities, 0)
    mean = similarities.sum(axis=0) / size
    spread = np.sqrt(np.maximum(np.vecdot(similarities, similarities) / size - mean**2, 0)) + 0.03
    scores: Floats = (similarities - mean) / spread
    return scores + scores.T


def _overlap(distributions: Floats) -> Floats:
    """The Bhattacharyya coefficient of each two rows."""
    roots = np.sqrt(distributions)
    return roots @ roots.T


def _chains(pairs: Pairs, same: Floats) -> dict[str, Floats]:
    """How well chains of up to 2, 4 and 8 steps join each pair. Under a high power, only strong chains count."""
    strengths, features = np.maximum(same, _WEAKEST_STEP) ** _POWER + np.eye(pairs.size, dtype=np.float32), {}
    for steps in (2, 4, 8):
        checkpoint()
        strengths = unit(strengths)
        strengths = strengths @ strengths.T
        features[f"chains_of_{steps}"] = pairs.of(strengths) ** (1 / _POWER)
    return features
