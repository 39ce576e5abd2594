"""All the catalogues of one build or update, read and checked against each other before any is used."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from namesake.indexer.entity_types import classify
from namesake.indexer.errors import InputError
from namesake.indexer.progress import Progress
from namesake.indexer.sources import Source
from namesake.indexer.spool import Spool
from namesake.indexer.store.history import History
from namesake.indexer.wiki.pages import Entry
from namesake.indexer.wiki.site import Site

_FEWEST, _MOST = 5, 500
"""The entries from which a catalogue's usual type is told."""
_NEARLY_ALL = 0.9


class Catalogues:
    def __init__(self, sources: Sequence[Source], history: History, scratch: Path, progress: Progress) -> None:
        self.batches = Spool(scratch, list[Entry])
        self.titles = Counter[str]()
        self.skipped = Counter[str]()
        self.newest = ""
        """The date of the newest catalogue."""
        self.has_text = False
        self.usual_types: set[str] = set()
        """Each catalogue's, as in `Entry`."""
        self._known_type = history.usual_type
        self._claims: dict[str, tuple[str, str]] = {}
        """By `Entry.key`: the entry's place and digest."""
        self._without_id: dict[str, str] = {}
        for source in sources:
            if not source.site.is_wiki:
                self._read(source, history.date_of(source.name if source.fingerprint else None), progress)
        for title, where in self._without_id.items():
            if self.titles[title] > 1:
                raise InputError(f"{where}: another row has the title {title!r} too, so this one needs an id.")

    def __iter__(self) -> Iterator[Entry]:
        return (entry for batch in self.batches for entry in batch)

    def _read(self, source: Source, date: str, progress: Progress) -> None:
        self.newest = max(self.newest, date)
        usual_type = None
        with closing(source.pieces()) as pieces:
            for piece in pieces:
                entries = [entry for where, entry in piece.parse().entries if self._claim(where, entry, date)]
                if usual_type is None:
                    self.usual_types.add(usual_type := _usual_type(source.site, entries) or self._known_type)
                self.batches.add([replace(entry, usual_type=usual_type) for entry in entries])
                progress(f"Reading {source.name}", piece.bytes_read, source.size)

    def _claim(self, where: str, entry: Entry, date: str) -> bool:
        """False for a row that only repeats another."""
        digest = entry.digest
        if entry.key in self._claims:
            first, first_digest = self._claims[entry.key]
            if digest == first_digest:
                self.skipped["repeated row"] += 1
                return False
            if entry.id:
                raise InputError(f"{where}: {first} has the id {entry.id!r} too. Each entity needs one of its own.")
            raise InputError(f"{where}: {first} has the title {entry.title!r} too. Give namesakes an id column.")
        self._claims[entry.key] = where, digest
        entry.date = date
        self.titles[entry.title] += 1
        self.has_text |= bool(entry.text)
        if not entry.id:
            self._without_id[entry.title] = where
        return True


def _usual_type(site: Site, entries: list[Entry]) -> str:
    """The type of most entries, if nearly all the others have none: in a list of staff, a "Nurse" is a person too."""
    sample = entries[:: len(entries) // _MOST + 1]
    types = Counter(each.type or classify(site, each.title, each.text or "", each.categories) for each in sample)
    del types["other"]
    for type_, count in types.items():
        if len(sample) >= _FEWEST and 2 * count > len(sample) and count >= _NEARLY_ALL * types.total():
            return type_
    return ""
