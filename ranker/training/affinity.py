"""Learning the vectors of `Affinity`: a link's context should pick its entity from others, and from its namesake."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from namesake.indexer.store.protocol import batched
from namesake.indexer.store.records import decode_profile
from namesake.indexer.text.analysis import Terms, name_key
from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.arrays.embedding import Embedding, Sparse
from namesake.ranker.arrays.keys import Keys
from namesake.ranker.features.affinity import Affinity, context_features, entity_features
from namesake.ranker.features.contexts import Contexts
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.training.examples import Example

_DIMENSIONS = 64
_STEP = 256
_RATE = 0.1
_RIVAL_WEIGHT = 3.0
_RAREST = 5
_VOCABULARY = 100_000
_BACKGROUND = 64
_REACH = 220
"""Characters that hold the context's words on one side."""
_AT_ONCE, _NAMES_AT_ONCE = 10_000, 2_000


class _Table:
    """Bags of features, and a vector for each feature that is common enough, under Adagrad."""

    def __init__(
        self, parts: Iterable[tuple[int, Sequence[Sparse]]], spread: float, random: np.random.Generator
    ) -> None:
        compact = [(size, list(map(_compact, part))) for size, part in parts]
        self.ids = _vocabulary([ids for _, part in compact for _, ids, _ in part])
        keys, blocks = Keys(self.ids), []
        while compact:
            size, part = compact.pop(0)
            blocks.append(reduce(add, (_matrix(*each, size, keys) for each in part)))
        self.bags = sparse.vstack(blocks, format="csr")
        self.vectors = spread * random.standard_normal((len(keys), _DIMENSIONS), np.float32)
        self._squares = np.full(len(keys), 0.05, np.float32)

    def descend(self, bags: sparse.csr_array, gradients: Floats) -> None:
        used, columns = np.unique(bags.indices, return_inverse=True)
        steps = sparse.csc_array((bags.data, columns, bags.indptr), (len(used), bags.shape[0])) @ gradients
        squares = self._squares[used] + np.einsum("ij,ij->i", steps, steps) / _DIMENSIONS
        self._squares[used] = squares
        steps *= (_RATE / np.sqrt(squares))[:, None]
        self.vectors[used] = self.vectors.take(used, axis=0) - steps

    def embedding(self) -> Embedding:
        scales = np.abs(self.vectors).max(axis=1) / 127
        return Embedding(self.ids, np.rint(self.vectors / scales[:, None]).astype(np.int8), scales)


class _Senses:
    """The dictionary's entities for some names."""

    def __init__(self, corpus: Corpus, names: dict[str, int]) -> None:
        self._corpus, self._names = corpus, names
        self.rows: dict[str | None, int] = {None: 0}  # The first row is empty, for an entity that has been deleted.
        self._links = {0: 0}
        self.types: dict[str, str] = {}

    def fetch(self) -> Iterator[tuple[int, Sequence[Sparse]]]:
        yield 1, [entity_features([], self._corpus.idf)]
        for keys in batched(self._names, _NAMES_AT_ONCE):
            found = map(decode_profile, self._corpus.index.lookup(keys))
            fresh = sorted((each for each in found if each.title not in self.rows), key=lambda each: each.title)
            for profile in fresh:
                row = self.rows[profile.title] = len(self.rows)
                self.types[profile.title] = profile.type
                for key in profile.names.keys() & self._names.keys():
                    self._links[self._names[key] << 32 | row] = profile.names[key].links
            yield from ((len(part), [entity_features(part, self._corpus.idf)]) for part in batched(fresh, _AT_ONCE))

    def rivals(self, names: Indices, answers: Indices, random: np.random.Generator) -> tuple[Indices, Floats]:
        """For each link another entity of its name, if there is one, and the lead that the link counts give it."""
        senses, links = np.array(sorted(self._links.items())).T
        own = senses.searchsorted(names << 32 | answers).clip(max=len(senses) - 1)
        first, last = senses.searchsorted(names << 32), senses.searchsorted(names + 1 << 32) - 1
        weights = np.sqrt(links + 0.05)
        ends = np.append(0, np.cumsum(weights))
        draw = ends[first] + random.random(len(names)) * (ends[last + 1] - ends[first] - weights[own])
        rival = (ends.searchsorted(draw + weights[own] * (draw >= ends[own])) - 1).clip(first, last)
        leads = np.log(((links[own] - 1).clip(0) + 0.3) / (links[rival] + 0.3))
        return senses[rival] % 2**32, leads.astype(np.float32)


