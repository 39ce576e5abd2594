"""Text to words and terms. Both stores and the ranker see text only through this module."""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np
import regex
import Stemmer
from numpy.typing import NDArray

from namesake.indexer.text.chunks import ChunkCache
from namesake.indexer.text.stopwords import stop_words

Terms = NDArray[np.uint32]
"""Stems as 32-bit hashes, so that no process needs a vocabulary and a new entity needs no new ids."""

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WORD = regex.compile(
    rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]*|\p{{L}}\p{{M}}*", regex.V1
)
"""A run of letters and digits; in a script without spaces, one character."""

SIGNS = r"[+#]+(?![\w+#])"
"""At the end of a name they are part of it: they tell C from C++ and C#."""
INVISIBLE = r"\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
"""Soft hyphens, zero-width spaces and direction marks."""

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_ACCENTS = re.compile(rf"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f{INVISIBLE}]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"})
ASCII_WORDS = bytes(c if c > 127 else ord(chr(c).lower()) if chr(c).isalnum() else 32 for c in range(256))
_LATIN_WORD = re.compile(r"([^\W_]+)")
_BEYOND_LATIN = re.compile(r"[^\x00-\xac\xae-\u024f\u2010-\u2027\u20ac\u2122]")
_SIGNS = ("+", "#")
_CACHE_SIZE = 400_000
_LONGEST_WORD = 64
_BREAK = b" \xff "  # No UTF-8 text holds this byte.
_BREAK_ID = crc32(_BREAK.strip())


def fold(text: str) -> str:
    """Without case, accents and invisible characters."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def is_latin(text: str) -> bool:
    """Then `re`, which is quicker than `regex`, finds the same words."""
    return text.isascii() or not _BEYOND_LATIN.search(text)


def split_words(text: str) -> list[str]:
    """A gap, a `WORD`, a gap and so on."""
    return _LATIN_WORD.split(text) if is_latin(text) else regex.split(f"(?V1)({WORD.pattern})", text)


def name_key(name: str) -> str:
    """The dictionary key of a name: the same for any case, accents and punctuation."""
    words = name.encode().translate(ASCII_WORDS).decode().split() if name.isascii() else WORD.findall(fold(name))
    if words and name.endswith(_SIGNS):
        words[-1] += name[len(name.rstrip("".join(_SIGNS))) :]
    return " ".join(words or name.encode(errors="replace").decode().split())


def term_id(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def term_ids(texts: Iterable[str]) -> Terms:
    return np.fromiter(map(term_id, texts), np.uint32)


def combine(first: Terms, second: Terms) -> Terms:
    """One id for each ordered pair."""
    return first * np.uint32(0x9E3779B1) + second


def bigrams(terms: Terms) -> Terms:
    return combine(terms[:-1], terms[1:])


class Analysis(NamedTuple):
    """Several pieces of text: the terms of piece `i` are `terms[bounds[i]:bounds[i + 1]]`."""

    stems: bytes
    """UTF-8, separated by spaces."""
    terms: Terms
    bounds: NDArray[np.intp]


class Analyzer:
    """Stems text with a Snowball algorithm, or with none. Safe to share between threads."""

    def __init__(self, stemmer: str | None) -> None:
        self._language = stemmer
        self._stemmer = Stemmer.Stemmer(stemmer, 0) if stemmer else None
        self._lock = threading.Lock()
        self._stems = _Memo(lambda chunk: b" ".join(self._stem_chunk(chunk)))
        self._terms = _Memo(lambda chunk: b"".join([crc32(s).to_bytes(4, "little") for s in self._stem_chunk(chunk)]))
        self._chunks = ChunkCache(self._terms.__getitem__)

    @cached_property
    def stop_terms(self) -> Terms:
        """Only a build needs them: it marks them as common in the KB's `Idf`."""
        return self.terms(" ".join(sorted(stop_words(self._language))))

    def stems(self, text: str) -> list[str]:
        return b" ".join(self._stems.over(text.encode(errors="replace"))).decode().split()

    def terms(self, text: str) -> Terms:
        return np.frombuffer(b"".join(self._terms.over(text.encode(errors="replace"))), "<u4")

    def terms_of(self, pieces: Sequence[str]) -> tuple[Terms, NDArray[np.intp]]:
        """The terms and bounds of all pieces in one pass, which is much faster than one at a time."""
        text = " ".join(pieces)
        sizes = map(len, pieces if text.isascii() else [piece.encode(errors="replace") for piece in pieces])
        terms, offsets = self._chunks.terms(text.encode(errors="replace").translate(ASCII_WORDS))
        return terms, offsets.searchsorted(np.cumsum([0, *sizes]) + np.arange(len(pieces) + 1))

    def analyse(self, pieces: Sequence[str]) -> Analysis:
        """`terms_of`, with the stems."""
        joined = _BREAK.join([piece.encode(errors="replace") for piece in pieces] + [b""])
        stems = b" ".join(self._stems.over(joined))
        terms = np.fromiter(map(crc32, stems.split()), np.uint32)
        breaks = np.flatnonzero(terms == _BREAK_ID)
        bounds = np.append(0, breaks - np.arange(len(breaks)))
        return Analysis(stems.replace(_BREAK.strip(), b""), np.delete(terms, breaks), bounds)

    def _stem_chunk(self, chunk: bytes) -> list[bytes]:
        if chunk == _BREAK.strip():
            return [chunk]
        text = chunk.decode()
        words = [text] if text.isascii() else WORD.findall(_plain(text))
        if self._stemmer:
            with self._lock:
                words = self._stemmer.stemWords(words)
        stems = [fold(word)[:_LONGEST_WORD].replace(" ", "").encode() for word in words]
        return [stem + b"_" if crc32(stem) == _BREAK_ID else stem for stem in stems if stem]


class _Memo(dict[bytes, bytes]):
    """Bounded, and as fast as a dict: `lru_cache` would double the time of analysis."""

    def __init__(self, compute: Callable[[bytes], bytes]) -> None:
        self._compute = compute

    def over(self, text: bytes) -> Iterable[bytes]:
        """Splitting bytes at ASCII punctuation is fast; the rest is done once for each distinct chunk."""
        return map(self.__getitem__, text.translate(ASCII_WORDS).split())

    def __missing__(self, chunk: bytes) -> bytes:
        if len(self) >= _CACHE_SIZE:
            self.clear()
        value = self._compute(chunk)
        if len(chunk) <= _LONGEST_WORD:
            self[chunk] = value
        return value


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).lower()
