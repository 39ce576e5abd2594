"""The bags of terms that describe a batch of entities, counted and cut to size all at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from namesake.indexer.store.records import Field
from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Bags, Floats, Idf, Indices, damped, norms, unpack
from namesake.indexer.text.contexts import NOTHING, REACH, neighbours, phrases

MOST_TERMS = {
    Field.ARTICLE: 300,
    Field.CONTEXTS: 160,
    Field.PHRASES: 32,
    Field.TITLE: 20,
    Field.NEIGHBOURS: 64,
}
"""Each field keeps its heaviest terms, which bounds a profile's size. Its norm is still that of the whole field."""


class Fields(NamedTuple):
    """As in `Profile`."""

    terms: bytes
    counts: bytes
    sizes: list[int]
    norms: list[float]


def describe(
    articles: Sequence[bytes], titles: Sequence[bytes], owners: Indices, contexts: Terms, idf: Idf
) -> list[Fields]:
    """`articles` and `titles` hold each entity's terms.

    `contexts` is (links, terms of a context), and row `i` surrounds a link to the entity `owners[i]`.
    """
    size = len(articles)
    text = unpack(articles)
    apart = np.pad(contexts, ((0, 0), (1, 0)), constant_values=NOTHING)  # So that no phrase runs into the next context.
    around = np.repeat(owners, apart.shape[1]), apart.ravel()
    grams = neighbours(contexts[:, : 2 * REACH])  # (links, n-grams)
    pairs, rarity = _phrases(np.append(text[0], around[0]), np.append(text[1], around[1]), idf)
    fields = {
        Field.ARTICLE: (article := _informative(*text, idf)),
        Field.CONTEXTS: _informative(*around, idf),
        Field.PHRASES: pairs,
        Field.TITLE: Bags.of(*unpack(titles)),
        Field.NEIGHBOURS: Bags.of(np.repeat(owners, grams.shape[1]), grams.ravel()),
    }
    kept, lengths = [], []  # By field.
    for field, bags in fields.items():
        weights = damped(bags.counts) * idf(bags.terms)
        lengths.append(norms(bags.rows, weights, size))
        kept.append(bags.heaviest(weights * rarity if field is Field.PHRASES else weights, MOST_TERMS[field]))
    lengths.append(norms(article.rows, article.counts * idf(article.terms), size))
    sizes = np.stack([np.bincount(bags.rows, minlength=size) for bags in kept], axis=1)  # (entities, fields)
    rows, terms, counts = map(np.concatenate, zip(*kept, strict=True))
    order = np.argsort(rows, kind="stable")
    terms, counts = terms[order].astype("<u4"), counts[order].clip(max=2**16 - 1).astype("<u2")
    ends = np.cumsum(sizes.sum(axis=1)).tolist()
    return [
        Fields(terms[start:end].tobytes(), counts[start:end].tobytes(), own_sizes, own_norms)
        for start, end, own_sizes, own_norms in zip(
            [0, *ends], ends, sizes.tolist(), np.stack(lengths, axis=1).tolist(), strict=False
        )
    ]


def _informative(rows: Indices, terms: Terms, idf: Idf) -> Bags:
    keep = idf.is_informative(terms) & (terms != NOTHING)
    return Bags.of(rows[keep], terms[keep])


def _phrases(rows: Indices, terms: Terms, idf: Idf) -> tuple[Bags, Floats]:
    """The bags of phrases, and the idf of each entry's commoner word."""
    rows, ids, weights = phrases(rows, terms, idf(terms), idf.largest)
    keys, first, counts = np.unique(rows << 32 | ids, return_index=True, return_counts=True)
    return Bags(keys >> 32, keys.astype(np.uint32), counts.astype(np.float32)), weights[first]
