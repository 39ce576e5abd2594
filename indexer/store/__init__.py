"""Where a knowledge base (KB) lives: in a folder or on an Elasticsearch cluster."""

import os
from pathlib import Path
from typing import Any

from namesake.indexer.store.protocol import Store


def open_store(kb: str | Path | None = None, client: Any = None) -> Store:
    """The store of a folder, of `http(s)://host:9200/NAME`, or of a name on the cluster that `client` reaches."""
    kb = kb or os.environ.get("NAMESAKE_KB") or "kb"
    if client is None and "://" not in str(kb):
        from namesake.indexer.store.embedded.store import EmbeddedStore

        return EmbeddedStore(Path(kb))

    from namesake.indexer.store.elastic.store import ElasticStore

    return ElasticStore(str(kb), client)
