"""Finding a name in text. The one rule: two spellings are the same name if their `name_key` is."""

import re
from functools import lru_cache

import numpy as np
import regex

from namesake.indexer.text.analysis import ASCII_WORDS, SIGNS, UNSPACED, fold, name_key
from namesake.indexer.text.bags import Indices

BREAK = "\x1e"
"""No name is found across this character, so it can join several texts into one."""
PARTICLES = r"(?:에게|에서|으로|부터|까지|처럼|보다|이[나다라며]|[은는이가을를의에와과도로만]){1,2}"
"""What Korean writes on to the end of a name."""

_ASCII = bytes(ord("|") if chr(code) == BREAK else letter for code, letter in enumerate(ASCII_WORDS))
_SEPARATORS = np.array([code < 128 and not chr(code).isalnum() and chr(code) not in "+#?" for code in range(256)])
"""Bytes that surely end a word. A question mark may stand for a letter beyond ASCII."""
_LETTER = regex.compile(r"[\p{L}\p{N}\p{M}]")
_UNSPACED = regex.compile(rf"[{UNSPACED}ー]")
_KATAKANA = regex.compile(r"[\p{Katakana}ー]{2}")
_PARTICLES = regex.compile(rf"{PARTICLES}\b")
_SIGNS = re.compile(SIGNS)
# Beyond ASCII many letters share a byte: those of scripts with spaces the lower 64, the others the upper 64.
_SPACED_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyz0123456789" + bytes(range(128, 192)))


class NameFinder:
    """A text prepared for finding many names: folded to a byte a letter, which is searched at the speed of memory."""

    def __init__(self, text: str) -> None:
        self.text = text
        encoded = text.encode("ascii", "replace")
        self._ascii, self._letters = np.frombuffer(encoded + b" ", np.uint8), encoded.translate(_ASCII)
        # Where a character folds to several letters or none, and by how much the two texts differ after it.
        self._shifted_at = self._shifts = np.zeros(1, np.intp)
        if not text.isascii():
            self._fold_beyond_ascii()

    def may_hold(self, name: str) -> bool:
        """Rules most names out faster than `find` would."""
        return all(map(self._letters.__contains__, _words(name_key(name))))

    def find(self, name: str) -> tuple[Indices, Indices]:
        """The starts and ends of the places where `name` stands as whole words."""
        key = name_key(name)
        if _words(key) and self.may_hold(name):
            return self._whole_words(key)
        found = [match.span() for match in re.finditer(re.escape(key), self.text)] if key and not _words(key) else []
        starts, ends = np.array(found, np.intp).reshape(-1, 2).T
        return starts, ends

    def first(self, name: str) -> int | None:
        """Where `name` first stands, but for the signs at its end. It is quicker than `find`."""
        for match in _pattern(name_key(name)).finditer(self._letters) if self.may_hold(name) else ():
            start, end = self._offsets(np.array(match.span())).tolist()
            if self._is_whole(*match.span(), start, end):
                return int(start)
        return None

    def _whole_words(self, key: str) -> tuple[Indices, Indices]:
        first, *rest = _words(key)
        if rest:
            spans = np.cumsum([*map(len, _pattern(key).split(self._letters))])[:-1].reshape(-1, 2).T
        else:  # No pattern is as quick.
            ends = np.cumsum([len(part) + len(first) for part in self._letters.split(first)])[:-1]
            spans = np.array([ends - len(first), ends])
        text, letters, (starts, ends) = self.text, np.frombuffer(self._letters, np.uint8), self._offsets(spans)
        # Most places need no closer look.
        whole = _SEPARATORS[letters[spans[0] - 1]] & _SEPARATORS[self._ascii[ends]]
        for number in np.flatnonzero(~whole).tolist():
            if signs := _SIGNS.match(text, ends[number]):
                ends[number] = signs.end()
            whole[number] = self._is_whole(spans[0, number], spans[1, number], starts[number], ends[number])
        written = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        if others := {each for each in set(written) if name_key(each) != key}:
            whole &= [each not in others for each in written]
        return starts[whole], ends[whole]

    def _offsets(self, letters: Indices) -> Indices:
        offsets: Indices = letters + self._shifts[self._shifted_at.searchsorted(letters, "right") - 1]
        return offsets

    def _is_whole(self, first: int, last: int, start: int, end: int) -> bool:
        """Of the letters from `first` to `last`, which are `text[start:end]`."""
        return self._is_edge(first, start) and (self._is_edge(last, end) or bool(_PARTICLES.match(self.text, end)))

    def _is_edge(self, letter: int, offset: int) -> bool:
        if not 0 < letter < len(self._letters):
            return True
        before, after = self._letters[letter - 1], self._letters[letter]
        if before in _SPACED_BYTES:
            return after not in _SPACED_BYTES
        return after < 128 or not _KATAKANA.match(self.text, offset - 1)

    def _fold_beyond_ascii(self) -> None:
        codes = np.frombuffer(self.text.encode("utf-32-le", "replace"), "<u4")
        places = np.flatnonzero(codes > 127)
        distinct, which = np.unique(codes[places], return_inverse=True)
        folded = [_letters_of(chr(code)) for code in distinct.tolist()]
        letters = np.frombuffer(self._letters, np.uint8).copy()
        letters[places] = np.array([each[0] if each else 0 for each in folded], np.uint8)[which]
        sizes = np.array([len(each) for each in folded], np.intp)[which]
        uneven = sizes != 1
        whole, pieces, start = letters.tobytes(), [], 0
        for place, number in zip(places[uneven].tolist(), which[uneven].tolist(), strict=True):
            pieces += [whole[start:place], folded[number]]
            start = place + 1
        self._letters = b"".join([*pieces, whole[start:]])
        self._shifts = np.append(0, np.cumsum(1 - sizes[uneven]))
        self._shifted_at = np.append(0, places[uneven] + 1 - self._shifts[1:])


@lru_cache(2**16)
def _letters_of(character: str) -> bytes:
    return bytes(map(_byte, fold(character)))


def _byte(letter: str) -> int:
    if letter.isascii():
        return _ASCII[ord(letter)]
    if not _LETTER.match(letter):
        return ord(" ")
    return (192 if _UNSPACED.match(letter) else 128) + ord(letter) % 64


@lru_cache(4_096)
def _words(key: str) -> list[bytes]:
    return (key.encode().translate(_ASCII) if key.isascii() else bytes(map(_byte, key))).split()


def _pattern(key: str) -> re.Pattern[bytes]:
    return re.compile(b"(%b)" % b" *".join(_words(key)))
