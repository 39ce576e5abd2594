"""The analysis of a whole batch of text. Arrow does the work for each word, and Python only for each distinct one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from namesake.indexer.text.analysis import ASCII_WORDS, Analyzer, Terms
from namesake.indexer.text.bags import Bags, Indices, ranges


@dataclass(frozen=True)
class Analysed:
    """The terms of piece `i` are `terms[bounds[i]:bounds[i + 1]]`."""

    terms: Terms
    bounds: Indices
    vocabulary: pa.Array
    vocabulary_terms: Terms
    positions: Indices
    """The stem of `terms[i]` is `vocabulary[positions[i]]`."""

    def packed_terms(self) -> list[bytes]:
        """Each piece's terms as bytes."""
        return [self.terms[start:end].tobytes() for start, end in pairwise(self.bounds.tolist())]

    def joined_stems(self, without: Terms) -> list[str]:
        """Each piece's stems as one string, less those of the terms `without`.

        A search ignores their order, so it is one that compresses well: "b a c b a" becomes "c a b a b".
        """
        stems = pc.unique(self.vocabulary).sort()
        ranks = pc.index_in(self.vocabulary, stems).to_numpy()
        is_wanted = np.ones(len(stems), bool)
        is_wanted[ranks[np.isin(self.vocabulary_terms, without)]] = False
        bags = Bags.of(np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds)), ranks[self.positions])
        bags = bags.select(np.flatnonzero(is_wanted[bags.terms]))
        # A group is the stems that occur equally often in one piece.
        keys = bags.rows << 32 | bags.counts.astype(np.intp)
        order = np.argsort(keys, kind="stable")
        groups, sizes = np.unique(keys, return_counts=True)
        joined = _joined(stems.take(bags.terms[order]), np.append(0, np.cumsum(sizes)))
        repeated = np.repeat(np.arange(len(groups)), groups % 2**32)
        bounds = (groups[repeated] >> 32).searchsorted(np.arange(len(self.bounds)))
        return list(_joined(joined.take(repeated), bounds).to_pylist())


def _joined(words: pa.Array, bounds: Indices) -> pa.Array:
    return pc.binary_join(pa.ListArray.from_arrays(bounds.astype(np.int32), words), " ")


def analyse(analyzer: Analyzer, pieces: Sequence[str]) -> Analysed:
    """Gives what `analyzer.analyse` does, in a third of the time."""
    # A chunk is what stands between two spaces. Each distinct one is analysed once, and may give several terms.
    chunks = pc.ascii_split_whitespace(_with_spaces_for_punctuation(pa.array(pieces, pa.string())))
    encoded = chunks.values.dictionary_encode()
    stems, terms, bounds = analyzer.analyse(encoded.dictionary.to_pylist())
    distinct = encoded.indices.to_numpy()
    starts, ends = bounds[distinct], bounds[1:][distinct]
    _, positions = ranges(starts, ends)
    words = pc.ascii_split_whitespace(pa.array([stems.strip()], pa.string())).values
    before_chunk = np.concatenate([[0], np.cumsum(ends - starts)])
    return Analysed(terms[positions], before_chunk[chunks.offsets.to_numpy()], words, terms, positions)


def _with_spaces_for_punctuation(texts: pa.Array) -> pa.Array:
    _, offsets, content = texts.buffers()
    translated = pa.py_buffer(content.to_pybytes().translate(ASCII_WORDS))
    return pa.Array.from_buffers(pa.string(), len(texts), [None, offsets, translated])
