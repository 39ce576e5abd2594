"""Finding pages among the batches that a build has staged so far."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from namesake.indexer.build.database import connect


class Staged(NamedTuple):
    title: str
    kind: str
    id: str
    names: list[str]
    is_entry: bool


class StagedPages:
    def __init__(self, batches: Sequence[Path], scratch: Path) -> None:
        self._files, self._scratch = [f"{batch}.pages" for batch in batches], scratch

    def find(self, titles: Iterable[str], ids: Iterable[str] = ()) -> list[Staged]:
        """Each page with one of the titles, and each article with one of the ids."""
        wanted = {"titles": pa.array(titles, pa.string()), "ids": pa.array(ids, pa.string())}
        if not self._files or not any(wanted.values()):
            return []
        with connect(self._scratch) as db:
            for name, values in wanted.items():
                db.register(name, pa.table({"value": values}))
            query = """
                SELECT title, kind, entity_id, names, entry <> '' FROM read_parquet(?)
                WHERE (kind <> 'category' AND title IN (FROM titles)) OR (kind = 'article' AND entity_id IN (FROM ids))
                ORDER BY timestamp"""
            return list(map(Staged._make, db.execute(query, [self._files]).fetchall()))
