"""The terms of much text at the speed of numpy. A *chunk* is what stands between two spaces, and is mostly one word."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

_BITS = 18
_MIX = np.uint64(0x9E3779B97F4A7C15)
_MASKS = np.array([2 ** (8 * size) - 1 for size in range(9)], np.uint64)
_LONGEST = 16
"""Bytes of a chunk that its hash covers."""


class ChunkCache:
    """A direct-mapped cache. A slot has a chunk's check in one half and its term in the other, so it needs no lock."""

    def __init__(self, analyse: Callable[[bytes], bytes]) -> None:
        """`analyse` gives a chunk's terms as little-endian bytes."""
        self._analyse = analyse
        self._slots = np.zeros(1 << _BITS, np.uint64)

    def terms(self, text: bytes) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
        """The text's terms, and the offset of each one's chunk."""
        padded = b" " + text + b" " * 8
        is_letter = np.frombuffer(padded, np.uint8) != ord(" ")
        starts, ends = np.flatnonzero(is_letter[1:] != is_letter[:-1]).reshape(-1, 2).T
        hashes = _hashes(padded, starts, ends)
        places, checks = (hashes >> np.uint64(64 - _BITS)).view(np.intp), (hashes | np.uint64(1)) << np.uint64(32)
        found = self._slots.take(places) ^ checks
        terms, missed = found.astype(np.uint32), np.flatnonzero((found >= 2**32) | (ends - starts > _LONGEST))
        if not len(missed):
            return terms, starts

        spans = zip(starts[missed].tolist(), ends[missed].tolist(), strict=True)
        analysed = [self._analyse(text[start:end]) for start, end in spans]
        counts = np.ones(len(terms), np.intp)
        counts[missed] = np.fromiter(map(len, analysed), np.intp, len(missed)) // 4
        is_new = np.zeros(len(terms), bool)
        is_new[missed] = True
        terms = terms.repeat(counts)
        terms[is_new.repeat(counts)] = np.frombuffer(b"".join(analysed), "<u4")
        single = missed[counts[missed] == 1]
        self._slots[places[single]] = checks[single] | terms[counts.cumsum()[single] - 1]
        return terms, starts.repeat(counts)


def _hashes(padded: bytes, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.uint64]:
    """Of each chunk's size and its first and last eight bytes."""
    eights = np.ndarray(len(padded) - 8, "<u8", padded, offset=1, strides=(1,))
    sizes = ends - starts
    masks = _MASKS.take(sizes, mode="clip")
    hashes = np.zeros(len(sizes), np.uint64)
    for part in (sizes.view(np.uint64), eights[starts] & masks, eights[np.maximum(ends - 8, starts)] & masks):
        hashes += part
        hashes *= _MIX
        hashes ^= hashes >> np.uint64(32)
    return hashes
