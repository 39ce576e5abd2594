"""Noticing hits in another language than the KB's, whose stop words would pass for rare ones."""

from functools import lru_cache

import numpy as np

from namesake.indexer.text.analysis import Analyzer, Terms
from namesake.indexer.text.stopwords import stop_words
from namesake.ranker.kb.corpus import Corpus

_LANGUAGES = "de", "en", "es", "fr", "it", "nl", "no", "pt", "ru", "sv", "tr"
_SAMPLE = 2_000
_STOP_SHARE = 0.15
"""Running text has about twice this share of its language's stop words, and half of it of another's."""


def foreign_stop_words(corpus: Corpus, terms: Terms) -> Terms | None:
    """The stop words of the text's language, if that is another than the KB's."""
    terms = terms[:: len(terms) // _SAMPLE + 1]
    informative, least = terms[corpus.idf.is_informative(terms)], _STOP_SHARE * len(terms)
    if len(terms) - len(informative) >= least:
        return None
    languages = _stop_terms(corpus.analyzer)
    uses = [np.count_nonzero(np.isin(informative, each)) for each in languages]
    return languages[np.argmax(uses)] if max(uses) > max(least, 1) else None


@lru_cache(4)
def _stop_terms(analyzer: Analyzer) -> list[Terms]:
    return [analyzer.terms(" ".join(stop_words(language))) for language in _LANGUAGES]
