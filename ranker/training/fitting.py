"""Training from start to end."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from namesake.indexer.progress import Progress, silent
from namesake.indexer.store.passages import read_passages
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.mentions.detection import Detector
from namesake.ranker.mentions.usage import Usage
from namesake.ranker.model.network import Network
from namesake.ranker.model.weights import Linear, Model, shipped
from namesake.ranker.training import held_out
from namesake.ranker.training.detection import Source, learn_detector, learn_shortlist, learn_usage
from namesake.ranker.training.examples import Example, examples_of, passages_of
from namesake.ranker.training.lexicon import learn_lexicon
from namesake.ranker.training.network import fit_network

TEST_FOLD = 0.15
"""Held-out articles of a lower fold are never trained on."""

_FEWEST = 1_000
"""Held-out examples below which the shipped weights serve."""
_FEWEST_PASSAGES = 1_000


class Split(NamedTuple):
    lexicon: list[Example]
    """What the word weights are learned from."""
    network: list[Example]
    """From articles that are held out of the word weights and the link contexts."""
    testing: list[Example]


class Trained(NamedTuple):
    model: Model
    notes: list[str]


def split(corpus: Corpus) -> Split:
    parts = Split([], [], [])
    for example in examples_of(read_passages(corpus.index)):
        fold = example.passage.fold
        (parts.testing if fold < TEST_FOLD else parts.network if fold < 1 else parts.lexicon).append(example)
    return parts


def fit(
    corpus: Corpus, examples: Split, own: Sequence[Example] = (), seed: int = 0, progress: Progress = silent
) -> Trained:
    """`own` are a user's labelled mentions."""
    random = np.random.default_rng(seed)
    shuffled = [own[number] for number in random.permutation(len(own))]
    half = len(own) // 2
    progress("Learning word weights", 0, None)
    lexicon, paper, cosine = learn_lexicon(corpus, examples.lexicon + shuffled[half:], random)
    chosen = shuffled[:half] + held_out.choose(examples.network, random)
    source = Source(corpus, lexicon, shipped(Network, "network"), passages_of(examples.network))
    detector, detector_random = shipped(Detector, "detector"), random.spawn(1)[0]
    with ThreadPoolExecutor(1) as thread:  # What the detector can learn without the network, it learns meanwhile.
        first_stage = thread.submit(_learn_first_stage, source, examples.lexicon, detector_random)
        features, places = held_out.features_of(corpus, lexicon, held_out.gather(corpus, chosen, random, progress))
        if len(places) < _FEWEST:
            note = "Default weights are used, since there are few links or none to learn from."
            return Trained(Model(lexicon, source.network, detector, _array(paper), _array(cosine)), [note])
        network = fit_network(features, places, random)
    similarity, pairs = features.pairs.column("article.window") ** 2, features.pairs.column("word_category.score")
    paper = held_out.sharpen(paper, paper.cosine * similarity + pairs, features.runs, places)
    cosine = held_out.sharpen(cosine, cosine.cosine * similarity, features.runs, places)
    progress("Learning to find names", 0, None)
    if learned := first_stage.result():
        usage, shortlist = learned
        detector = learn_detector([source._replace(network=network)], usage, detector_random, shortlist)
    return Trained(Model(lexicon, network, detector, _array(paper), _array(cosine)), [])


def _learn_first_stage(
    source: Source, others: Sequence[Example], random: np.random.Generator
) -> tuple[Usage, Network] | None:
    """The detector's, unless there are too few passages. `others` are from articles that are not held out."""
    if len(source.passages) < _FEWEST_PASSAGES:
        return None
    usage = learn_usage(source.corpus, passages_of(others), random)
    return usage, learn_shortlist([source], usage, random)


def _array(weights: Linear) -> np.ndarray:
    return np.array(weights, np.float32)
