"""All that training learns, and its form in a KB: plain arrays by name, never code.

A part that a KB had too few links to learn, or that is newer than the KB, is not stored. The shipped part serves.
"""

import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar, cast
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.errors import StoreError
from namesake.indexer.text.bags import Floats
from namesake.ranker.features.lexicon import Lexicon
from namesake.ranker.mentions.detection import Detector
from namesake.ranker.model.network import Network

Arrays = Mapping[str, NDArray[Any]]
Part = TypeVar("Part")

SHIPPED = Path(__file__).with_name("shipped.npz")
"""Written by `fitting/linker.py`."""


class Linear(NamedTuple):
    """The paper's ranker, or the cosine alone."""

    cosine: float
    nil: float
    """The learned threshold, the weight of *out*."""
    sharpness: float
    """What turns margins into the logits of a confidence."""


@dataclass(frozen=True)
class Model:
    lexicon: Lexicon
    network: Network
    detector: Detector
    paper: Floats
    cosine: Floats
    """Like `paper`, the values of a `Linear`."""

    @cached_property
    def has_own_network(self) -> bool:
        """Whether it was trained on the KB's own links."""
        return any(array is not _shipped().get(path) for path, array in arrays_of(self.network, "network."))

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        own = {path: array for path, array in arrays_of(self) if array is not _shipped().get(path)}
        np.savez(buffer, allow_pickle=False, **own)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            return cast(Self, _assemble(cls, {**_shipped(), **np.load(io.BytesIO(content), allow_pickle=False)}, ""))
        except (BadZipFile, EOFError, KeyError, ValueError) as error:
            raise StoreError("The KB's model is damaged. Run `namesake train`.") from error


def shipped(kind: type[Part], path: str) -> Part:
    """The shipped part at a path of `Model`'s fields, such as "lexicon.types"."""
    return cast(Part, _assemble(kind, _shipped(), path))


def arrays_of(part: Any, prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    for field in fields(part):
        value = getattr(part, field.name)
        yield from arrays_of(value, f"{prefix}{field.name}.") if is_dataclass(value) else [(prefix + field.name, value)]


@cache
def _shipped() -> Arrays:
    with np.load(SHIPPED, allow_pickle=False) as arrays:
        return dict(arrays)


def _assemble(kind: Any, arrays: Arrays, path: str) -> Any:
    if not is_dataclass(kind):
        return arrays[path]
    parts = (_assemble(field.type, arrays, f"{path}.{field.name}".lstrip(".")) for field in fields(kind))
    return kind(*parts)  # type: ignore[operator]
