"""Cosines between a mention's words and the fields of its candidates."""

from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np

from namesake.indexer.store.records import Field
from namesake.indexer.text.analysis import Terms, combine
from namesake.indexer.text.bags import Floats, Indices, damped, norms
from namesake.indexer.text.contexts import neighbours
from namesake.ranker.arrays.embedding import Sparse
from namesake.ranker.arrays.keys import equal_pairs
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import Contexts
from namesake.ranker.features.feature import Feature
from namesake.ranker.features.table import Columns

View = Callable[[Contexts], Sparse]
"""A way to see each mention as a weighted vector of terms."""


def _window(contexts: Contexts) -> Sparse:
    rows, terms, counts = contexts.window
    return Sparse(rows, terms, counts * contexts.idf(terms))


def _damped(bag: str) -> View:
    def view(contexts: Contexts) -> Sparse:
        rows, terms, counts = getattr(contexts, bag)
        return Sparse(rows, terms, damped(counts) * contexts.idf(terms))

    return view


def _neighbours(contexts: Contexts) -> Sparse:
    grams = neighbours(contexts.around)
    return Sparse(np.arange(len(grams)).repeat(grams.shape[1]), grams.ravel(), np.ones(grams.size, np.float32))


_passage, _sentence = _damped("passage"), _damped("sentence")
_PAPERS = _window, Field.ARTICLE
"""The one comparison in which counts are not damped."""
_COMPARISONS: dict[str, tuple[View, Field]] = {
    "article.window": _PAPERS,
    "article.passage": (_passage, Field.ARTICLE),
    "article.sentence": (_sentence, Field.ARTICLE),
    "link_contexts.window": (_window, Field.CONTEXTS),
    "link_contexts.passage": (_passage, Field.CONTEXTS),
    "link_contexts.sentence": (_sentence, Field.CONTEXTS),
    "link_contexts.neighbours": (_neighbours, Field.NEIGHBOURS),
    "phrases.passage": (Contexts.phrases, Field.PHRASES),
    "name.in_article": (_damped("name"), Field.ARTICLE),
}


class Similarity(Feature):
    GROUPS: ClassVar = {
        "article": "words that the text shares with its article",
        "link_contexts": "words that the text shares with the links to it",
        "phrases": "other names that the text shares with it",
        "name": "how the name stands to its title",
    }

    def of_pairs(self, batch: Batch) -> Columns:
        """Square roots, since the small cosines matter most."""
        return dict(zip(_COMPARISONS, np.sqrt(_cosines(batch, list(_COMPARISONS.values()))), strict=True))


def paper_cosine(batch: Batch) -> Floats:
    """(pairs,): of the window and the article, under `tf * ln(N / df)` (Bunescu and Pasca, 2006)."""
    cosine: Floats = _cosines(batch, [_PAPERS])[0]
    return cosine


def _cosines(batch: Batch, comparisons: Sequence[tuple[View, Field]]) -> Floats:
    """(comparisons, pairs)"""
    views, size = list(dict.fromkeys(view for view, _ in comparisons)), len(batch.contexts)
    vectors = [view(batch.contexts) for view in views]
    mentions, terms, weights = map(np.concatenate, zip(*vectors, strict=True))
    ways = np.arange(len(views)).repeat([len(vector.rows) for vector in vectors])
    weights /= norms(rows := ways * size + mentions, weights, 0).take(rows)
    shared, entries, fields, counts = _matches(batch, mentions, terms)

    numbers = np.full((len(views), len(Field)), len(comparisons))  # The last number is for what is not compared.
    for number, (view, field) in enumerate(comparisons):
        numbers[views.index(view), field] = number
    compared = numbers[ways.take(shared), fields]
    is_papers = compared == comparisons.index(_PAPERS)
    lengths = np.array([profile.norms for profile in batch.profiles], np.float32).reshape(-1, len(Field) + 1)
    stored = np.where(is_papers, counts, damped(counts)) / lengths[entries, np.where(is_papers, -1, fields)]
    products = weights.take(shared) * stored * batch.idf(terms.take(shared))

    # Training drops some pairs, so the sums are over all of each mention's entries.
    sizes = batch.entries.sizes[batch.mention_list]
    corners, width = sizes.cumsum() - sizes - batch.entries.starts[batch.mention_list], int(sizes.sum())
    cells = compared * width + corners.take(mentions.take(shared)) + entries
    sums = np.bincount(cells, products, (len(comparisons) + 1) * width).reshape(len(comparisons) + 1, width)
    return sums[:-1, corners[batch.pairs.owner] + batch.pair_entry].astype(np.float32)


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
