"""Group and rerank search results by the entity that a name means."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from namesake.indexer.errors import InputError, NamesakeError, StoreError

if TYPE_CHECKING:
    from namesake.api.asynchronous import AsyncLinker, load_async
    from namesake.api.linker import Linker, load, to_json
    from namesake.building import index, status, train, update
    from namesake.cluster.results import Tagged
    from namesake.indexer.store.manifest import Manifest
    from namesake.indexer.update import Updated
    from namesake.ranker.corrections.edits import Edit
    from namesake.ranker.hits.results import Group, Placement, Ranking
    from namesake.ranker.kb.lookup import Found, Named, Shown
    from namesake.ranker.kb.suggestions import Suggestion
    from namesake.ranker.results import Candidate, Entity, Explanation, Mention, Pair, Reasons

__all__ = [
    "AsyncLinker",
    "Candidate",
    "Edit",
    "Entity",
    "Explanation",
    "Found",
    "Group",
    "InputError",
    "Linker",
    "Manifest",
    "Mention",
    "Named",
    "NamesakeError",
    "Pair",
    "Placement",
    "Ranking",
    "Reasons",
    "Shown",
    "StoreError",
    "Suggestion",
    "Tagged",
    "Updated",
    "index",
    "load",
    "load_async",
    "status",
    "to_json",
    "train",
    "update",
]

_LAZY = {
    **dict.fromkeys(["AsyncLinker", "load_async"], "api.asynchronous"),
    **dict.fromkeys(["Linker", "load", "to_json"], "api.linker"),
    **dict.fromkeys(["Found", "Named", "Shown"], "ranker.kb.lookup"),
    **dict.fromkeys(["index", "status", "train", "update"], "building"),
    **dict.fromkeys(["Group", "Placement", "Ranking"], "ranker.hits.results"),
    **dict.fromkeys(["Candidate", "Entity", "Explanation", "Mention", "Pair", "Reasons"], "ranker.results"),
    "Tagged": "cluster.results",
    "Manifest": "indexer.store.manifest",
    "Updated": "indexer.update",
    "Edit": "ranker.corrections.edits",
    "Suggestion": "ranker.kb.suggestions",
}


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that a program loads only the parts that it needs."""
    if name == "__version__":
        return import_module("importlib.metadata").version("namesake")
    if name not in _LAZY:
        raise AttributeError(f"module 'namesake' has no attribute {name!r}")
    return getattr(import_module(f"namesake.{_LAZY[name]}"), name)
