"""A document as two compressed columns: `profile`, which every query reads, and `rest`.

One row is too short to compress alone, so each column has a Zstandard dictionary, trained on a version's first rows.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import zstandard as zstd
from msgspec import msgpack
from msgspec.structs import replace

from namesake.indexer.store.protocol import Document

SAMPLE = 2_000
"""Documents to train on."""


class _Column(NamedTuple):
    dictionary_bytes: int
    min_match: int
    """The shortest repeat worth a reference, in bytes. A term of a profile has four."""


DICTIONARIES = {"dictionary-profile": _Column(250_000, 4), "dictionary-rest": _Column(1_000_000, 5)}
"""By the name of the asset."""

_LEVEL = 4
_ROW_BYTES = 4_000
_SAMPLE_TO_DICTIONARY = 8
"""The least ratio of their sizes."""


def columns(document: Document) -> tuple[bytes, bytes]:
    return document.profile, msgpack.encode(replace(document, profile=b""))


def train_dictionaries(sample: Sequence[Document]) -> dict[str, bytes]:
    trained = dict.fromkeys(DICTIONARIES, b"")
    for name, rows in zip(DICTIONARIES, zip(*map(columns, sample), strict=True), strict=False):
        size = min(DICTIONARIES[name].dictionary_bytes, sum(map(len, rows)) // _SAMPLE_TO_DICTIONARY)
        with suppress(zstd.ZstdError):  # Too few rows, which then go without a dictionary.
            # Given a segment size `k` and a match length `d`, the trainer does not search for the best ones.
            trained[name] = zstd.train_dictionary(size, list(rows), k=200, d=8).as_bytes()
    return trained


class Packer:
    """For one thread at a time."""

    def __init__(self, assets: Mapping[str, bytes]) -> None:
        self._dictionaries = [zstd.ZstdCompressionDict(assets.get(name, b"")) for name in DICTIONARIES]
        self._profile, self._rest = (zstd.ZstdDecompressor(each).decompress for each in self._dictionaries)

    @cached_property
    def _compressors(self) -> list[zstd.ZstdCompressor]:
        return list(map(_compressor, self._dictionaries, DICTIONARIES.values()))

    def pack(self, document: Document) -> list[bytes]:
        return list(map(zstd.ZstdCompressor.compress, self._compressors, columns(document)))

    def profile(self, column: bytes) -> bytes:
        return self._profile(column)

    def rest(self, column: bytes) -> Document:
        return msgpack.decode(self._rest(column), type=Document)


def _compressor(dictionary: zstd.ZstdCompressionDict, column: _Column) -> zstd.ZstdCompressor:
    parameters = zstd.ZstdCompressionParameters.from_level(
        _LEVEL, dict_size=len(dictionary), source_size=_ROW_BYTES, min_match=column.min_match, write_dict_id=False
    )
    return zstd.ZstdCompressor(dict_data=dictionary, compression_params=parameters)
