"""The first half of training: what words say about entities, from the articles that are not held out."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from namesake.indexer.store.passages import WINDOW_REACH
from namesake.ranker.features.lexicon import Lexicon
from namesake.ranker.features.word_category import WordCategory
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.mentions.casing import Casing
from namesake.ranker.model.weights import Linear
from namesake.ranker.training.affinity import learn_affinity
from namesake.ranker.training.examples import Example, at_most, training_batches, with_candidates
from namesake.ranker.training.margins import MarginTrainer
from namesake.ranker.training.types import learn_types

_FOR_EACH_NAME, _MOST = 150, 600_000
_MARGINS_FOR_EACH_NAME = 40
_HIDDEN_SHARE = 0.05
_CASING_PASSAGES = 14_000


def learn_lexicon(
    corpus: Corpus, examples: Sequence[Example], random: np.random.Generator
) -> tuple[Lexicon, Linear, Linear]:
    """Also returns the paper's ranker and the cosine's, which are fitted with the word-category weights."""
    linked = at_most(_FOR_EACH_NAME, [each for each in examples if each.label.entity], random, _MOST)
    with ThreadPoolExecutor(1) as thread:
        affinity, entity_types = learn_affinity(corpus, linked, random.spawn(1)[0], thread)
        word_category, paper, cosine = _learn_margins(corpus, examples, random)
        casing = Casing.of(
            {each.passage.text for each in linked[:: len(linked) // _CASING_PASSAGES + 1]}, corpus.site.stemmer
        )
        types = learn_types(linked, entity_types)
    return Lexicon(word_category, affinity.result(), types, casing), paper, cosine


def _learn_margins(
    corpus: Corpus, examples: Sequence[Example], random: np.random.Generator
) -> tuple[WordCategory, Linear, Linear]:
    senses = Counter(name for name, _ in {(each.name, each.label.entity) for each in examples})
    chosen = at_most(_MARGINS_FOR_EACH_NAME, [each for each in examples if senses[each.name] > 1], random)
    trainer = MarginTrainer()
    for group in with_candidates(corpus, chosen, loose=False):
        contested = [
            (example.hide(random.random() < _HIDDEN_SHARE), candidates)
            for example, candidates in group
            if len(candidates.profiles) > 1
        ]
        if not trainer.take(training_batches(corpus, contested, WINDOW_REACH)):
            break
    (paper, word_category), (cosine, _) = trainer.fit(), trainer.fit(with_pairs=False)
    return word_category, paper, cosine
