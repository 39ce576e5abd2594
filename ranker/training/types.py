"""Learning which type of entity the n-grams around a link call for."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import optimize, sparse, special

from namesake.indexer.entity_types import TYPES
from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Indices
from namesake.ranker.features.grams import grams
from namesake.ranker.features.types import TYPE_NUMBERS, TypeContext
from namesake.ranker.model.weights import shipped
from namesake.ranker.training.examples import Example

_FEWEST, _MOST = 10_000, 200_000
_RAREST = 5
_PRIOR_VARIANCE = 0.25
_ITERATIONS = 25


def learn_types(examples: Sequence[Example], types: Mapping[str, str]) -> TypeContext:
    """`types` are by title. Too few links get the shipped weights, which know English."""
    typed = [
        (each, type_)
        for each in examples[:: len(examples) // _MOST + 1]
        if (type_ := types.get(each.label.entity or ""))
    ]
    if len(typed) < _FEWEST:
        return shipped(TypeContext, "lexicon.types")
    found = grams(example.mention for example, _ in typed)
    return _regression(found, np.array([TYPE_NUMBERS[type_] for _, type_ in typed]))


def _regression(grams: Terms, types: Indices) -> TypeContext:
    """`grams` is (links, n-grams), and `types` (links,)."""
    ids, columns, counts = np.unique(grams.ravel(), return_inverse=True, return_counts=True)
    bounds, kept = np.arange(len(grams) + 1) * grams.shape[1], np.flatnonzero(counts >= _RAREST)
    design = sparse.csr_array((np.ones(grams.size, np.float32), columns, bounds))[:, kept]
    priors = np.log((np.bincount(types, minlength=len(TYPES)) + 1) / (len(types) + len(TYPES))).astype(np.float32)
    # In these units a common n-gram's weight is as easy to find as a rare one's.
    scales = ((counts[kept, None] / len(TYPES) + 1 / _PRIOR_VARIANCE) ** -0.5).astype(np.float32)
    right = np.arange(len(types)), types

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        weights = scaled.reshape(-1, len(TYPES)).astype(np.float32) * scales
        log_shares = special.log_softmax(design @ weights + priors, axis=1)
        errors = np.exp(log_shares)
        errors[right] -= 1
        value = np.square(weights).sum(dtype=float) / (2 * _PRIOR_VARIANCE) - log_shares[right].sum(dtype=float)
        return value, ((design.T @ errors + weights / _PRIOR_VARIANCE) * scales).ravel()

    start = np.zeros(len(kept) * len(TYPES))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS, "maxcor": 5}).x
    return TypeContext(ids[kept], (best.reshape(-1, len(TYPES)) * scales).astype(np.float16), priors)
