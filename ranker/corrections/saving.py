"""Changing the edits of the live KB."""

import time
from collections.abc import Callable, Sequence

from namesake.indexer.errors import InputError
from namesake.indexer.store import changes
from namesake.indexer.store.manifest import read_manifest, write_manifest
from namesake.indexer.store.protocol import Index, Store
from namesake.indexer.store.versions import BusyError, live_index
from namesake.ranker.corrections.edits import Edit, read_edits, write_edits

MOST_EDITS = 100_000
"""Each linker holds them all in memory."""

_PATIENCE, _PAUSE = 5.0, 0.02
"""In seconds. Another editor is done within moments, and a build is not worth waiting for."""

Change = Callable[[list[Edit]], tuple[list[Edit], list[Edit]]]
"""Given the KB's edits, it returns those to remove, and those to add."""


def add(store: Store, edits: Sequence[Edit], replace: bool = False) -> list[Edit]:
    """An edit that the KB has already becomes its latest. With `replace`, all other edits go."""
    distinct = list({edit.id: edit for edit in reversed(edits)}.values())[::-1]
    _commit(store, lambda old: (old if replace else [], distinct))
    return distinct


def remove(store: Store, ids: Sequence[str]) -> list[Edit]:
    """With no ids, the latest edit. Returns the edits that went."""

    def change(old: list[Edit]) -> tuple[list[Edit], list[Edit]]:
        by_id = {edit.id: edit for edit in old}
        if unknown := [each for each in ids if each not in by_id]:
            raise InputError(f"The KB has no edit {unknown[0][:80]!r}. `namesake edits` lists their ids.")
        if not old:
            raise InputError("The KB has no edits to undo.")
        return [by_id[each] for each in dict.fromkeys(ids)] or old[-1:], []

    return _commit(store, change)


def _commit(store: Store, change: Change) -> list[Edit]:
    """Returns the removed edits."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            with store.lock():
                return _write(live_index(store), change)
        except BusyError:
            if time.monotonic() > deadline:
                raise
            time.sleep(_PAUSE)


def _write(index: Index, change: Change) -> list[Edit]:
    old, manifest = read_edits(index), read_manifest(index)
    removed, added = change(old)
    touched = {edit.id for edit in removed + added}
    edits = [edit for edit in old if edit.id not in touched] + added
    if len(edits) > MOST_EDITS:
        raise InputError(f"That would make {len(edits):,} edits, and the limit is {MOST_EDITS:,}.")
    manifest.revision += 1
    # So that `tag` looks only at documents with these names. Hiding an entity may change the answer for any name.
    if all(edit.kind != "hide" for edit in removed + added):
        index.write_assets([changes.asset(manifest.revision, changes.Changed({edit.name for edit in removed + added}))])
    write_edits(index, edits)
    write_manifest(index, manifest)
    return removed
