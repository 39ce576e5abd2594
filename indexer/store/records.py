"""What a KB keeps of a page, inside its document."""

from enum import IntEnum, IntFlag
from typing import Any

import numpy as np
from msgspec import Struct, msgpack

from namesake.indexer.text.analysis import Terms
from namesake.indexer.text.bags import Floats


class Origin(IntFlag):
    """Why a name denotes an entity, besides links that show it."""

    TITLE = 1
    BASE = 2
    """The title without its bracketed qualifier."""
    REDIRECT = 4
    DISAMBIGUATION = 8
    SECTION = 16
    """A redirect to a section."""
    GIVEN = 32
    """Bold in the opening, or listed by a catalogue."""
    COMMA = 64
    """The title up to its comma."""
    PAPER = TITLE | BASE | REDIRECT | DISAMBIGUATION
    """The dictionary of Bunescu and Pasca."""


class Field(IntEnum):
    """The bags of terms that describe an entity."""

    ARTICLE = 0
    CONTEXTS = 1
    """The words around links to it."""
    PHRASES = 2
    """Pairs of uncommon words. Only format 1 has any, as with `NEIGHBOURS`."""
    TITLE = 3
    NEIGHBOURS = 4
    """The n-grams that touch links to it."""


class Name(Struct, array_like=True, gc=False):
    origins: int
    spellings: dict[str, int]
    """Each way to write the name, with the number of pages that link it to this entity."""
    namesakes: int = 0
    """Links that show the name and lead to a missing page of that name with a qualifier."""
    strays: int = 0
    """Links that show the name and lead to any other missing page."""

    @property
    def links(self) -> int:
        return sum(self.spellings.values())


class Profile(Struct, array_like=True, gc=False):
    """All that ranking knows of an entity. Arrays are little-endian bytes, so that many profiles join cheaply."""

    title: str
    url: str | None
    description: str
    proper: bool
    """Whether the title is a proper name."""
    links: int
    length: int
    """Of the article, in terms."""
    names: dict[str, Name]
    """By dictionary key."""
    parts: list[str]
    terms: bytes
    """uint32: the terms of each `Field` in turn."""
    counts: bytes
    """uint16: how often each occurs."""
    sizes: list[int]
    """The number of terms in each field."""
    norms: list[float]
    """Of each whole field under `damped(tf) * idf`, and last of the article under `tf * idf`."""
    categories: bytes
    """uint32: its categories and their ancestors."""
    traits: bytes
    """uint32: words that say what kind of thing it is, from its qualifier, first sentence and categories."""
    id: str = ""
    """Empty if the KB has none for it: the title then serves as the id."""
    type: str = "other"
    attributes: dict[str, Any] = {}
    """A catalogue's other columns."""

    def field(self, field: Field) -> tuple[bytes, bytes]:
        """One field's terms and counts."""
        start = sum(self.sizes[:field])
        end = start + self.sizes[field]
        return self.terms[4 * start : 4 * end], self.counts[2 * start : 2 * end]

    def bag(self, field: Field) -> tuple[Terms, Floats]:
        terms, counts = self.field(field)
        return np.frombuffer(terms, "<u4"), np.frombuffer(counts, "<u2").astype(np.float32)

    def set_bag(self, field: Field, terms: Terms, counts: Floats, norm: float) -> None:
        start = sum(self.sizes[:field])
        end = start + self.sizes[field]
        self.terms = self.terms[: 4 * start] + terms.astype("<u4").tobytes() + self.terms[4 * end :]
        self.counts = self.counts[: 2 * start] + counts.astype("<u2").tobytes() + self.counts[2 * end :]
        self.sizes[field], self.norms[field] = len(terms), norm


class Details(Struct, omit_defaults=True):
    text: str = ""
    """The opening."""
    timestamp: str = ""
    wikidata: str | None = None
    to_section: bool = False
    hidden: bool = False


def id_key(entity_id: str) -> str:
    """The key under which `Index.lookup` finds an entity by its id. No name's key holds a tab."""
    return f"\t{entity_id}"


encode = msgpack.encode
decode_profile = msgpack.Decoder(Profile).decode
decode_details = msgpack.Decoder(Details).decode
