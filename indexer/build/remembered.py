"""What a document remembers of its page, so that an update can undo the page's effects without the old dump."""

from collections.abc import Iterable

from msgspec import field, msgpack

from namesake.indexer.store.protocol import Document
from namesake.indexer.store.records import Details, decode_profile
from namesake.indexer.wiki.pages import Entry, Page


class Remembered(Details, omit_defaults=True):
    names: list[str] = []  # noqa: RUF012 (msgspec copies it)
    links: bytes = field(default=b"", name="votes")
    """The target and display text of each link that was counted, from `pack_links`."""
    entry: bytes = b""
    """The catalogue's `Entry`, packed."""


def pack_links(links: Iterable[tuple[str, str]]) -> bytes:
    """In order, and without a display text that only repeats its target, so that they compress well."""
    ordered = sorted((target, "" if name == target else name) for target, name in links)
    return msgpack.encode(ordered) if ordered else b""


def recall(document: Document, whole: bool = False) -> Page:
    """The page without its text, which gives the same names and categories as the page did.

    If `whole`, it gives the same link counts too, and has its opening and all else that the KB knows of it.
    """
    kept = msgpack.decode(document.details, type=Remembered)
    page = Page(
        document.title,
        document.kind,
        categories=document.categories,
        targets=document.targets,
        to_section=kept.to_section,
        names=kept.names,
        hidden=kept.hidden,
        timestamp=kept.timestamp,
        entry=msgpack.decode(kept.entry, type=Entry) if kept.entry else None,
    )
    if document.profile:
        profile = decode_profile(document.profile)
        page.id, page.type, page.url = profile.id, profile.type, profile.url
    if whole:
        page.text, page.wikidata = kept.text, kept.wikidata
        links = msgpack.decode(kept.links) if kept.links else []
        page.side_links = [(target, name or target) for target, name in links]
    return page
