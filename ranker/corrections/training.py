"""Corrections as training examples."""

from pathlib import Path

from namesake.indexer.store.manifest import read_manifest
from namesake.indexer.store.passages import Label, Passage
from namesake.indexer.store.protocol import Store
from namesake.indexer.store.versions import live_index
from namesake.ranker.corrections import saving
from namesake.ranker.corrections.checking import read_file
from namesake.ranker.corrections.edits import Edit, read_edits
from namesake.ranker.kb.corpus import Corpus

FEWEST_TO_LEARN_FROM = 1_000
"""Fewer corrections would teach the model little, and would still shift its answers for other names."""


def save_mentions(store: Store, path: str | Path) -> list[Edit]:
    """Keep a file's labelled mentions as corrections."""
    index = live_index(store)
    return saving.add(
        store, read_file(Corpus(index, read_manifest(index), read_edits(index)), path, may_be_empty=False)
    )


def corrected_passages(corpus: Corpus) -> list[Passage]:
    """The KB's corrections, if there are enough to learn from. Of two on one mention, the later counts."""
    edits = read_edits(corpus.index)
    latest = {(edit.text, edit.start, edit.end): edit for edit in edits if edit.kind == "correction"}
    if len(latest) < FEWEST_TO_LEARN_FROM:
        return []
    return [
        Passage("", 0.0, edit.text, [Label(edit.start, edit.end, edit.entity, namesake=True)])
        for edit in corpus.edits.listed(list(latest.values()))
        if not edit.dormant
    ]
