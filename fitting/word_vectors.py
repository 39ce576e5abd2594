"""Make a language's table of word vectors, by teaching sums of them to imitate a sentence encoder.

python -m fitting.word_vectors DUMP... [--encoder NAME]

The dumps give the vocabulary, the text and the language. The table is written into ranker/word_vectors.
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from fitting.encoder import MINILM, Encoder
from fitting.wikis import read_articles
from namesake.indexer.text.analysis import Analyzer
from namesake.ranker.arrays.embedding import unit
from namesake.ranker.arrays.keys import Keys
from namesake.ranker.word_vectors.table import table_path

TERMS, DIMENSIONS = 70_000, 128
"""Together they keep a table under 10 MB."""

_OPENING = 6_000
"""The characters that are read of an article, so that the long ones do not set the vocabulary."""
_FRAGMENTS = 350_000
_FRAGMENT_WORDS = 2, 16
_EPOCHS, _STEP, _RATE = 4, 1_024, 0.02


def vocabulary(analyzer: Analyzer, texts: Sequence[str]) -> tuple[np.ndarray, list[str], np.ndarray]:
    """The commonest terms in order of id, the commonest word for each, and the share of the texts that hold it."""
    holders = Counter(word for text in texts for word in set(re.findall(r"\w+", text.lower())))
    words = sorted(holders, key=lambda word: (-holders[word], word))
    terms, bounds = analyzer.terms_of(words)
    single = np.flatnonzero(np.diff(bounds) == 1)
    ids, first, which = np.unique(terms[bounds[single]], return_index=True, return_inverse=True)
    counts = np.bincount(which, [holders[words[n]] for n in single])
    kept = np.sort(np.argsort(-counts, kind="stable")[:TERMS])
    return ids[kept], [words[n] for n in single[first[kept]]], counts[kept] / len(texts)


def fragments(texts: Sequence[str], random: np.random.Generator) -> list[str]:
    """Runs of a few words. Rare words are centred more often than they occur, so that their vectors are trained too."""
    words = " ".join(texts).split()
    uses = Counter(words)
    chances = np.array([(uses[word] + 10) ** -0.6 for word in words])
    centres = random.choice(len(words), _FRAGMENTS, p=chances / chances.sum())
    sizes = random.integers(*_FRAGMENT_WORDS, _FRAGMENTS)
    starts = (centres - random.integers(sizes)).clip(0)
    return [" ".join(words[start : start + size]) for start, size in zip(starts, sizes, strict=True)]


def imitate(vectors: np.ndarray, bags: sparse.csr_array, targets: np.ndarray, random: np.random.Generator) -> None:
    """Raise the cosines of `bags @ vectors` and `targets`, by Adagrad (Duchi and others, 2011)."""
    squares = np.full(len(vectors), 1e-3, np.float32)
    for epoch in range(_EPOCHS):
        cosines = []
        for step in np.array_split(random.permutation(len(targets)), len(targets) // _STEP + 1):
            part = bags[step]
            sums = part @ vectors
            lengths = np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-2)
            cosine = np.sum(sums * targets[step], axis=1, keepdims=True) / lengths
            used, columns = np.unique(part.indices, return_inverse=True)
            holders = sparse.csc_array((part.data, columns, part.indptr), (len(used), len(step)))
            gradients = holders @ ((targets[step] - cosine * sums / lengths) / lengths)
            squares[used] += np.mean(gradients**2, axis=1)
            vectors[used] += _RATE * gradients / np.sqrt(squares[used, None])
            cosines.append(cosine.mean())
        print(f"Epoch {epoch + 1}: mean cosine {np.mean(cosines):.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dumps", nargs="+")
    parser.add_argument("--encoder", default=MINILM, help="for another language, a multilingual one")
    arguments = parser.parse_args()
    site, articles = read_articles(arguments.dumps)
    texts = [page.text[:_OPENING] for page in articles]
    analyzer, encoder, random = Analyzer(site.stemmer), Encoder(arguments.encoder), np.random.default_rng(0)
    terms, words, shares = vocabulary(analyzer, texts)
    examples = fragments(texts, random)

    targets = encoder.encode(examples)
    targets -= targets.mean(axis=0)
    axes = np.linalg.eigh(targets.T @ targets)[1][:, : -DIMENSIONS - 1 : -1]
    targets = unit(targets @ axes)
    # Each term starts as the encoder's vector of its word, weighted by its idf.
    alone, idf = encoder.encode(words), np.log(1 / shares).clip(0.1, 7)
    vectors = (unit((alone - alone.mean(axis=0)) @ axes) * (idf / idf.max())[:, None]).astype(np.float32)

    held, bounds = analyzer.terms_of(examples)
    found, columns = Keys(terms).find(held)
    bags = sparse.csr_array(
        (np.ones(len(found), np.float32), columns, found.searchsorted(bounds)), (len(examples), len(terms))
    )
    imitate(vectors, bags, targets, random)
    scales = np.abs(vectors).max(axis=1) / 127
    rarities = np.rint(255 * np.log(shares) / np.log(shares.min())).astype(np.uint8)
    np.savez(
        table_path(site.stemmer),
        terms=terms,
        vectors=np.rint(vectors / scales[:, None]).astype(np.int8),
        scales=scales,
        rarities=rarities,
    )


if __name__ == "__main__":
    main()
