"""The bags of terms that describe a batch of entities, counted and cut to size all at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from namesake.indexer.store.records import Field
from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Bags, Idf, Indices, damped, norms, unpack
from namesake.indexer.text.contexts import NOTHING

MOST_TERMS = {Field.ARTICLE: 600, Field.CONTEXTS: 160, Field.TITLE: 20}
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
    article, nothing = _informative(*unpack(articles), idf), Bags.of(*unpack([]))
    fields = dict.fromkeys(Field, nothing) | {
        Field.ARTICLE: article,
        Field.CONTEXTS: _informative(np.repeat(owners, contexts.shape[1]), contexts.ravel(), idf),
        Field.TITLE: Bags.of(*unpack(titles)),
    }
    kept, lengths = [], []  # By field.
    for field, bags in fields.items():
        weights = damped(bags.counts) * idf(bags.terms)
        lengths.append(norms(bags.rows, weights, size))
        kept.append(bags.heaviest(weights, MOST_TERMS.get(field, 0)))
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
