"""A KB's model against the baselines, on the wiki's held-out links or on a labelled file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.errors import InputError
from namesake.indexer.progress import Progress, silent
from namesake.indexer.sources.cells import Row
from namesake.ranker.candidates.generation import in_dictionary
from namesake.ranker.evaluation.baselines import bm25, link_prior
from namesake.ranker.evaluation.mentions import mention_examples
from namesake.ranker.evaluation.report import Evaluation, Tally
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.label_files import read_labels
from namesake.ranker.model import rankers
from namesake.ranker.model.weights import Model
from namesake.ranker.training.examples import NIL, Example, TrainingBatch, at_most, training_batches, with_candidates
from namesake.ranker.training.fitting import split

RANKERS = ["link prior", "BM25", "cosine", "paper", "default"]

Mentions = str | Path | list[Row] | None
"""A labelled file or its rows, or else the wiki's held-out links."""

_FOR_EACH_NAME = 20
_FEWEST, _QUICK = 30, 3_000
"""How many links a build is measured on, at least and at most."""


def evaluate(
    knowledge: KnowledgeBase, mentions: Mentions = None, errors: int = 0, progress: Progress = silent
) -> Evaluation:
    return measure(knowledge, knowledge.model, test_examples(knowledge, mentions), errors, progress)


def test_examples(corpus: Corpus, mentions: Mentions) -> list[Example]:
    if mentions:
        return mention_examples(corpus, mentions if isinstance(mentions, list) else read_labels(mentions))
    examples = _sample(split(corpus).testing)
    if not examples:
        raise InputError("The KB has no held-out links to measure on. Give a file of labelled mentions.")
    return examples


def held_out_accuracy(corpus: Corpus, model: Model, testing: Sequence[Example]) -> dict[str, float]:
    """On ambiguous names, for the manifest. Nothing if they are too few to tell."""
    scores = measure(corpus, model, _sample(testing, _QUICK)).scores
    return {s.ranker: round(s.ambiguous.accuracy, 4) for s in scores if s.ambiguous and s.ambiguous.queries >= _FEWEST}


def measure(
    corpus: Corpus, model: Model, examples: Sequence[Example], errors: int = 0, progress: Progress = silent
) -> Evaluation:
    """The default has its loose candidates too. The others choose among the dictionary's entities alone."""
    tally, done = Tally(), 0
    for group in with_candidates(corpus, examples, loose=True):
        for labelled in training_batches(corpus, group):
            batch, several = labelled.batch, ambiguous(labelled)
            tally.add("default", labelled, several, *rankers.logits("default", model, batch))
            labelled.keep(in_dictionary(batch.facts))
            tally.add("link prior", labelled, several, link_prior(batch))
            tally.add("BM25", labelled, several, bm25(batch))
            tally.add("cosine", labelled, several, *rankers.logits("cosine", model, batch))
            tally.add("paper", labelled, several, *rankers.logits("paper", model, batch))
        progress("Measuring", done := done + len(group), len(examples))
    return tally.evaluation(RANKERS, errors)


def ambiguous(labelled: TrainingBatch) -> NDArray[np.bool_]:
    """The queries whose name has several entities, and means one that the KB has."""
    return np.where(labelled.answers == NIL, 0, labelled.batch.pairs.sum(in_dictionary(labelled.batch.facts))) > 1


def _sample(examples: Sequence[Example], total: int | None = None) -> list[Example]:
    return at_most(_FOR_EACH_NAME, examples, np.random.default_rng(0), total)