def learn_affinity(
    corpus: Corpus, examples: Sequence[Example], random: np.random.Generator
) -> tuple[Affinity, dict[str, str]]:
    """`examples` all have an entity. Also returns the type of each entity that it read, by title."""
    if not examples:
        nothing = Embedding(np.zeros(0, np.uint32), np.zeros((0, _DIMENSIONS), np.int8), np.zeros(0, np.float32))
        return Affinity(nothing, nothing, np.zeros((1, _DIMENSIONS), np.float32)), {}
    numbers: dict[str, int] = {}
    names = np.array([numbers.setdefault(name_key(each.name), len(numbers)) for each in examples])
    senses = _Senses(corpus, numbers)
    words, traits = _Table(_contexts(corpus, examples), 0.01, random), _Table(senses.fetch(), 0.03, random)
    answers = np.array([senses.rows.get(each.label.entity, 0) for each in examples])
    rivals, head_starts = senses.rivals(names, answers, random)
    order = random.permutation(len(examples))
    for start in range(0, len(order), _STEP):
        step = order[start : start + _STEP]
        contested = np.flatnonzero(answers[step] != rivals[step])
        left, right = words.bags[step], traits.bags[np.append(answers[step], rivals[step[contested]])]
        gradients = _gradients(left @ words.vectors, right @ traits.vectors, contested, head_starts[step[contested]])
        words.descend(left, gradients[0])
        traits.descend(right, gradients[1])
    background = traits.bags[answers[order[:_BACKGROUND]]] @ traits.vectors
    return Affinity(words.embedding(), traits.embedding(), background), senses.types


def _contexts(corpus: Corpus, examples: Sequence[Example]) -> Iterator[tuple[int, Sequence[Sparse]]]:
    for part in batched(examples, _AT_ONCE):
        mentions = [each.mention for each in part]
        yield len(part), context_features(Contexts(corpus.analyzer, corpus.idf, mentions, [""] * len(part), _REACH))


def _compact(vectors: Sparse) -> tuple[NDArray[Any], Terms, NDArray[np.float16]]:
    rows, ids, weights = vectors
    return rows.astype(np.uint16), ids, weights.astype(np.float16)


def _matrix(rows: NDArray[Any], ids: Terms, weights: NDArray[Any], size: int, vocabulary: Keys) -> sparse.csr_array:
    found, columns = vocabulary.find(ids)
    bounds = rows[found].searchsorted(np.arange(size + 1)).astype(np.int32)
    return sparse.csr_array(
        (weights[found].astype(np.float32), columns.astype(np.int32), bounds), (size, len(vocabulary))
    )


def _vocabulary(uses: list[Terms]) -> Terms:
    ids, counts = np.unique(np.concatenate(uses), return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_VOCABULARY]
    return np.sort(ids[commonest[counts[commonest] >= _RAREST]])


def _gradients(contexts: Floats, entities: Floats, contested: Indices, head_starts: Floats) -> tuple[Floats, Floats]:
    """Of a softmax over the step's answers, plus a logistic loss against each rival on top of the link counts."""
    answers, rivals = entities[: len(contexts)], entities[len(contexts) :]
    errors = special.softmax(contexts @ answers.T, axis=1)
    errors[np.diag_indices_from(errors)] -= 1
    of_contexts, of_answers = errors @ answers, errors.T @ contexts
    leads = answers[contested] - rivals
    losing = _RIVAL_WEIGHT * special.expit(-np.einsum("ij,ij->i", contexts[contested], leads) - head_starts)[:, None]
    of_rivals = losing * contexts[contested]
    of_contexts[contested] -= losing * leads
    of_answers[contested] -= of_rivals
    return of_contexts, np.vstack([of_answers, of_rivals])
