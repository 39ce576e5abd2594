"""Texts as flat arrays of words, with how each is written and what stands between them."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from namesake.indexer.text.analysis import INVISIBLE, SIGNS, WORD, Terms, is_latin, term_id
from namesake.indexer.text.bags import Indices
from namesake.indexer.text.matching import PARTICLES
from namesake.ranker.candidates.variants import HONORIFICS, LEGAL_FORMS, WEEKDAYS
from namesake.ranker.kb.corpus import Corpus

Flags = NDArray[np.bool_]

_WORD = (
    rf"(?V1)((?:\p{{Hangul}}+?(?={PARTICLES}\b)|[\p{{Katakana}}ー]+|{WORD.pattern})"
    rf"(?:[{INVISIBLE}]+(?:{WORD.pattern}))*(?:{SIGNS})?)"
)
_LATIN_WORD = re.compile(rf"([^\W_]+(?:{SIGNS})?)")
_REFERENCE = re.compile(r"&(?<!\w&)#?\w+;")
"""A character reference or a wire service's code, which is no word."""
_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_PARTICLES = re.compile(PARTICLES)
_WRAPPED = regex.compile(r"\n[ \t]*\p{Ll}")
_SHAPE = np.dtype([("id", "<u4"), ("is", bool, 8)])
_LONGEST_ABBREVIATION = 2
_FEWEST_IN_HEADLINE = 5
_LONGEST_SMALL_WORD = 4
"""A headline leaves words of up to this many letters in lower case."""


class Gap(IntEnum):
    """What stands before a word. The later ones part it more from the word before."""

    SPACE = 0
    TIGHT = 1
    """Nothing, or a mark without spaces, as in "al-Sadr"; or an ampersand."""
    ABBREVIATION = 2
    PAUSE = 3
    """A comma, colon or dash, which only a name in the dictionary can span."""
    LINE = 4
    BREAK = 5
    PERIOD = 6
    SENTENCE = 7


_GAPS = [
    (Gap.SPACE, r"[^\S\n]{1,2}"),
    (Gap.TIGHT, r"[-‐‑–'’./・·&]?| & |['’] "),
    (Gap.PAUSE, r"\.?, |: | [-–'‘]|\. & "),
    (Gap.LINE, r"[^\S\n]*\n[^\S\n]*"),
    (Gap.PERIOD, r"\.[^\S\n]?\n?"),
    (Gap.SENTENCE, r".*(?:[.!?:]['\"’”)]*\s|[\n。！？]|[\"“]$).*"),
]
_GAP = re.compile("|".join(f"(?P<{gap.name}>{pattern})" for gap, pattern in _GAPS), re.DOTALL)


