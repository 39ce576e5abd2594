"""The sample of a wiki's linked paragraphs that a KB keeps, so that training and evaluation need no dump."""

from collections.abc import Iterator
from itertools import count

import zstandard as zstd
from msgspec import Struct, msgpack

from namesake.indexer.store.protocol import Index

WINDOW_REACH = 190
"""Characters on each side of a link that hold the words of its window, from which word weights are learned."""


class Label(Struct, array_like=True, gc=False):
    """The name `text[start:end]` of a passage means `entity`."""

    start: int
    end: int
    entity: str | None
    """None: a page that the wiki lacks."""
    namesake: bool = False
    """The link's target is the name with a qualifier."""
    own_links: int = 0
    """How many of the entity's counted links come from this passage's article."""


class Passage(Struct, array_like=True, gc=False):
    source: str
    """The title of its page."""
    fold: float
    """The same for all passages of a page. Below 1 the page is held out: no entity has contexts from it."""
    text: str
    labels: list[Label]


def pack(passages: list[Passage]) -> bytes:
    """Most labels show their entity's title, which is then stored as empty."""
    for passage in passages:
        for label in passage.labels:
            if label.entity == passage.text[label.start : label.end]:
                label.entity = ""
    return zstd.compress(msgpack.encode(passages), 6)


def read_passages(index: Index) -> Iterator[Passage]:
    """The KB's passages, a shard at a time."""
    for number in count():
        shard = index.read_assets([shard_name(number)])
        if not shard:
            return
        for passage in msgpack.decode(zstd.decompress(shard[shard_name(number)]), type=list[Passage]):
            for label in passage.labels:
                if label.entity == "":
                    label.entity = passage.text[label.start : label.end]
            yield passage


def shard_name(number: int) -> str:
    return f"examples-{number}"
