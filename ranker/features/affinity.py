"""The word-category matrix in low rank, so that it also speaks of pairs that it never saw.

Words and n-grams of a context have vectors, and so have an entity's traits; their sums meet in a dot product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from namesake.indexer.store.records import Field, Profile
from namesake.indexer.text.analysis import Terms, combine
from namesake.indexer.text.bags import Floats, Idf, norms, unpack
from namesake.indexer.text.contexts import NOTHING
from namesake.ranker.arrays.embedding import Embedding, Sparse, unit
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import WINDOW, Contexts
from namesake.ranker.features.feature import Feature
from namesake.ranker.features.table import Columns

_TITLE_WEIGHT = 0.7
_LEAST_WEIGHT = np.float32(2)
NEARNESS = (1 + np.abs(np.arange(0.5 - WINDOW, WINDOW, dtype=np.float32)) / 4) ** -0.5
"""(2 * WINDOW,): a word counts for less the further it stands from the name."""


def context_features(contexts: Contexts) -> list[Sparse]:
    """The n-grams that touch the name, and the words of its window. Stop words stay: "his" tells a man."""
    found, around = contexts.grams, contexts.around
    weights = np.maximum(contexts.idf(around), _LEAST_WEIGHT) * NEARNESS * (around != NOTHING)
    return [_rows(found, np.ones(found.shape, np.float32)), _rows(around, weights)]


def entity_features(profiles: Sequence[Profile], idf: Idf) -> Sparse:
    """The traits, of which the first weigh most, and the words of the title."""
    rows, traits = unpack([profile.traits for profile in profiles])
    places = (np.arange(len(rows)) - rows.searchsorted(rows)).astype(np.float32)
    title_rows, titles = unpack([profile.field(Field.TITLE)[0] for profile in profiles])
    weights = np.sqrt(idf(traits) / (1 + places / 5))
    title_weights = _TITLE_WEIGHT / np.sqrt(np.bincount(title_rows)[title_rows], dtype=np.float32)
    weights = np.concatenate([weights / norms(rows, weights, 0)[rows], title_weights])
    rows, ids = np.concatenate([rows, title_rows]), np.concatenate([traits, combine(titles, titles)])
    order = rows.argsort(kind="stable")
    return Sparse(rows.take(order), ids.take(order), weights.take(order))


@dataclass(frozen=True)
class Affinity(Feature):
    GROUPS: ClassVar = {
        "topic": "whether the text's subject suits its kind",
        "neighbours": "whether the words beside the name suit its kind",
    }

    contexts: Embedding
    entities: Embedding
    background: Floats
    """(entities, dimensions): the vectors of some entities at random: an affinity is measured against theirs."""

    def of_pairs(self, batch: Batch) -> Columns:
        contexts, owner = batch.contexts, batch.pairs.owner
        near, words = (self.contexts.sum(*part, len(contexts)) for part in context_features(contexts))
        entities = self.entities.sum(*entity_features(batch.profiles, batch.idf), len(batch.profiles))
        entities = entities.take(batch.pair_entry, axis=0)
        by_grams, by_words = (np.vecdot(part.take(owner, axis=0), entities) for part in (near, words))
        usual_grams, usual_words = near @ self.background.T, words @ self.background.T
        return {
            "neighbours.affinity": by_grams - _log_mean_exp(usual_grams)[owner],
            "topic.affinity": by_words - _log_mean_exp(usual_words)[owner],
            "topic.with_neighbours": by_grams + by_words - _log_mean_exp(usual_grams + usual_words)[owner],
        }


def _rows(ids: Terms, weights: Floats) -> Sparse:
    [used] = weights.ravel().nonzero()
    return Sparse(used // ids.shape[1], ids.take(used), unit(weights).take(used))


def _log_mean_exp(scores: Floats) -> Floats:
    result: Floats = np.log(np.exp(scores.clip(-50, 50)).mean(axis=1))
    return result
