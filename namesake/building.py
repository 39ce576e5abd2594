"""Building, updating and retraining a KB."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from namesake.indexer.build.pipeline import build
from namesake.indexer.build.workspace import Workspace, cache_folder
from namesake.indexer.errors import StoreError
from namesake.indexer.labelled.reading import DocumentSources
from namesake.indexer.progress import Progress, silent
from namesake.indexer.sources.cells import identifier
from namesake.indexer.sources.opening import open_sources
from namesake.indexer.sources.settings import Layout, Settings, read_settings
from namesake.indexer.store import open_store
from namesake.indexer.store.history import read_history
from namesake.indexer.store.manifest import Manifest, read_manifest, write_manifest
from namesake.indexer.store.protocol import Index, Store
from namesake.indexer.store.versions import draft, live_index, publish
from namesake.indexer.update import pipeline
from namesake.indexer.update.rebuild import Rebuild
from namesake.ranker.kb import status as statuses
from namesake.sources import Names, Sources, given, listed


def index(
    sources: Sources,
    kb: str | Path | None = None,
    *,
    columns: Mapping[str, Names] | None = None,
    documents: Sources | None = None,
    label: Names | None = None,
    fields: Names | None = None,
    language: str | None = None,
    encoding: str | None = None,
    settings: str | Path | None = None,
    fresh: bool = False,
    force: bool = False,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Manifest:
    """Build, train and publish a new version, which keeps the updates that are newer than `sources`, unless `fresh`.

    `columns` says which of a catalogue's columns hold the id, title, text, names, categories, type or url.
    Without it, the last build's choice holds, unless `fresh`.
    `documents` teach as a wiki's links do: their field `label` has entities' ids, and `fields` have their text.
    """
    store = open_store(kb)
    own = read_settings(Path(settings)) if settings else Settings()
    remembered = {} if columns or fresh else _last_columns(store)
    own = replace(own, language=language or own.language, layout=Layout(listed(columns), remembered, encoding))
    opened = open_sources(given(sources), cache_folder() / "downloads", progress, own)
    layout = Layout(listed({"label": label, "text": fields}), encoding=encoding)
    labelled = None if documents is None else DocumentSources(given(documents), layout)
    workspace = Workspace(store.location)
    with draft(store) as version:
        rebuild = Rebuild(store, fresh, force)
        rebuild.history.columns = own.layout.columns or remembered
        built = build(opened, version, workspace, rebuild.history, progress, labelled, scheduler)
        rebuild.finish(version, built)
        manifest, notes = built.manifest, built.manifest.notes
        _learn(version, manifest, 0, progress)
        manifest.notes += notes
        publish(store, version, manifest, force)
        workspace.remove()
    return manifest


def update(
    sources: Sources = (),
    kb: str | Path | None = None,
    *,
    deleted: str | Iterable[str | int] = (),
    columns: Mapping[str, Names] | None = None,
    encoding: str | None = None,
    force: bool = False,
    progress: Progress = silent,
) -> pipeline.Updated:
    """Apply new and changed pages or entries to the live version, and delete those with the `deleted` ids or titles.

    The `columns` of the build hold, unless others are given. `force` also applies what is older than the KB's copy.
    """
    deletions = map(identifier, [deleted] if isinstance(deleted, str) else deleted)
    layout = Layout(listed(columns), encoding=encoding)
    return pipeline.update(open_store(kb), given(sources), deletions, progress, layout, force)


def status(kb: str | Path | None = None) -> list[statuses.Status]:
    """The KB's versions, newest first, each with its manifest and updates."""
    return statuses.status(open_store(kb))


def train(
    kb: str | Path | None = None, mentions: str | Path | None = None, seed: int = 0, progress: Progress = silent
) -> Manifest:
    """Keep `mentions` as corrections, and replace the live version's model with one learned anew from its links."""
    from namesake.ranker.corrections.training import save_mentions

    store = open_store(kb)
    live_index(store)  # Before the lock, which would create a KB.
    if mentions:
        save_mentions(store, mentions)
    with store.lock():
        version = live_index(store)
        manifest = read_manifest(version)
        previous = manifest.model
        _learn(version, manifest, seed, progress)
        manifest.revision += 1
        write_manifest(version, manifest)
        if previous != manifest.model:
            version.write_assets([(previous, None)])
    return manifest


def _last_columns(store: Store) -> dict[str, list[str]]:
    with suppress(StoreError):  # The build itself says what is wrong with the KB, or mends it.
        if version := store.live():
            return read_history(store.open(version)).columns
    return {}


def _learn(version: Index, manifest: Manifest, seed: int, progress: Progress) -> None:
    """Store a new model, and name it in the manifest."""
    # Here, so that `update` and `status` start without SciPy.
    from threadpoolctl import threadpool_limits

    from namesake.ranker.corrections.training import corrected_passages
    from namesake.ranker.evaluation.measuring import held_out_accuracy
    from namesake.ranker.kb.corpus import Corpus
    from namesake.ranker.training.examples import examples_of
    from namesake.ranker.training.fitting import fit, split

    corpus = Corpus(version, manifest)
    own = list(examples_of(corrected_passages(corpus)))
    progress("Reading the links to learn from", 0, None)
    examples = split(corpus)
    with threadpool_limits(1):  # The products are small, and one thread adds in one order.
        model, manifest.notes = fit(corpus, examples, own, seed, progress)
        manifest.accuracy = held_out_accuracy(corpus, model, examples.testing)
    content = model.to_bytes()
    manifest.model = f"model-{hashlib.sha256(content).hexdigest()[:12]}"
    version.write_assets([(manifest.model, content)])
