"""Reading an index as it was at one point in time, in slices that many workers page through at once."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from namesake.cluster.documents import Documents
from namesake.indexer import exact_json
from namesake.indexer.errors import StoreError
from namesake.indexer.store.connection import Cluster, ClusterError, Json
from namesake.indexer.store.connection.failures import WRITE_PATIENCE
from namesake.indexer.workers import in_order, width

T = TypeVar("T")
Work = Callable[[list[Json]], T]

PAGE = 200
_KEPT_OPEN = "10m"
_MOST_SLICES = 1_024
"""OpenSearch's default limit."""


@dataclass(frozen=True)
class Snapshot:
    cluster: Cluster
    id: str
    shards: int
    is_opensearch: bool

    def search(self, body: Json) -> Json:
        """The `hits` of the response, with every number as it was written."""
        body = {**body, "pit": {"id": self.id, "keep_alive": _KEPT_OPEN}}
        params = {"allow_partial_search_results": False}
        return dict(self.cluster.request("POST", "/_search", body, params, WRITE_PATIENCE, exact_json.loads)["hits"])

    def each_page(self, pool: Executor, body: Json, work: Work[T]) -> Iterator[T]:
        """The results of `work` on all pages of hits, in any order. It may get a page twice if a worker dies."""
        # OpenSearch has no `_shard_doc`. Its `_doc` is unique in a slice if no slice has two shards of one index.
        sort = ["_doc", "_index"] if self.is_opensearch else ["_shard_doc"]
        slices = max(min(2 * width(pool) + 1, _MOST_SLICES), self.shards if self.is_opensearch else 0)
        body = {**body, "size": PAGE, "sort": sort, "track_total_hits": False}
        ready = deque({**body, "slice": {"id": number, "max": slices}} for number in range(slices))

        def tasks() -> Iterator[Callable[[], tuple[T, Json | None]]]:
            while ready:
                yield partial(self._page, ready.popleft(), work)

        while ready:
            for result, following in in_order(pool, tasks()):
                ready += [following] if following else []
                yield result

    def _page(self, body: Json, work: Work[T]) -> tuple[T, Json | None]:
        """The result, and the request for the slice's next page. Any worker can run it, and run it again."""
        hits = self.search(body)["hits"]
        return work(hits), {**body, "search_after": hits[-1]["sort"]} if len(hits) == body["size"] else None


@contextmanager
def snapshot_of(documents: Documents) -> Iterator[Snapshot]:
    cluster, params = documents.cluster, {"keep_alive": _KEPT_OPEN}
    documents.refresh()
    try:
        opened = cluster.request("POST", f"{documents.path}/_pit", params=params)
        snapshot = Snapshot(cluster, opened["id"], 0, is_opensearch=False)
    except ClusterError as error:
        if error.status not in (400, 405):
            raise
        params["allow_partial_pit_creation"] = "false"
        opened = cluster.request("POST", f"{documents.path}/_search/point_in_time", params=params)
        snapshot = Snapshot(cluster, opened["pit_id"], opened["_shards"]["total"], is_opensearch=True)
    try:
        yield snapshot
    finally:
        path, key = ("/_search/point_in_time", "pit_id") if snapshot.is_opensearch else ("/_pit", "id")
        with suppress(StoreError):
            cluster.request("DELETE", path, {key: snapshot.id}, patience=0)
