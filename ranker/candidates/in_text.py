"""The candidates of mentions in edited text, where an unknown name is seldom a typo."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from namesake.indexer.text.analysis import name_key
from namesake.ranker.candidates.generation import Candidates, Fact, Variation, in_papers_dictionary
from namesake.ranker.candidates.retrieval import MOST
from namesake.ranker.candidates.variants import written_candidates
from namesake.ranker.features.contexts import Span
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.results import Ranker

_RETRIEVAL_REACH = 150


def candidates_in_text(corpus: Corpus, mentions: Sequence[Span], ranker: Ranker, given: bool) -> list[Candidates]:
    """Spans that a caller has `given` get every candidate, and a search of their own if they have none."""
    names = [mention.name for mention in mentions]
    if ranker != "default":
        found = corpus.candidates(names, loose=False)
        return [each.only(np.flatnonzero(in_papers_dictionary(each.facts)).tolist()) for each in found]
    found = written_candidates(corpus, names, pruned=not given)
    crowded = defaultdict(list)
    for number, (mention, each) in enumerate(zip(mentions, found, strict=True)):
        if given and not each.profiles:
            found[number] = _near_misses(corpus, mention)
        elif len(each.profiles) >= MOST:
            crowded[mention.name].append(number)
    for numbers in crowded.values():
        fitting = corpus.retriever.fitting(found[numbers[0]], [_context(mentions[number]) for number in numbers])
        for number, profiles in zip(numbers, fitting, strict=True):
            found[number] = found[number].including(profiles)
    return found


def _context(mention: Span) -> str:
    return " ".join(mention.sides(_RETRIEVAL_REACH))


def _near_misses(corpus: Corpus, mention: Span) -> Candidates:
    """They are loose candidates: the links of the other spelling do not speak for them, so only the context can."""
    found = corpus.retriever.resembling(mention.name, _context(mention))
    if not found.facts[:, Fact.MISSPELT].any():
        return found
    declared = found.only(np.flatnonzero(found.facts[:, Fact.ORIGINS]).tolist())
    loose = Candidates.of(mention.name, name_key(mention.name), [], declared.profiles)
    return replace(loose, variation=Variation.NEAR_MISS)
