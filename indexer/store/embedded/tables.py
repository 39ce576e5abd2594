"""The SQLite tables of one version, and their rows."""

import json
from collections.abc import Iterable, Iterator

from namesake.indexer.store.protocol import Document

# No write-ahead log: it would need a writable folder even to read.
# A page ends in unused space of about half a row, so pages are large and a document is two rows.
SCHEMA = """
PRAGMA page_size = 32768;
CREATE TABLE documents (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, kind TEXT, profile BLOB);
CREATE TABLE rests (id INTEGER PRIMARY KEY, rest BLOB);
CREATE INDEX kinds ON documents (kind) WHERE kind <> 'article';
CREATE TABLE names (key TEXT, links INTEGER, title TEXT, document INTEGER,
                    PRIMARY KEY (key, links DESC, title, document)) WITHOUT ROWID;
CREATE TABLE parts (part TEXT, links INTEGER, title TEXT, document INTEGER,
                    PRIMARY KEY (part, links DESC, title, document)) WITHOUT ROWID;
CREATE TABLE assets (name TEXT, position INTEGER, chunk BLOB, PRIMARY KEY (name, position));
"""
LOOKUP = """
SELECT profile FROM documents WHERE id IN (
    SELECT documents.id FROM json_each(?) AS wanted CROSS JOIN documents ON documents.id IN (
        SELECT document FROM names WHERE key = wanted.value ORDER BY links DESC, title LIMIT ?)
    UNION ALL
    SELECT documents.id FROM json_each(?) AS wanted CROSS JOIN documents ON documents.id IN (
        SELECT document FROM parts WHERE part = wanted.value ORDER BY links DESC, title LIMIT ?))
"""
COUNT = """
WITH others AS (SELECT kind, count(*) AS size FROM documents WHERE kind <> 'article' GROUP BY kind)
SELECT * FROM others UNION ALL SELECT 'article', (SELECT count(*) FROM documents) - coalesce(sum(size), 0) FROM others
"""
BY_KEY = "FROM json_each(?) AS wanted CROSS JOIN documents ON documents.key = wanted.value"
WHOLE_BY_KEY = f"{BY_KEY} CROSS JOIN rests ON rests.id = documents.id"

_CHUNK_BYTES = 1 << 26


def array(values: Iterable[str]) -> str:
    return json.dumps(list(values))


def asset_rows(assets: dict[str, bytes | None]) -> Iterator[tuple[str, int, bytes]]:
    for name, content in assets.items():
        if content is not None:
            for start in range(0, len(content) or 1, _CHUNK_BYTES):
                yield name, start, content[start : start + _CHUNK_BYTES]


def ranked_rows(documents: list[tuple[int, Document]], field: str) -> list[tuple[str, int, str, int]]:
    """The rows of the table `names` or `parts`."""
    return [(key, page.links, page.title, number) for number, page in documents for key in getattr(page, field)]
