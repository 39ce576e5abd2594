"""What a KB remembers from version to version: its updates, so that a rebuild can keep them, and what it has read."""

import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import zstandard as zstd
from msgspec import Struct, msgpack

from namesake.indexer.store.protocol import Index
from namesake.indexer.wiki.pages import Page

_ASSET = "history"
_MOST_FILES = 10_000


class Update(Struct):
    """One run of `update`. After a rebuild, the counts are of its changes that were kept."""

    applied: str
    sources: list[str]
    pages: int = 0
    deleted: int = 0


class Change(Struct):
    page: Page
    """Whole; or, if it was deleted, what the KB knew of it."""
    deleted: bool
    applied: str
    """As in its `Update`."""


class History(Struct):
    updates: list[Update] = []
    shards: int = 0
    """How many assets hold the changes."""
    wiki: str = ""
    """The name of the wiki of the last build."""
    newest_revision: str = ""
    """The timestamp of the newest page in the dumps of the last build."""
    had_documents: bool = False
    """Whether it learned from labelled documents."""
    files: dict[str, str] = {}
    """When each catalogue file was first read."""
    columns: dict[str, list[str]] = {}
    """As the user chose them."""
    usual_type: str = ""
    """Of the entries of the last build, as in `Entry`."""

    def date_of(self, path: str | None) -> str:
        """Now, unless this very file was read before: a replay is as old as its first run."""
        if path is None:
            return now()
        with open(path, "rb") as file:
            stamp = f"{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}-{Path(path).stat().st_mtime_ns}"
        if len(self.files) > _MOST_FILES:
            del self.files[next(iter(self.files))]
        return self.files.setdefault(stamp, now())

    def log(self, changes: list[Change]) -> list[tuple[str, bytes]]:
        """Count the changes into their updates. Returns the assets to write."""
        updates = {update.applied: update for update in self.updates}
        for change in changes:
            updates[change.applied].pages += not change.deleted
            updates[change.applied].deleted += change.deleted
        self.shards += 1
        return [(f"updates-{self.shards}", zstd.compress(msgpack.encode(changes))), self.asset()]

    def changes(self, index: Index) -> Iterator[list[Change]]:
        """A step of an update at a time."""
        for name in (f"updates-{number}" for number in range(1, self.shards + 1)):
            yield msgpack.decode(zstd.decompress(index.read_assets([name])[name]), type=list[Change])

    def asset(self) -> tuple[str, bytes]:
        return _ASSET, msgpack.encode(self)


def read_history(index: Index) -> History:
    content = index.read_assets([_ASSET]).get(_ASSET)
    return msgpack.decode(content, type=History) if content else History()


def now() -> str:
    """Sorts with the timestamps of a dump."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
