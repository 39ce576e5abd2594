"""A source is cut into pieces in this process, and the pieces are parsed in a pool."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from namesake.indexer.wiki.pages import Entry, Page
from namesake.indexer.wiki.site import Site
from namesake.indexer.workers import in_order

PIECE_BYTES = 8 << 20

T = TypeVar("T")


class Parsed(NamedTuple):
    pages: list[Page]
    skipped: Counter[str]
    """The number of pages that were left out for each reason."""
    blanked: list[Page]
    """The title and date of each article that was left out as empty, since it replaces its older revisions."""
    textless: list[str]
    """The titles of the articles whose text the dump lacks."""
    entries: list[tuple[str, Entry]]
    """What a catalogue gives in place of pages, each with its place in the file."""


class Piece(NamedTuple):
    parse: Callable[[], Parsed]
    """Picklable."""
    bytes_read: int


@dataclass(frozen=True)
class Source:
    name: str
    site: Site
    size: int | None
    fingerprint: str | None
    """Changes with all that the pages depend on. A pipe has none."""
    pieces: Callable[[], Generator[Piece, None, None]]


@dataclass(frozen=True)
class Batch(Generic[T]):
    result: T
    skipped: Counter[str]
    blanked: list[Page]
    textless: list[str]
    bytes_read: int
    """Of the source so far, to compare with its size."""


def read(source: Source, work: Callable[[Site, list[Page]], T], pool: Executor) -> Iterator[Batch[T]]:
    """The results of the picklable `work` for each batch of pages, in the source's order."""
    with closing(source.pieces()) as pieces:
        yield from in_order(pool, (partial(_work_on, piece, source.site, work) for piece in pieces))


def _work_on(piece: Piece, site: Site, work: Callable[[Site, list[Page]], T]) -> Batch[T]:
    parsed = piece.parse()
    return Batch(work(site, parsed.pages), parsed.skipped, parsed.blanked, parsed.textless, piece.bytes_read)