class Words:
    """Each array is (words,), over all the texts in turn."""

    def __init__(self, corpus: Corpus, texts: Sequence[str]) -> None:
        self.texts = texts
        plain = [_REFERENCE.sub(lambda match: "|" * len(match[0]), text) if "&" in text else text for text in texts]
        # Each is a gap, a word, a gap and so on.
        parts = [_LATIN_WORD.split(text) if is_latin(text) else regex.split(_WORD, text) for text in plain]
        self.text_of = np.repeat(np.arange(len(texts)), [len(own) // 2 for own in parts])
        offsets = np.concatenate([np.cumsum([0, *map(len, own)])[1:-1] for own in parts] or [np.zeros(0, np.intp)])
        self.starts, self.ends = offsets[::2], offsets[1::2]
        words = [word for own in parts for word in own[1::2]]
        shapes = np.frombuffer(b"".join(map(_shape, words)), _SHAPE)
        self.ids: Terms = shapes["id"].copy()
        """The same for any case."""
        flags = shapes["is"].T.copy()
        self.honorific, self.legal_form, self.digit, self.upper, self.uncased, capital, particle, weekday = flags
        terms, bounds = corpus.analyzer.terms_of(words)
        first = np.append(terms, np.uint32(0))[bounds[:-1]]
        self.rarity = corpus.idf(first) / np.float32(corpus.idf.largest)
        self.function_word = ~corpus.idf.is_informative(first) & ~self.uncased
        """Too common to be the edge of a name."""

        gaps = np.fromiter(map(_gap, [gap for own in parts for gap in own[:-1:2]]), np.intp)
        self.gaps = self._in_context(gaps, capital, weekday)
        self.opens_sentence = (self.gaps == Gap.LINE) | (self.gaps >= Gap.PERIOD)
        self.particle = particle & (self.gaps == Gap.TIGHT)
        self.caseless, shouting = self._styles(capital)
        """In a sentence whose case says nothing of its names."""
        self.capital = (capital | self.legal_form) & ~shouting
        self.upper &= ~shouting

    def __len__(self) -> int:
        return len(self.starts)

    def names(self, first: Indices, last: Indices) -> list[str]:
        places = zip(self.text_of[first].tolist(), self.starts[first].tolist(), self.ends[last].tolist(), strict=True)
        return [self.texts[text][start:end] for text, start, end in places]

    def _in_context(self, gaps: Indices, capital: Flags, weekday: Flags) -> Indices:
        """Tell an abbreviation from a sentence's end, and a wrapped line from a heading's."""
        sizes = self.ends - self.starts
        short = ((sizes <= _LONGEST_ABBREVIATION) & capital & ~self.legal_form) | self.honorific
        abbreviated = before(short | ((sizes == 1) & ~self.digit)) & ~(capital & self.function_word & (sizes > 1))
        gaps[(gaps == Gap.PERIOD) & (abbreviated | ~(capital | self.digit | self.uncased) & before(capital))] = (
            Gap.ABBREVIATION
        )
        wrapped = np.array([_WRAPPED.search(text) is not None for text in self.texts], bool)[self.text_of]
        gaps[((gaps == Gap.LINE) & wrapped) | ((gaps == Gap.PAUSE) & self.legal_form)] = Gap.SPACE
        # A name ends at its legal form, and before a weekday.
        ended = (before(self.legal_form & before(capital)) & capital & ~self.legal_form) | (weekday & before(capital))
        gaps[(gaps == Gap.SPACE) & ended] = Gap.PAUSE
        gaps[np.diff(self.text_of, prepend=-1) > 0] = Gap.SENTENCE
        return gaps

    def _styles(self, capital: Flags) -> tuple[Flags, Flags]:
        """Which words are in a text without capitals or in a headline, and which of them are in a headline."""
        sentences = np.cumsum(self.opens_sentence) - 1
        long = (self.ends - self.starts > _LONGEST_SMALL_WORD) | ~self.function_word
        lowered = np.bincount(sentences, long & ~capital & ~self.digit)
        capitals = np.bincount(sentences, capital)
        all_upper = np.bincount(sentences, self.upper & self.function_word) * (
            capitals == np.bincount(sentences, self.upper)
        )
        shouting = ((lowered == 0) & ((capitals >= _FEWEST_IN_HEADLINE) | ((all_upper > 0) & (capitals > 2))))[
            sentences
        ]
        plain = (np.bincount(self.text_of, capital & ~self.opens_sentence & ~self.function_word) == 0)[self.text_of]
        return (plain | shouting) & ~self.uncased, shouting


def before(values: NDArray[Any]) -> NDArray[Any]:
    """For each word, the value of the word before."""
    return np.concatenate([values[-1:], values[:-1]])


def after(values: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([values[1:], values[:1]])


@lru_cache(100_000)
def _shape(word: str) -> bytes:
    """A row of `_SHAPE`. An uncased word is in a script without capitals."""
    lower, digit = word.lower(), word[0].isdigit()
    uncased = lower == word.upper() and not digit
    upper, capital = len(word) > 1 and word.isupper(), not (word.islower() or digit or uncased)
    particle = uncased and bool(_PARTICLES.fullmatch(word))
    flags = word in HONORIFICS, word in LEGAL_FORMS, digit, upper, uncased, capital, particle, word in WEEKDAYS
    return term_id(lower if word.isascii() else _INVISIBLE.sub("", lower)).to_bytes(4, "little") + bytes(flags)


@lru_cache(10_000)
def _gap(between: str) -> int:
    match = _GAP.fullmatch(_INVISIBLE.sub("", between[-20:]))
    return int(Gap[str(match.lastgroup)] if match else Gap.BREAK)
