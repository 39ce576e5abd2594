"""Choosing the mentions of a text among overlapping spans and none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from namesake.indexer.text.bags import Floats, Indices, ranges
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.features.contexts import Span
from namesake.ranker.features.table import Columns, Features, Table
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.mentions.casing import Casing
from namesake.ranker.mentions.dictionary import Statistic
from namesake.ranker.mentions.features import choice_features, span_features
from namesake.ranker.mentions.proposals import Proposals
from namesake.ranker.mentions.usage import Usage
from namesake.ranker.mentions.words import Flags, Words
from namesake.ranker.model.network import Network

NAME_PROBABILITY = 0.15
"""How likely an editor must be to link a name for it to be a mention. Editors leave most names unlinked."""
NOUN_PROBABILITY = 0.5
"""The same for a common noun in lower case, which is a mention only as a term of the field."""
SHORTLIST_MARGIN = 1.0
"""The log-odds by which a span may trail its rivals or its threshold, and still have its entities weighed."""


@dataclass(frozen=True)
class Detector:
    """Each network gives the log-odds that an editor would link a span."""

    usage: Usage
    shortlist: Network
    """It sees the words alone, and spares most spans the cost of linking."""
    choice: Network
    """It also sees how well a span's best entity fits."""

    def find(
        self,
        corpus: Corpus,
        casing: Casing,
        texts: Sequence[str],
        best_odds: Callable[[list[Span]], Floats] | None = None,
    ) -> list[list[tuple[int, int]]]:
        """The mentions of each text, in order.

        `best_odds` gives the log-odds of each span's best candidate against NIL. Without it the words alone decide.
        """
        spans = Proposals.of(corpus, casing, Words(corpus, texts))
        spans = spans.only(spans.plausible)
        columns = span_features(corpus, self.usage, spans)
        odds, least = log_odds(self.shortlist, columns), thresholds(spans, columns, corpus.site.is_wiki)
        if best_odds:
            kept = np.flatnonzero(shortlisted(spans, odds - least))
            spans, least = spans.only(kept), least[kept]
            odds = log_odds(self.choice, choice_features(columns, odds, kept, best_odds(spans.spans())))
        chosen = spans.only(np.array(without_overlaps(spans, odds, odds > least), np.intp))
        found: list[list[tuple[int, int]]] = [[] for _ in texts]
        for number, (_, start, end) in zip(chosen.words.text_of[chosen.first].tolist(), chosen.spans(), strict=True):
            found[number].append((start, end))
        return found


def as_features(columns: Columns, rows: Indices, choices: Runs) -> Features:
    """Each choice is among some of the spans and none, as a mention's is among its candidates and NIL."""
    table = Table.of(columns)
    return Features(Table(table.names, table.values[rows]), Table([], np.zeros((len(choices), 0), np.float32)), choices)


def log_odds(network: Network, columns: Columns) -> Floats:
    size = len(columns["span.one_word"])
    scores, nil = network.logits(as_features(columns, np.arange(size), Runs(np.ones(size, np.intp))))
    return scores - nil


def shortlisted(spans: Proposals, leads: Floats) -> Flags:
    """`leads` are over the thresholds. A span that loses at each of its words to a span that is chosen cannot win."""
    chosen = without_overlaps(spans, leads, leads > 0)
    winners = np.zeros(len(spans.words), np.float32)
    owners, places = ranges(spans.first[chosen], spans.last[chosen] + 1)
    winners[places] = leads[chosen][owners]
    rivals = Runs(spans.last - spans.first + 1).max(winners[ranges(spans.first, spans.last + 1)[1]])
    return leads > rivals - SHORTLIST_MARGIN


def thresholds(spans: Proposals, columns: Columns, is_wiki: bool) -> Floats:
    """In log-odds. All that a catalogue lists is a name, but its "Apple" is not the "apple" of a text."""
    words, statistics = spans.words, spans.statistics.T
    lower_case = (spans.count(words.capital & ~words.opens_sentence) == 0) & ~words.uncased[spans.first]
    common = spans.known & (statistics[Statistic.PROPER] < 0.5) & is_wiki
    everyday = columns["span.one_word"] & (columns["span.lower_share"] > 0.5) & (statistics[Statistic.SPELT] == 0)
    least = np.where(lower_case & (common | everyday), NOUN_PROBABILITY, NAME_PROBABILITY)
    odds: Floats = np.log(least / (1 - least), dtype=np.float32)
    return odds


def without_overlaps(spans: Proposals, scores: Floats, allowed: Flags) -> list[int]:
    """Greedily, the best first. The numbers are in order."""
    taken, chosen = bytearray(len(spans.words)), []
    order = np.flatnonzero(allowed)[np.argsort(-scores[allowed], kind="stable")]
    for number, start, end in zip(
        order.tolist(), spans.first[order].tolist(), (spans.last[order] + 1).tolist(), strict=True
    ):
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            chosen.append(number)
    return sorted(chosen)
