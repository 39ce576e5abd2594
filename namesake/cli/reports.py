"""What the commands print about a KB: its versions, updates, edits, counts and accuracy."""

from collections.abc import Mapping

from namesake.cli.terminal import View, styled, table
from namesake.indexer.store.history import Update
from namesake.indexer.store.manifest import Manifest
from namesake.ranker.kb.status import Status

_SHOWN_UPDATES = 5


def status_view(found: list[Status]) -> View:
    yield table(
        ["Version", "State", "Built", ">Articles"],
        (
            (each.name, each.state, each.manifest.created, f"{each.manifest.counts.get('articles', 0):,}")
            if each.manifest
            else (each.name, each.state)
            for each in found
        ),
    )
    for each in found:
        if each.state == "live" and each.manifest:
            yield styled("")
            yield from (styled(f"Source: {source.name}") for source in each.manifest.sources)
            yield from _updates_view(each.updates)
            yield from edits_view(each.edits)
            yield from manifest_view(each.manifest)


def edits_view(edits: Mapping[str, int]) -> View:
    if counts := ", ".join(f"{kind} ({number:,})" for kind, number in edits.items()):
        yield styled(f"Edits: {counts}. `namesake edits` lists them.")


def _updates_view(updates: list[Update]) -> View:
    if len(updates) > _SHOWN_UPDATES:
        yield styled(f"Earlier updates: {len(updates) - _SHOWN_UPDATES:,}")
    for each in updates[-_SHOWN_UPDATES:]:
        sources = f" from {', '.join(each.sources)}" if each.sources else ""
        yield styled(
            f"Update of {each.applied[:19]}Z: {each.pages:,} new or changed{sources}, {each.deleted:,} deleted"
        )


def manifest_view(manifest: Manifest) -> View:
    yield from counts_view(manifest.counts, manifest.skipped)
    yield from model_view(manifest)


def model_view(manifest: Manifest) -> View:
    if manifest.accuracy:
        shares = ", ".join(f"{name} {share:.1%}" for name, share in manifest.accuracy.items())
        yield styled(f"Accuracy on held-out links: {shares}")
    yield from (styled(note, "yellow") for note in manifest.notes)


def counts_view(counts: Mapping[str, int], skipped: Mapping[str, int]) -> View:
    rows = [(f"{number:,}", name) for name, number in counts.items() if number]
    yield table([">", ""], rows + [(f"{number:,}", f"skipped: {reason}") for reason, number in skipped.items()])
