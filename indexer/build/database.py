"""DuckDB, which runs the SQL files of this folder: on disk when their tables do not fit in memory."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path
from string import Template
from uuid import uuid4

import duckdb
import numpy as np
import pyarrow as pa

from namesake.indexer.store.records import Origin
from namesake.indexer.workers import CORES

Database = duckdb.DuckDBPyConnection

CATEGORY_DEPTH = 3
NAMES_AND_ANCESTORS = ("names", "categories", *["lineage"] * CATEGORY_DEPTH)
"""The scripts that follow `counts`."""

_SETTINGS = {
    "DISAMBIGUATION": Origin.DISAMBIGUATION.value,
    "ANCESTORS": 32,  # The most that a category keeps, nearest first.
    "CONTEXTS": 200,  # About how many links to an entity lend it the words around them.
    "HELD_OUT_SHARE": 0.2,  # Of the articles: the model's features are weighed and measured on their links.
    "HELD_OUT_LINKS": 400_000,  # A large wiki holds out a smaller share, which has about this many.
    "TRAINING_LINKS": 2_000_000,  # About how many other links are kept, to learn word weights from.
}
_MOST_THREADS = 8
_MB_A_THREAD = 300
_BATCHES_A_MB = 5
"""DuckDB gets one more MB for this many batches, since what it cannot spill to disk grows with the wiki."""


def connect(folder: Path, batches: int = 1) -> Database:
    threads = min(CORES, _MOST_THREADS)
    memory = f"{_MB_A_THREAD * max(threads, 2) + batches // _BATCHES_A_MB}MB"
    db = duckdb.connect(config={"threads": threads, "memory_limit": memory, "temp_directory": str(folder / "spill")})
    db.execute("SET enable_progress_bar = false; SET preserve_insertion_order = false")
    return db


def another(db: Database) -> Database:
    """An empty database within the limits of `db`, in a fraction of the time that `connect` takes."""
    name = f"db_{uuid4().hex}"
    return db.cursor().execute(f"ATTACH ':memory:' AS {name}; USE {name}; SET enable_progress_bar = false")


def run(db: Database, *scripts: str) -> None:
    for script in scripts:
        db.execute(Template(Path(__file__).with_name(f"{script}.sql").read_text("utf-8")).substitute(_SETTINGS))


def number(db: Database, query: str) -> int:
    [(result,)] = db.sql(query).fetchall()
    return int(result or 0)


def groups(db: Database, query: str) -> Iterator[tuple[int, pa.Table]]:
    """The rows for each value of the query's first column, in a fixed order. Only one group is in memory."""

    def runs() -> Iterator[tuple[int, pa.RecordBatch]]:
        for rows in db.sql(f"{query} ORDER BY ALL").to_arrow_reader(100_000):
            values, starts = np.unique(rows[0].to_numpy(), return_index=True)
            for value, (start, end) in zip(values.tolist(), pairwise([*starts, len(rows)]), strict=True):
                yield value, rows.remove_column(0)[start:end]

    for value, parts in groupby(runs(), lambda run: run[0]):
        yield value, pa.Table.from_batches([rows for _, rows in parts])
