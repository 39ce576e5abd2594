"""Learning mention detection: each word chooses the span that is its mention, or none."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from namesake.indexer.store.passages import Label, Passage
from namesake.indexer.text.bags import Floats, Indices, ranges
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.candidates.variants import written_candidates
from namesake.ranker.features.lexicon import Lexicon
from namesake.ranker.features.table import Columns, Features, joined
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.mentions.detection import Detector, as_features, log_odds, shortlisted, thresholds
from namesake.ranker.mentions.features import choice_features
from namesake.ranker.mentions.usage import Usage
from namesake.ranker.mentions.words import Words
from namesake.ranker.model.network import Network
from namesake.ranker.training.examples import NIL, Example, training_batches
from namesake.ranker.training.network import CHOICE, SHORTLIST, Size, fit_network
from namesake.ranker.training.spans import UNKNOWN, LabelledSpans, label_spans, link_of_each_word, links_by_article

_USAGE_PASSAGES, _SHORTLIST_PASSAGES, _CHOICE_PASSAGES = 20_000, 4_000, 500


class Source(NamedTuple):
    """Held-out passages, with the KB in which their names are looked up and linked."""

    corpus: Corpus
    lexicon: Lexicon
    network: Network
    passages: Sequence[Passage]


def learn_usage(
    corpus: Corpus, passages: Sequence[Passage], random: np.random.Generator, most: int = _USAGE_PASSAGES
) -> Usage:
    chosen = _sample(passages, most, random)
    words = Words(corpus, [passage.text for passage in chosen])
    return Usage.of(words, link_of_each_word(words, chosen)[0])


def learn_shortlist(
    sources: Sequence[Source], usage: Usage, random: np.random.Generator, most: int = _SHORTLIST_PASSAGES
) -> Network:
    """The detector's first stage. It links nothing, so the sources' networks play no part."""
    labelled = (_labelled(source, most, usage, random) for source in sources)
    return _fitted((_choices(each, np.arange(len(each.spans)), each.columns) for each in labelled), SHORTLIST, random)


def learn_detector(
    sources: Sequence[Source], usage: Usage, random: np.random.Generator, shortlist: Network
) -> Detector:
    choices = (
        _shortlisted_choices(each, shortlist, _labelled(each, _CHOICE_PASSAGES, usage, random)) for each in sources
    )
    return Detector(usage, shortlist, _fitted(choices, CHOICE, random))


def _labelled(source: Source, most: int, usage: Usage, random: np.random.Generator) -> LabelledSpans:
    passages = _sample(source.passages, most, random)
    titles = {passage.source for passage in passages}
    links = links_by_article(passage for passage in source.passages if passage.source in titles)
    return label_spans(source.corpus, source.lexicon.casing, usage, passages, links, random)


def _fitted(examples: Iterable[tuple[Features, Indices]], size: Size, random: np.random.Generator) -> Network:
    features, answers = zip(*examples, strict=True)
    return fit_network(joined(features), np.concatenate(answers), random, size)


def _sample(passages: Sequence[Passage], most: int, random: np.random.Generator) -> list[Passage]:
    return [passages[number] for number in random.permutation(len(passages))[:most]]


def _shortlisted_choices(source: Source, shortlist: Network, labelled: LabelledSpans) -> tuple[Features, Indices]:
    spans, odds = labelled.spans, log_odds(shortlist, labelled.columns)
    kept = np.flatnonzero(shortlisted(spans, odds - thresholds(spans, labelled.columns, source.corpus.site.is_wiki)))
    examples = []
    for number, (_, start, end) in zip(kept.tolist(), spans.only(kept).spans(), strict=True):
        passage = labelled.passages[spans.words.text_of[spans.first[number]]]
        label = replace(labelled.links[number] or Label(0, 0, None), start=start, end=end)
        examples.append(Example(passage.text[start:end], passage, label))
    best = np.where(labelled.hidden[kept], -np.inf, _best_odds(source, examples))
    return _choices(labelled, kept, choice_features(labelled.columns, odds, kept, best))


def _best_odds(source: Source, examples: Sequence[Example]) -> Floats:
    corpus, lexicon, network, _ = source
    order = sorted(range(len(examples)), key=lambda number: examples[number].name)
    candidates = written_candidates(corpus, [examples[number].name for number in order])
    parts = [np.zeros(0, np.float32)]
    for each in training_batches(corpus, list(zip((examples[number] for number in order), candidates, strict=True))):
        scores, nil = network.logits(lexicon.features(each.batch, network.groups))
        parts.append(np.where(each.batch.pairs.sizes > 0, each.batch.pairs.max(scores) - nil, -np.inf))
    return np.concatenate(parts)[np.argsort(order)]


def _choices(labelled: LabelledSpans, kept: Indices, columns: Columns) -> tuple[Features, Indices]:
    """For each word, the spans among `kept` that cover it, and its answer's place among them."""
    rows, places = ranges(labelled.spans.first[kept], labelled.spans.last[kept] + 1)
    order = np.argsort(places, kind="stable")
    order = order[labelled.answers[places[order]] != UNKNOWN]
    rows, places = rows[order], places[order]
    choices = Runs(np.unique(places, return_counts=True)[1])
    right = np.flatnonzero(labelled.answers[places] == kept[rows])
    answers = np.full(len(choices), NIL)
    answers[choices.owner[right]] = right - choices.starts[choices.owner[right]]
    return as_features(columns, rows, choices), answers
