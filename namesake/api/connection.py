"""What every call of a linker shares: the live KB, and the caller's client."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from namesake.api.budget import Budget
from namesake.cluster.documents import Documents
from namesake.indexer.store import open_store
from namesake.indexer.store.connection import Cluster
from namesake.indexer.store.manifest import Manifest, read_manifest
from namesake.indexer.store.processes import PerProcess, fork_gate
from namesake.indexer.store.versions import live_index
from namesake.ranker.kb.live import LiveKnowledgeBase

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


class Connection:
    def __init__(self, kb: str | Path | None, client: Any = None, loop: "AbstractEventLoop | None" = None) -> None:
        self._client, self._loop = None if client is None else Cluster(client, loop), loop
        self._store = open_store(kb or os.environ.get("NAMESAKE_KB") or "kb", self._client)
        self._live = LiveKnowledgeBase(self._store)
        self._budgets = PerProcess(Budget)

    def manifest(self) -> Manifest:
        """What the live version says about itself. It asks the store, so it fails while the KB is down."""
        with fork_gate.working():
            return read_manifest(live_index(self._store))

    @property
    def _budget(self) -> Budget:
        return self._budgets.get()

    def _documents(self, docs: str, client: Any) -> Documents:
        return Documents(docs, Cluster(client, self._loop) if client else self._client)
