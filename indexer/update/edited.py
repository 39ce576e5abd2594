"""What an edited entity keeps of its old document, since an update lacks the pages that link to it."""

from msgspec.structs import replace

from namesake.indexer.store.protocol import Document
from namesake.indexer.store.records import Field, decode_profile, encode


def keep_contexts(new: Document, old: Document) -> None:
    """The words around the links to the entity."""
    profile, before = decode_profile(new.profile), decode_profile(old.profile)
    for field in (Field.CONTEXTS, Field.NEIGHBOURS):
        profile.set_bag(field, *before.bag(field), before.norms[field])
    new.profile = encode(profile)


def keep_text(new: Document, old: Document) -> None:
    """For a page of which the update has only the opening: all that came from the text, and from links."""
    before = decode_profile(old.profile)
    kept = {name: getattr(before, name) for name in ("proper", "length", "terms", "counts", "sizes", "norms")}
    new.text_terms, new.profile = old.text_terms, encode(replace(decode_profile(new.profile), **kept))
