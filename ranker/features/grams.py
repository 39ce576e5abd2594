"""The n-grams around a name, punctuation included: they tell a place from a song from a language."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from namesake.indexer.text.analysis import Terms, combine, term_id

_TOKEN = r"\s*([^\W\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]+|\S|)"
_THREE = re.compile(_TOKEN * 3).match
_REACH = 48
"""Characters that hold the n-grams on one side."""


def grams(mentions: Iterable[tuple[str, int, int]]) -> Terms:
    """(mentions, 12): three tokens on each side of each `text[start:end]`, and n-grams of their shapes."""
    packed: list[bytes] = []
    for text, start, end in mentions:
        # Reversed, so that both matches start at the name.
        before, after = _THREE(text[max(start - _REACH, 0) : start][::-1]), _THREE(text, end, end + _REACH)
        assert before
        assert after
        packed += map(_token_before, before.groups())
        packed += map(_token, after.groups())
    tokens = np.frombuffer(b"".join(packed), "<u4").reshape(-1, 6, 2)
    left, left2, left3, right, right2, right3 = tokens[:, :, 1].T
    before2, after2 = combine(left2, left), combine(right, right2)
    shapes = [
        before2,
        after2,
        combine(left, right),
        combine(left3, before2),
        combine(after2, right3),
        combine(before2, right),
    ]
    found = np.column_stack([tokens[:, :, 0], *shapes])
    return combine(found, np.arange(1, found.shape[1] + 1, dtype=np.uint32))


@lru_cache(100_000)
def _token_before(reversed_token: str) -> bytes:
    return _token(reversed_token[::-1])


@lru_cache(100_000)
def _token(token: str) -> bytes:
    """The ids of the token and of its shape, in which all numbers are alike and so are all capitalised words."""
    shape = "0" if token[:1].isdigit() else "X" if token[:1].isupper() else token
    return term_id(token.lower()).to_bytes(4, "little") + term_id(shape).to_bytes(4, "little")
