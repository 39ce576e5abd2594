"""One version of a KB without its model: all that training needs."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

import msgspec
import numpy as np
from cachetools import LRUCache

from namesake.indexer.errors import StoreError
from namesake.indexer.store.manifest import Manifest
from namesake.indexer.store.protocol import Index
from namesake.indexer.text.analysis import Analyzer, name_key
from namesake.indexer.text.bags import Floats, Idf
from namesake.indexer.wiki.site import Site
from namesake.ranker.candidates.generation import Candidates
from namesake.ranker.candidates.retrieval import MOST, ByKey, Retriever
from namesake.ranker.corrections.edits import Edit
from namesake.ranker.corrections.rules import EditRules
from namesake.ranker.mentions.dictionary import UNKNOWN, Statistic, statistics

_CACHE_BYTES = 64 << 20
_MOST_STATISTICS = 200_000


class Corpus:
    def __init__(self, index: Index, manifest: Manifest, edits: Sequence[Edit] = ()) -> None:
        self.index, self.manifest = index, manifest
        self.site = msgspec.convert(manifest.site, Site)
        self.analyzer = Analyzer(self.site.stemmer)
        self.idf = Idf(np.frombuffer(self.asset(Idf.ASSET), np.uint8))
        self.edits = EditRules(index, self.site, self.analyzer, self.idf, edits)
        self.retriever = Retriever(index, self.analyzer, self.idf, self.edits)
        self._candidates: LRUCache[tuple[str, str], Candidates] = LRUCache(_CACHE_BYTES, _size)
        self._statistics: dict[str, bytes] = {}
        self.last_lookup: ByKey = {}
        """What `statistics` last fetched. The names that it was asked about are about to need candidates."""
        self._lock = threading.Lock()

    def asset(self, name: str) -> bytes:
        content = self.index.read_assets([name]).get(name)
        if content is None:
            raise StoreError(f"The KB's version {self.index.version} lacks its {name}. Run `namesake index`.")
        return content

    def candidates(self, names: Sequence[str], loose: bool = True) -> list[Candidates]:
        """At most one round trip. Without `loose`, all that the dictionary has for a name, and no other."""
        return self.cached("loose" if loose else "strict", names, partial(self.retriever.fetch, loose=loose))

    def cached(
        self, kind: str, names: Sequence[str], find: Callable[[list[str]], list[Candidates]]
    ) -> list[Candidates]:
        """Each name's candidates of some kind. `find` is asked once, for the names that the cache lacks."""
        with self._lock:
            found = {name: each for name in set(names) if (each := self._candidates.get((kind, name)))}
        if missing := [name for name in dict.fromkeys(names) if name not in found]:
            found |= zip(missing, find(missing), strict=True)
            with self._lock:
                self._candidates.update(((kind, name), found[name]) for name in missing)
        return [found[name] for name in names]

    def statistics(self, names: Sequence[str]) -> Floats:
        """(names, statistics): what the dictionary says of each. At most one round trip."""
        if len(rows := self._statistics) > _MOST_STATISTICS:
            rows = self._statistics = {}
        keys = {name: name_key(name) for name in set(names).difference(rows)}
        by_key, _ = self.retriever.lookup(set(keys.values()), most=MOST)
        self.last_lookup = by_key
        for name, key in keys.items():
            profiles, _ = self.edits.candidates(key, by_key.get(key, []), [])
            rows[name] = statistics(name, key, profiles) if profiles else UNKNOWN
        return np.frombuffer(bytearray().join([rows[name] for name in names]), np.float32).reshape(-1, len(Statistic))


def _size(candidates: Candidates) -> int:
    """Roughly, in bytes."""
    sizes = (1_000 + 2 * len(profile.terms) + 400 * len(profile.names) for profile in candidates.profiles)
    return min(500 + len(candidates.name) + sum(sizes), _CACHE_BYTES)
