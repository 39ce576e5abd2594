"""Link counts that a KB keeps for `update`, hashed into small assets so that a change reads and writes only a few."""

import hashlib
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from namesake.indexer.build.database import Database, groups, number
from namesake.indexer.build.staging import read_table, to_parquet
from namesake.indexer.errors import StoreError
from namesake.indexer.store.protocol import Index

KEYS = {"link_totals": "target", "missing": "key"}
"""The tables, each with the column by which it is filed. The last column of each is `links`."""

_BUCKET_ROWS = 5_000
_LEVEL = 6


def ledger_assets(db: Database) -> Iterator[tuple[str, bytes]]:
    for table, key in KEYS.items():
        buckets = number(db, f"SELECT count(*) FROM {table}") // _BUCKET_ROWS + 1
        empty = db.sql(f"FROM {table} LIMIT 0").to_arrow_table()
        yield f"ledger-{table}", to_parquet(empty.replace_schema_metadata({"buckets": str(buckets)}))
        for bucket, rows in groups(db, f"SELECT ('0x' || md5({key})[:8])::BIGINT % {buckets}, * FROM {table}"):
            yield f"ledger-{table}-{bucket}", _pack(rows)


class Ledger:
    """One of the tables. Changes stay in memory until `changed_assets` are written."""

    def __init__(self, index: Index, table: str) -> None:
        self._index, self._name, self._key = index, f"ledger-{table}", KEYS[table]
        head = index.read_assets([self._name])
        if not head:
            raise StoreError("This KB cannot be updated in place. Build it again with `namesake index`.")
        self._empty = read_table(head[self._name])
        self._size = int(self._empty.schema.metadata[b"buckets"])
        self._buckets: dict[str, pa.Table] = {}
        self._changed: set[str] = set()

    def rows(self, keys: Iterable[str]) -> pa.Table:
        wanted = pa.array(set(keys), pa.string())
        rows = pa.concat_tables([self._empty, *map(self._buckets.get, set(self._load(wanted.to_pylist())))])
        return rows.filter(pc.is_in(rows[self._key], wanted))

    def add(self, changes: pa.Table) -> None:
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(self._load(changes[self._key].to_pylist())):
            positions.setdefault(name, []).append(position)
        for name, own in positions.items():
            self._buckets[name] = summed(self._buckets[name], changes.take(own))
        self._changed.update(positions)

    def changed_assets(self) -> Iterator[tuple[str, bytes]]:
        return ((name, _pack(self._buckets[name])) for name in sorted(self._changed))

    def _load(self, keys: list[str]) -> list[str]:
        """The name of each key's bucket."""
        hashes = (int(hashlib.md5(key.encode(), usedforsecurity=False).hexdigest()[:8], 16) for key in keys)
        names = [f"{self._name}-{value % self._size}" for value in hashes]
        unread = list(set(names) - self._buckets.keys())
        found = self._index.read_assets(unread)
        self._buckets |= {name: _unpack(found[name]) if name in found else self._empty for name in unread}
        return names


def _pack(rows: pa.Table) -> bytes:
    """Most links show their target, and most keys are their name in lower case. Those are left null."""
    if "target" in rows.column_names:
        target, key, name = rows.columns[:3]
        key = pc.if_else(pc.equal(key, pc.ascii_lower(name)), None, key)
        rows = rows.set_column(1, "key", key).set_column(2, "name", pc.if_else(pc.equal(name, target), None, name))
    return to_parquet(rows, _LEVEL)


def _unpack(content: bytes) -> pa.Table:
    rows = read_table(content)
    if "target" in rows.column_names:
        name = pc.coalesce(rows["name"], rows["target"])
        rows = rows.set_column(1, "key", pc.coalesce(rows["key"], pc.ascii_lower(name))).set_column(2, "name", name)
    return rows


def difference(after: pa.Table, before: pa.Table) -> pa.Table:
    return summed(after, before.set_column(before.num_columns - 1, "links", pc.negate(before["links"])))


def summed(*tables: pa.Table) -> pa.Table:
    """Equal rows added up, without those that come to zero."""
    rows = pa.concat_tables(tables)
    sums = rows.group_by(rows.column_names[:-1], use_threads=False).aggregate([("links", "sum")])
    return sums.filter(pc.not_equal(sums["links_sum"], 0)).rename_columns(rows.column_names).cast(rows.schema)
