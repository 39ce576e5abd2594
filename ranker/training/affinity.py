"""Learning the vectors of `Affinity`: a link's context should pick its entity from others, and from its namesake."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from functools import reduce
from operator import add
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from namesake.indexer.store.passages import WINDOW_REACH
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
_AT_ONCE, _NAMES_AT_ONCE = 10_000, 2_000


class _Bags(NamedTuple):
    ids: Terms
    """The features that are common enough to get a vector."""
    weights: sparse.csr_array
    """(bags, ids)"""

    @classmethod
    def of(cls, parts: Iterable[tuple[int, Sequence[Sparse]]]) -> Self:
        compact = [(size, list(map(_compact, part))) for size, part in parts]
        keys, blocks = Keys(_vocabulary([ids for _, part in compact for _, ids, _ in part])), []
        while compact:
            size, part = compact.pop(0)
            blocks.append(reduce(add, (_matrix(*each, size, keys) for each in part)))
        return cls(keys.keys, sparse.vstack(blocks, format="csr"))


class _Table:
    """A vector for each feature of some bags, under Adagrad."""

    def __init__(self, bags: _Bags, spread: float, random: np.random.Generator) -> None:
        self.ids, self.bags = bags
        self.vectors = spread * random.standard_normal((len(self.ids), _DIMENSIONS), np.float32)
        self._squares = np.full(len(self.ids), 0.05, np.float32)
        self._columns = np.zeros(len(self.ids), np.int32)

    def descend(self, bags: sparse.csr_array, gradients: Floats) -> None:
        is_used = np.zeros(len(self.ids), bool)
        is_used[bags.indices] = True
        [used] = is_used.nonzero()
        self._columns[used] = np.arange(len(used))
        columns = self._columns.take(bags.indices)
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
    corpus: Corpus, examples: Sequence[Example], random: np.random.Generator, thread: Executor
) -> tuple[Future[Affinity], dict[str, str]]:
    """`examples` all have an entity. Also returns the type of each entity that it read, by title.

    Most of the work is left to `thread`, which must take its tasks in turn.
    """
    if not examples:
        nothing = Embedding(np.zeros(0, np.uint32), np.zeros((0, _DIMENSIONS), np.int8), np.zeros(0, np.float32))
        return thread.submit(Affinity, nothing, nothing, np.zeros((1, _DIMENSIONS), np.float32)), {}
    contexts = thread.submit(_Bags.of, _contexts(corpus, examples))
    numbers: dict[str, int] = {}
    names = np.array([numbers.setdefault(name_key(each.name), len(numbers)) for each in examples])
    senses = _Senses(corpus, numbers)
    entities = _Bags.of(senses.fetch())
    answers = np.array([senses.rows.get(each.label.entity, 0) for each in examples])

    def fit() -> Affinity:
        words, traits = _Table(contexts.result(), 0.01, random), _Table(entities, 0.03, random)
        return _descend(words, traits, answers, *senses.rivals(names, answers, random), random)

    return thread.submit(fit), senses.types


def _descend(
    words: _Table, traits: _Table, answers: Indices, rivals: Indices, head_starts: Floats, random: np.random.Generator
) -> Affinity:
    order = random.permutation(len(answers))
    for start in range(0, len(order), _STEP):
        step = order[start : start + _STEP]
        contested = np.flatnonzero(answers[step] != rivals[step])
        left, right = words.bags[step], traits.bags[np.append(answers[step], rivals[step[contested]])]
        gradients = _gradients(left @ words.vectors, right @ traits.vectors, contested, head_starts[step[contested]])
        words.descend(left, gradients[0])
        traits.descend(right, gradients[1])
    background = traits.bags[answers[order[:_BACKGROUND]]] @ traits.vectors
    return Affinity(words.embedding(), traits.embedding(), background)


def _contexts(corpus: Corpus, examples: Sequence[Example]) -> Iterator[tuple[int, Sequence[Sparse]]]:
    for part in batched(examples, _AT_ONCE):
        mentions = [each.mention for each in part]
        yield (
            len(part),
            context_features(Contexts(corpus.analyzer, corpus.idf, mentions, [""] * len(part), WINDOW_REACH)),
        )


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
