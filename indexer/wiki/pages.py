"""What every source is read into: pages of plain text with their links."""

from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec import Struct, json
from msgspec.structs import replace


class Kind(StrEnum):
    ARTICLE = "article"
    REDIRECT = "redirect"
    DISAMBIGUATION = "disambiguation"
    CATEGORY = "category"


class Link(NamedTuple):
    """A link to the normalised title `target`, shown as `text[start:end]` of its page."""

    target: str
    start: int
    end: int


class Entry(Struct, omit_defaults=True, gc=False):
    """One entity as a catalogue gives it."""

    title: str
    """Namesakes may share it. Their pages get titles that tell them apart."""
    text: str | None = None
    """None if the row has no such column."""
    id: str = ""
    names: list[str] = []
    categories: list[str] = []
    type: str = ""
    url: str | None = None
    attributes: dict[str, Any] = {}
    date: str = ""
    """When the KB first read the entry's source, in ISO 8601."""
    built_from: str = ""
    """The `digest` of this entity's entry in the sources of the last build. Empty if they had none."""
    usual_type: str = ""
    """That of nearly all entries of its catalogue. It serves if no other can be inferred."""

    @property
    def key(self) -> str:
        """What identifies the entity."""
        return self.id or self.title

    @property
    def digest(self) -> str:
        return sha256(json.encode(replace(self, date="", built_from="", usual_type=""), order="sorted")).hexdigest()[
            :16
        ]


@dataclass(slots=True)
class Page:
    title: str
    """Normalised. A category's title has no namespace prefix."""
    kind: Kind
    text: str = ""
    """Plain text: one paragraph, list item or table row a line, the opening paragraph first."""
    links: list[Link] = field(default_factory=list)
    """In order, never overlapping and never across lines."""
    side_links: list[tuple[str, str]] = field(default_factory=list)
    """(target, display text) of the links that `text` lacks, such as an infobox's."""
    categories: list[str] = field(default_factory=list)
    """For a category, its parents."""
    targets: list[str] = field(default_factory=list)
    """Where a redirect or a redirected category leads, or what a disambiguation page lists."""
    to_section: bool = False
    """A redirect to a section, which often names another thing than its target."""
    names: list[str] = field(default_factory=list)
    """Other names that the page gives itself: bold in its opening, or a catalogue's `names`."""
    hidden: bool = False
    """A hidden or maintenance category."""
    url: str | None = None
    wikidata: str | None = None
    timestamp: str = ""
    """Of the revision, in ISO 8601: when a title occurs twice, the newer page wins."""
    id: str = ""
    """The entry's `key` or the wiki's page id. Empty if a dump gives none."""
    type: str = ""
    """Such as "person". Empty if the source gives none."""
    attributes: dict[str, Any] = field(default_factory=dict)
    """A catalogue's other columns, as JSON values."""
    infobox: str = ""
    """The name of the page's first infobox."""
    entry: Entry | None = None
    """The catalogue's entry that the page was made from, or merged with."""
    is_document: bool = False
    """One of the user's labelled documents. Its links count like an article's, and it is no entity."""
