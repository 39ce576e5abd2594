"""Fitting the network: a softmax over each mention's candidates and NIL, so that its output is a probability."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.features.table import Features
from namesake.ranker.model.network import Network, Weights
from namesake.ranker.training.adamw import adamw


class Size(NamedTuple):
    networks: int
    """They are fitted apart and averaged."""
    units: int
    epochs: int


RANKER, SHORTLIST, CHOICE = Size(3, 48, 8), Size(1, 48, 4), Size(1, 8, 4)

_FEWEST_STEPS = 200
_STEP = 512
_RATE = 1e-2
_DECAY = 0.07


def fit_network(features: Features, places: Indices, random: np.random.Generator, size: Size = RANKER) -> Network:
    """`places` holds each mention's answer among its own candidates, or -1 for NIL."""
    pair_mean, pair_scale = _standard(features.pairs.values)
    mention_mean, mention_scale = _standard(features.mentions.values)
    pairs = np.ascontiguousarray((features.pairs.values - pair_mean) * pair_scale)
    mentions = np.ascontiguousarray((features.mentions.values - mention_mean) * mention_scale)
    starts = [
        Weights(*(0.1 * random.standard_normal(s, np.float32) for s in _shapes(features, size.units)))
        for _ in range(size.networks)
    ]
    network = _mean([_descend(start, pairs, mentions, features.runs, places, size.epochs, random) for start in starts])

    # Fold the standardising into the weights.
    pair_linear, mention_linear = network.pair_linear * pair_scale, network.mention_linear * mention_scale
    pair_hidden, mention_hidden = (
        network.pair_hidden * pair_scale[:, None],
        network.mention_hidden * mention_scale[:, None],
    )
    weights = replace(
        network,
        pair_linear=pair_linear,
        pair_hidden=pair_hidden,
        mention_linear=mention_linear,
        mention_hidden=mention_hidden,
        hidden_bias=network.hidden_bias - mention_mean @ mention_hidden,
        pair_bias=network.pair_bias - pair_mean @ pair_hidden,
        nil_bias=network.nil_bias - mention_mean @ mention_linear + pair_mean @ pair_linear,
    )
    return Network(np.array(features.pairs.names, str), np.array(features.mentions.names, str), weights)


def _descend(
    network: Weights,
    pairs: Floats,
    mentions: Floats,
    runs: Runs,
    places: Indices,
    epochs: int,
    random: np.random.Generator,
) -> Weights:
    def gradients(chosen: Indices) -> Iterable[Floats]:
        rows, own = runs.rows(chosen)
        return vars(_gradients(network, pairs[rows], mentions[chosen], own, places[chosen])).values()

    size = _STEP * max(epochs * len(runs) // _STEP, _FEWEST_STEPS)
    order = np.concatenate([random.permutation(len(runs)) for _ in range(size // len(runs) + 1)])
    adamw(list(vars(network).values()), gradients, order[:size].reshape(-1, _STEP), _RATE, _DECAY)
    return network


def _mean(networks: list[Weights]) -> Weights:
    """One network whose score is the mean of theirs, which varies less with the seed."""
    parts = {name: [vars(each)[name] for each in networks] for name in vars(networks[0])}
    return Weights(
        **{name: np.mean(parts[name], axis=0) for name in ("pair_linear", "mention_linear", "nil_bias")},
        **{name: np.hstack(parts[name]) for name in ("pair_hidden", "mention_hidden", "hidden_bias", "pair_bias")},
        **{name: np.hstack(parts[name]) / len(networks) for name in ("pair_output", "mention_output")},
    )


def _shapes(features: Features, units: int) -> list[tuple[int, ...]]:
    pairs, mentions = len(features.pairs.names), len(features.mentions.names)
    return [(pairs,), (pairs, units), (units,), (mentions,), (mentions, units), (units,), (units,), (units,), (1,)]


def _standard(values: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and the inverse of its spread. A column that never varies cannot be learned: it gets 0."""
    spread = values.std(axis=0, dtype=np.float64)
    return values.mean(axis=0, dtype=np.float64).astype(np.float32), ((spread > 1e-6) / (spread + 0.02)).astype(
        np.float32
    )


def _gradients(network: Weights, pairs: Floats, mentions: Floats, runs: Runs, places: Indices) -> Weights:
    scores, nil, pair_units, mention_units = network.run(pairs, mentions, runs)
    errors, nil_errors = runs.softmax(scores, nil)
    errors[(runs.starts + places)[places >= 0]] -= 1
    nil_errors[places < 0] -= 1
    of_pair_units = np.outer(errors, network.pair_output) * (pair_units > 0)
    of_shared = runs.sum(of_pair_units) + np.outer(nil_errors, network.mention_output) * (mention_units > 0)
    return Weights(
        pair_linear=errors @ pairs,
        pair_hidden=pairs.T @ of_pair_units,
        pair_output=errors @ pair_units,
        mention_linear=nil_errors @ mentions,
        mention_hidden=mentions.T @ of_shared,
        mention_output=nil_errors @ mention_units,
        hidden_bias=of_shared.sum(axis=0),
        pair_bias=of_pair_units.sum(axis=0),
        nil_bias=nil_errors.sum(keepdims=True),
    )
