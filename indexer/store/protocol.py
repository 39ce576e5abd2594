"""The contract that both stores keep."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import Literal, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from namesake.indexer.wiki.pages import Kind

Reference = Literal["categories", "targets"]
T = TypeVar("T")

MOST_TERMS = 900
MOST_WORDS = 32
"""Later terms and words of a query are ignored: a server takes 1,024 clauses."""
SHORTEST_WITH_TYPO = 4
"""In a shorter word, one changed letter makes another word."""
SHORTEST_START_WITH_TYPO = 3
"""Of a word that is still being typed."""
EXACT_WORD_BONUS = 4.0
"""What a word that is spelled right adds to the score of `resembling`; any match adds 1."""


class Document(Struct):
    """One page as indexed. All text is analysed already: a store only splits it on spaces."""

    title: str
    kind: Kind
    keys: list[str] = []
    """Dictionary keys of the names that denote the entity."""
    parts: list[str] = []
    """Keys of looser names, such as a surname."""
    links: int = 0
    """Links to the entity."""
    name_words: str = ""
    text_terms: str = ""
    """Only an article has `name_words` and `text_terms`."""
    categories: list[str] = []
    ancestors: list[str] = []
    targets: list[str] = []
    profile: bytes = b""
    """All that ranking needs to know of an entity. Every query reads it."""
    details: bytes = b""
    """The rest, which only `show`, `expand` and `update` read."""
    type: str = ""


class Within(NamedTuple):
    """Entities of any of the types, and under any of the categories. An empty list allows all.

    It saves work, but an older KB ignores it: check the results again.
    """

    types: Sequence[str] = ()
    categories: Sequence[str] = ()

    def fields(self) -> list[tuple[str, list[str]]]:
        """Each field of `Document` that must hold one of some values."""
        return [(field, list(values)) for field, values in zip(("type", "ancestors"), self, strict=True) if values]


ANYWHERE = Within()


def document_key(title: str, category: bool) -> str:
    """Categories have titles of their own; the other kinds share theirs."""
    return ("c:" if category else "p:") + title


def key_of(document: Document) -> str:
    return document_key(document.title, document.kind == Kind.CATEGORY)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


class Index(Protocol):
    """One version of a KB: its documents, and assets such as the model. Safe to read from many threads."""

    version: str

    def lookup(
        self, keys: Sequence[str], parts: Sequence[str] = (), limit: int = 0, most: int | None = None
    ) -> list[bytes]:
        """In one round trip, each once: the profiles under `keys`, and the `limit` most linked under each part.

        A store may leave out all but the `most` most linked of a key, and does so where they are many.
        Titles break ties, and the profiles are sorted as bytes, so that every store gives the same list.
        """

    def search(self, terms: Sequence[str], limit: int, within: Within = ANYWHERE) -> list[tuple[bytes, float]]:
        """The profiles of the articles that match `terms` best, with their BM25 scores."""

    def resembling(self, words: Sequence[str], terms: Sequence[str], limit: int) -> list[bytes]:
        """Profiles whose `name_words` hold all of `words`, allowing for a typo; links and `terms` order them."""

    def fitting(self, words: Sequence[str], contexts: Sequence[Sequence[str]], limit: int) -> list[list[bytes]]:
        """In one round trip, `search` for each context's terms among entities whose `name_words` hold all `words`."""

    def completing(
        self, words: Sequence[str], limit: int, typos: bool = False, within: Within = ANYWHERE
    ) -> list[bytes]:
        """The most linked profiles in whose `name_words` each of `words` starts a word, perhaps with a typo."""

    def get(self, titles: Sequence[str], *, category: bool = False) -> list[Document]:
        """The documents that exist, whole, each once and in the order of `titles`."""

    def referring(self, field: Reference, titles: Sequence[str]) -> Iterable[Document]:
        """Every document whose `field` holds one of `titles`."""

    def write(self, documents: Iterable[Document]) -> None:
        """Add or replace documents, each whole. They can be read once this returns."""

    def delete(self, titles: Sequence[str], *, category: bool = False) -> None: ...

    def count(self) -> dict[Kind, int]: ...

    def read_assets(self, names: Sequence[str]) -> dict[str, bytes]:
        """The assets that exist."""

    def write_assets(self, assets: Iterable[tuple[str, bytes | None]]) -> None:
        """Replace each asset, of any size, as a whole; None deletes it."""


class Store(Protocol):
    """A KB: its versions, of which one is live."""

    location: str
    """For messages: it holds no secret."""

    def live(self) -> str | None: ...

    def versions(self) -> list[str]:
        """Oldest first, unfinished ones included."""

    def open(self, version: str) -> Index: ...

    def create(self, version: str) -> Index: ...

    def activate(self, version: str) -> None:
        """Make `version` the live one, atomically."""

    def drop(self, version: str) -> None: ...

    def lock(self) -> AbstractContextManager[None]:
        """Keep other writers out. The lock of a process that died does not stay."""
