"""One version of an embedded KB. SQLite holds the documents, so that a look-up costs a few page reads."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from shutil import disk_usage

import zstandard
from msgspec.structs import replace

from namesake.indexer.errors import StoreError, VersionGoneError
from namesake.indexer.store.embedded.packing import DICTIONARIES, SAMPLE, Packer, train_dictionaries
from namesake.indexer.store.embedded.tables import (
    BY_KEY,
    COUNT,
    LOOKUP,
    SCHEMA,
    WHOLE_BY_KEY,
    array,
    asset_rows,
    ranked_rows,
)
from namesake.indexer.store.embedded.text import TextIndex, TextWriter
from namesake.indexer.store.protocol import ANYWHERE, Document, Reference, Within, batched, document_key, key_of
from namesake.indexer.wiki.pages import Kind

DATABASE = "documents.sqlite"

_BATCH = 200
_TRANSACTION = 2000
_WAIT_SECONDS = 60


class EmbeddedIndex:
    def __init__(self, folder: Path, new: bool = False) -> None:
        self.version = folder.name
        self.folder = folder
        self._new = new
        self._lock = threading.RLock()
        self._text_index: TextIndex | None = None
        self._data_version = 0
        with self._access():
            uri = f"{(folder / DATABASE).as_uri()}?mode={'rwc' if new else 'rw'}"
            self._db = sqlite3.connect(uri, _WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
            weakref.finalize(self, self._db.close)
            if new:
                self._db.executescript(SCHEMA)
                self._text_index = TextIndex(folder, new=True)
            self._db.executescript("PRAGMA trusted_schema = OFF; PRAGMA cache_size = -32000")

    def lookup(
        self, keys: Sequence[str], parts: Sequence[str] = (), limit: int = 0, most: int | None = None
    ) -> list[bytes]:
        with self._access():
            rows = self._db.execute(LOOKUP, (array(keys), most or -1, array(parts), limit)).fetchall()
            return sorted([self._packer.profile(profile) for (profile,) in rows])

    def search(self, terms: Sequence[str], limit: int, within: Within = ANYWHERE) -> list[tuple[bytes, float]]:
        with self._access():
            return self._with_profiles(self._text().search(terms, limit, within))

    def resembling(self, words: Sequence[str], terms: Sequence[str], limit: int) -> list[bytes]:
        with self._access():
            return self._profiles(self._text().resembling(words, terms, limit) if words else [])

    def fitting(self, words: Sequence[str], contexts: Sequence[Sequence[str]], limit: int) -> list[list[bytes]]:
        with self._access():
            return list(map(self._profiles, self._text().fitting(words, contexts, limit)))

    def completing(
        self, words: Sequence[str], limit: int, typos: bool = False, within: Within = ANYWHERE
    ) -> list[bytes]:
        with self._access():
            return self._profiles(self._text().completing(words, limit, typos, within))

    def get(self, titles: Sequence[str], *, category: bool = False) -> list[Document]:
        return self._documents([document_key(title, category) for title in dict.fromkeys(titles)])

    def referring(self, field: Reference, titles: Sequence[str]) -> Iterator[Document]:
        with self._access():
            keys = self._text().referring(field, titles)
        for batch in batched(keys, _BATCH):
            yield from self._documents(batch)

    def write(self, documents: Iterable[Document]) -> None:
        if self._new and self._is_empty():
            sample = list(islice(documents := iter(documents), SAMPLE))
            dictionaries = train_dictionaries(sample)
            self.write_assets(dictionaries.items())
            self._packer = Packer(dictionaries)
            documents = chain(sample, documents)
        # A transaction keeps readers waiting, so only a version that has none yet is written in one.
        for transaction in [documents] if self._new else batched(documents, _TRANSACTION):
            with self._writer() as text:
                for batch in batched(transaction, _BATCH):
                    with self._access():
                        self._replace({key_of(document): document for document in batch}, text)

    def delete(self, titles: Sequence[str], *, category: bool = False) -> None:
        for batch in batched(titles, _TRANSACTION):
            with self._writer() as text, self._access():
                self._remove([document_key(title, category) for title in batch], text)

    def count(self) -> dict[Kind, int]:
        with self._access():
            counts = dict(self._db.execute(COUNT))
        return {kind: counts.get(kind, 0) for kind in Kind}

    def read_assets(self, names: Sequence[str]) -> dict[str, bytes]:
        # One query a name, since sorting them would copy the chunks.
        query = "SELECT chunk FROM assets WHERE name = ? ORDER BY position"
        with self._access():
            chunks = {name: [chunk for (chunk,) in self._db.execute(query, (name,))] for name in names}
        return {name: b"".join(parts) for name, parts in chunks.items() if parts}

    def write_assets(self, assets: Iterable[tuple[str, bytes | None]]) -> None:
        for batch in map(dict, batched(assets, _BATCH)):
            with self._access(), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.executemany("DELETE FROM assets WHERE name = ?", zip(batch))
                self._db.executemany("INSERT INTO assets VALUES (?, ?, ?)", asset_rows(batch))

    @cached_property
    def _packer(self) -> Packer:
        """Made when the first row is read, by which time the dictionaries are there."""
        return Packer(self.read_assets(list(DICTIONARIES)))

    def _is_empty(self) -> bool:
        with self._access():
            return not self._db.execute("SELECT 1 FROM documents LIMIT 1").fetchone()

    def _text(self) -> TextIndex:
        """Opened on first use, and kept in step with what other processes write."""
        (data_version,) = self._db.execute("PRAGMA data_version").fetchone()
        if self._text_index is None or data_version != self._data_version:
            self._text_index = TextIndex(self.folder)
        self._data_version = data_version
        return self._text_index

    def _with_profiles(self, hits: list[tuple[str, float]]) -> list[tuple[bytes, float]]:
        profiles = dict(self._db.execute(f"SELECT value, profile {BY_KEY}", (array(key for key, _ in hits),)))
        return [(self._packer.profile(profiles[key]), score) for key, score in hits if key in profiles]

    def _profiles(self, hits: list[tuple[str, float]]) -> list[bytes]:
        return [profile for profile, _ in self._with_profiles(hits)]

    def _documents(self, keys: list[str]) -> list[Document]:
        with self._access():
            rows = self._db.execute(f"SELECT profile, rests.rest {WHOLE_BY_KEY}", (array(keys),)).fetchall()
            return [replace(self._packer.rest(rest), profile=self._packer.profile(profile)) for profile, rest in rows]

    def _replace(self, documents: dict[str, Document], text: TextWriter) -> None:
        self._remove(list(documents), text)
        (last,) = self._db.execute("SELECT coalesce(max(id), 0) FROM documents").fetchone()
        rows, rests, numbered = [], [], list(enumerate(documents.values(), last + 1))
        for key, (number, document) in zip(documents, numbered, strict=True):
            text.add(key, document)
            profile, rest = self._packer.pack(document)
            rows.append((number, key, str(document.kind), profile))
            rests.append((number, rest))
        self._db.executemany("INSERT INTO documents (id, key, kind, profile) VALUES (?, ?, ?, ?)", rows)
        self._db.executemany("INSERT INTO rests VALUES (?, ?)", rests)
        for table, field in (("names", "keys"), ("parts", "parts")):
            self._db.executemany(f"INSERT OR IGNORE INTO {table} VALUES (?, ?, ?, ?)", ranked_rows(numbered, field))

    def _remove(self, keys: list[str], text: TextWriter) -> None:
        rows = self._db.execute(f"SELECT documents.id, rests.rest {WHOLE_BY_KEY}", (array(keys),))
        old = [(number, self._packer.rest(rest)) for number, rest in rows]
        # After a crash, the text of a live version can hold documents that SQLite rolled back.
        for key in [key_of(document) for _, document in old] if self._new else keys:
            text.delete(key)
        for table, column, field in (("names", "key", "keys"), ("parts", "part", "parts")):
            delete = f"DELETE FROM {table} WHERE ({column}, links, title, document) = (?, ?, ?, ?)"
            self._db.executemany(delete, ranked_rows(old, field))
        for table in ("documents", "rests"):
            self._db.executemany(f"DELETE FROM {table} WHERE id = ?", [(number,) for number, _ in old])

    @contextmanager
    def _writer(self) -> Iterator[TextWriter]:
        """The text commits first: what SQLite shows as written is then written everywhere."""
        with self._lock, ExitStack() as transaction:
            with self._access():
                transaction.enter_context(self._db).execute("BEGIN IMMEDIATE")
                text = transaction.enter_context(self._text().writer())
            yield text  # An error of the code that makes the documents is not the KB's.
            with self._access():
                transaction.close()

    @contextmanager
    def _access(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError, ValueError, zstandard.ZstdError) as error:  # tantivy's are ValueErrors.
            if (self.folder.parent / "live").exists() and not (self.folder / DATABASE).exists():
                raise VersionGoneError(f"The KB's version {self.folder} is gone.") from error
            # tantivy only says that its thread failed.
            is_full = os.access(self.folder, os.W_OK) and disk_usage(self.folder).free < 1 << 20
            cause = "the disk is full" if is_full else error
            raise StoreError(f"Cannot use the KB at {self.folder}: {cause}") from error
