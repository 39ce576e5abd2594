"""Every span of some texts that could be a mention: the dictionary's names, and runs of capitalised words."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.candidates.variants import core
from namesake.ranker.features.contexts import Span
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.mentions.casing import Casing
from namesake.ranker.mentions.dictionary import Statistic
from namesake.ranker.mentions.words import Flags, Gap, Words, after

_MOST_WORDS = 10
"""In a script without spaces, a word is a character."""
_MOST_LOWER_CASE_WORDS = 5
_LONGEST_CONNECTOR = 3
"""Lower-case words of this many letters stand inside names in any language: "de", "van", "bin"."""
_RARE = 0.6
"""The share of the largest idf from which a lower-case word is looked up, as it may be a term of the field."""


@dataclass(frozen=True)
class Proposals:
    """Span `i` is the words from `first[i]` to `last[i]`, both included."""

    words: Words
    first: Indices
    last: Indices
    statistics: Floats
    """(spans, statistics)"""

    @classmethod
    def of(cls, corpus: Corpus, casing: Casing, words: Words) -> Self:
        """With what the dictionary says of them, in one round trip. Most are not `plausible`."""
        first, last = _worth_looking_up(words, casing)
        names = words.names(first, last)
        # The dictionary may know a name only without its legal form, or with an ampersand.
        varied = [
            n
            for n, (name, legal) in enumerate(zip(names, words.legal_form[last].tolist(), strict=True))
            if legal or " and " in name
        ]
        statistics = corpus.statistics(names + [" ".join(core(names[n]).words).replace(" and ", " & ") for n in varied])
        own, others = statistics[: len(names)], statistics[len(names) :]
        proper = others[:, [Statistic.PROPER]] > 0.5
        own[varied] = np.where(own[varied].any(axis=1, keepdims=True), own[varied], others * proper)
        return cls(words, first, last, own)

    def __len__(self) -> int:
        return len(self.first)

    @property
    def known(self) -> Flags:
        return (self.statistics[:, Statistic.LINKS] > 0) | (self.statistics[:, Statistic.DECLARED] > 0)

    def only(self, keep: NDArray[Any]) -> "Proposals":
        return Proposals(self.words, self.first[keep], self.last[keep], self.statistics[keep])

    @property
    def plausible(self) -> Flags:
        """Those that the dictionary has, and those that look like a name that it lacks."""
        words, first, last = self.words, self.first, self.last
        connector = words.function_word | (words.ends - words.starts <= _LONGEST_CONNECTOR)
        shaped = words.capital[first] & (words.capital[last] | words.digit[last])
        shaped &= self.count(~(words.capital | words.digit | connector)) == 0
        shaped &= ~words.function_word[last] | ((first < last) & words.upper[first] & (words.gaps[last] == Gap.TIGHT))
        pauses = self.count(words.gaps >= Gap.PAUSE, inner=True) > 0
        # "Paris, Texas" is two names.
        two_names = pauses & (self.statistics[:, Statistic.QUALIFIED] > 0)
        plausible: Flags = (self.known & ~two_names) | (shaped & ~pauses)
        return plausible

    def count(self, values: NDArray[Any], inner: bool = False) -> NDArray[Any]:
        """The sum over each span's words; if `inner`, without its first word."""
        return _sums(values, self.first + inner, self.last)

    def spans(self) -> list[Span]:
        words, spans = self.words, []
        places = words.text_of[self.first].tolist(), words.starts[self.first].tolist(), words.ends[self.last].tolist()
        for number, start, end in zip(*places, strict=True):
            text = words.texts[number]
            # The last period of "U.S." is part of it.
            spans.append(Span(text, start, end + (end - start > 2 and text[end - 2 : end + 1 : 2] == "..")))
        return spans


def _worth_looking_up(words: Words, casing: Casing) -> tuple[Indices, Indices]:
    """Spans with a word that is capitalised, or that the wiki does not show to be an everyday word."""
    everyday = (casing.of_ids(words.ids) > 0.5) & (words.rarity < _RARE) & ~words.caseless
    content = ~words.function_word & ~words.digit
    marked = words.capital | (content & ~everyday)
    edge = (content | words.capital | words.digit) & ~words.particle
    # A legal form belongs to the name before it, and "s" to the word before its apostrophe.
    starts = np.flatnonzero(edge & ~(words.legal_form & (words.gaps < Gap.PAUSE)))
    ends = (edge | words.particle) & ~after(words.legal_form & (words.gaps == Gap.SPACE))
    first, last = np.repeat(starts, _MOST_WORDS), (starts[:, None] + np.arange(_MOST_WORDS)).ravel()
    inside = last < len(words)
    first, last = first[inside], last[inside]
    keep = ends[last] & (_sums(words.gaps > Gap.LINE, first + 1, last) == 0)
    first, last = first[keep], last[keep]
    plain = _sums(content & ~words.capital & ~words.uncased, first, last)
    keep = (_sums(marked, first, last) > 0) & (_sums(content & ~marked, first, last) <= 1)
    keep &= (plain == 0) | (last - first < _MOST_LOWER_CASE_WORDS)
    keep &= (words.ends[last] - words.starts[first] > 1) | words.uncased[first]
    keep &= (last > first) | ~(
        words.legal_form[first] | (words.function_word[first] & words.opens_sentence[first] & ~words.upper[first])
    )
    keep &= (last > first) | ~(words.honorific & after(words.capital & (words.gaps < Gap.PAUSE)))[first]
    return first[keep], last[keep]


def _sums(values: NDArray[Any], first: Indices, last: Indices) -> NDArray[Any]:
    totals = np.append(0, np.cumsum(values))
    sums: NDArray[Any] = totals[last + 1] - totals[first]
    return sums
