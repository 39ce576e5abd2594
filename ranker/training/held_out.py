"""The second half of training: how much each feature counts, from held-out articles that the first half never saw."""

from collections.abc import Iterator, Sequence, Set

import numpy as np
from scipy import optimize

from namesake.indexer.progress import Progress
from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.candidates.generation import Candidates, in_dictionary
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.lexicon import GROUPS, Lexicon
from namesake.ranker.features.retired import Retired
from namesake.ranker.features.table import Features, Table
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.model.weights import Linear
from namesake.ranker.training.examples import (
    MISSED,
    NIL,
    Example,
    TrainingBatch,
    at_most,
    training_batches,
    with_candidates,
)

WIKI_GROUPS = GROUPS.keys() - Retired.GROUPS - {"meaning", "type"}
"""A wiki that can train a network has learned its own vectors. General ones and types add nothing to those."""

_MOST = 60_000
_FOR_EACH_SENSE = 15
"""Links of one name to one entity. A famous namesake is thinned, and a rare one is not."""
_EASY_SHARE = 0.25
"""Of the links whose name has one entity. Most links are like that, and teach little."""
_NAMESAKE_SHARE = 0.5
"""Of the links to a missing namesake."""
_HIDDEN_SHARE = 0.05


def choose(examples: Sequence[Example], random: np.random.Generator) -> list[Example]:
    shares = [1 if each.label.entity else _NAMESAKE_SHARE for each in examples]
    kept = [each for each, keep in zip(examples, random.random(len(examples)) < shares, strict=True) if keep]
    return at_most(_FOR_EACH_SENSE, kept, random, of=lambda each: f"{each.name}|{each.label.entity}")


def gather(
    corpus: Corpus, examples: Sequence[Example], random: np.random.Generator, progress: Progress
) -> Iterator[TrainingBatch]:
    done = used = 0
    for group in with_candidates(corpus, examples, loose=True):
        chosen = [each for example, candidates in group for each in _variants(example, candidates, random)]
        yield from training_batches(corpus, chosen)
        progress("Weighing the features", done := done + len(group), len(examples))
        if (used := used + len(chosen)) >= _MOST:
            return


def _variants(
    example: Example, candidates: Candidates, random: np.random.Generator
) -> Iterator[tuple[Example, Candidates]]:
    label, known = example.label, np.count_nonzero(in_dictionary(candidates.facts))
    if not candidates.profiles:
        return
    if label.entity is None or not label.own_links:  # Only a user's label has no links of its own.
        yield example, candidates
    elif known > 1 or random.random() < _EASY_SHARE:
        yield example, candidates
        if known > 1 and random.random() < _HIDDEN_SHARE:
            yield example.hide(), candidates


def features_of(
    corpus: Corpus, lexicon: Lexicon, batches: Iterator[TrainingBatch], groups: Set[str] = WIKI_GROUPS
) -> tuple[Features, Indices]:
    """The features of all examples in one table, and the place of each answer among its mention's candidates."""
    blank = lexicon.features(Batch.blank(corpus), groups)
    parts = [(blank.pairs.values, blank.mentions.values[:0], blank.runs.sizes[:0], blank.runs.sizes[:0])]
    for labelled in batches:
        labelled.keep((labelled.answers != MISSED)[labelled.batch.pairs.owner])
        pairs, mentions, runs = lexicon.features(labelled.batch, groups)
        open_ = runs.sizes > 0
        parts.append((pairs.values, mentions.values[open_], runs.sizes[open_], labelled.places[open_]))
    pair_values, mention_values, sizes, places = map(np.concatenate, zip(*parts, strict=True))
    return Features(
        Table(blank.pairs.names, pair_values), Table(blank.mentions.names, mention_values), Runs(sizes)
    ), places


def sharpen(weights: Linear, margins: Floats, runs: Runs, places: Indices) -> Linear:
    """Fit the one number that makes a linear ranker's confidence a probability."""

    def loss(sharpness: float) -> float:
        shares, nil = runs.softmax(sharpness * margins, np.full(len(runs), sharpness * weights.nil, np.float32))
        return -float(np.log(np.where(places == NIL, nil, shares[runs.starts + places]) + 1e-9).mean())

    return weights._replace(sharpness=optimize.minimize_scalar(loss, bounds=(0.5, 50), method="bounded").x)
