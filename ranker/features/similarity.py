"""Cosines between a mention's words and the fields of its candidates."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from namesake.indexer.store.records import Field
from namesake.indexer.text.analysis import Terms, combine
from namesake.indexer.text.bags import Bags, Floats, Idf, Indices, damped, norms
from namesake.ranker.arrays.embedding import Sparse
from namesake.ranker.arrays.keys import equal_pairs
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.feature import Feature
from namesake.ranker.features.table import Columns

Comparison = tuple[Sparse, int]
"""A vector of terms for each mention, and the field that they are compared with."""

_RAW = len(Field)
"""One more field: the article with undamped counts, as the paper weighs it."""


class Similarity(Feature):
    GROUPS: ClassVar = {
        "article": "words that the text shares with its article",
        "link_contexts": "words that the text shares with the links to it",
        "name": "how the name stands to its title",
    }

    def of_pairs(self, batch: Batch) -> Columns:
        """Square roots, since the small cosines matter most."""
        window, passage = _window(batch), damped_weights(batch.contexts.passage, batch.idf)
        comparisons = {
            "article.window": (window, _RAW),
            "article.passage": (passage, Field.ARTICLE),
            "link_contexts.window": (window, Field.CONTEXTS),
            "link_contexts.passage": (passage, Field.CONTEXTS),
            "name.in_article": (damped_weights(batch.contexts.name, batch.idf), Field.ARTICLE),
        }
        return dict(zip(comparisons, np.sqrt(cosines(batch, list(comparisons.values()))), strict=True))


def paper_cosine(batch: Batch) -> Floats:
    """(pairs,): of the window and the article, under `tf * ln(N / df)` (Bunescu and Pasca, 2006)."""
    cosine: Floats = cosines(batch, [(_window(batch), _RAW)])[0]
    return cosine


def damped_weights(bags: Bags, idf: Idf) -> Sparse:
    return Sparse(bags.rows, bags.terms, damped(bags.counts) * idf(bags.terms))


def cosines(batch: Batch, comparisons: Sequence[Comparison]) -> Floats:
    """(comparisons, pairs)"""
    views = {id(vectors): vectors for vectors, _ in comparisons}
    mentions, terms, weights = map(np.concatenate, zip(*views.values(), strict=True))
    ways = np.arange(len(views)).repeat([len(vectors.rows) for vectors in views.values()])
    weights /= norms(rows := ways * len(batch.contexts) + mentions, weights, 0).take(rows)
    shared, entries, fields, counts = _matches(batch, mentions, terms)

    numbers = np.full((len(views), len(Field)), len(comparisons))  # The last number is for what is not compared.
    for number, (vectors, field) in enumerate(comparisons):
        numbers[list(views).index(id(vectors)), Field.ARTICLE if field == _RAW else field] = number
    compared = numbers[ways.take(shared), fields]
    fields = np.array([*(field for _, field in comparisons), 0]).take(compared)
    lengths = np.array([profile.norms for profile in batch.profiles], np.float32).reshape(-1, _RAW + 1)
    stored = np.where(fields == _RAW, counts, damped(counts)) / lengths[entries, fields]
    products = weights.take(shared) * stored * batch.idf(terms.take(shared))

    # Training drops some pairs, so the sums are over all of each mention's entries.
    sizes = batch.entries.sizes[batch.mention_list]
    corners, width = sizes.cumsum() - sizes - batch.entries.starts[batch.mention_list], int(sizes.sum())
    cells = compared * width + corners.take(mentions.take(shared)) + entries
    sums = np.bincount(cells, products, (len(comparisons) + 1) * width).reshape(len(comparisons) + 1, width)
    return np.asarray(sums[:-1].take(corners[batch.pairs.owner] + batch.pair_entry, axis=1), np.float32)


def _window(batch: Batch) -> Sparse:
    rows, terms, counts = batch.contexts.window
    return Sparse(rows, terms, counts * batch.idf(terms))


def _matches(batch: Batch, mentions: Indices, terms: Terms) -> tuple[Indices, Indices, Indices, Floats]:
    """Wherever a mention's term is in one of its entries: its place in `terms`, the entry, field and count."""
    profiles, lists = batch.profiles, np.arange(len(batch.lists), dtype=np.uint32)
    stored = np.frombuffer(b"".join([profile.terms for profile in profiles]), "<u4")
    counts = np.frombuffer(b"".join([profile.counts for profile in profiles]), "<u2")
    sizes = np.array([profile.sizes for profile in profiles], np.intp).reshape(-1, len(Field))
    salts = combine(lists, np.zeros_like(lists))  # So that a term matches only within one list.
    left, right = equal_pairs(
        salts[batch.mention_list].take(mentions) + terms, salts[batch.entries.owner].repeat(sizes.sum(axis=1)) + stored
    )
    [same] = (terms.take(left) == stored.take(right)).nonzero()
    left, right = left.take(same), right.take(same)
    entries, fields = np.divmod(sizes.cumsum().searchsorted(right, side="right"), len(Field))
    return left, entries, fields, counts.take(right).astype(np.float32)
