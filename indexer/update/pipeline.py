"""An update from its sources to its last step. Each step leaves the KB as a rebuild would."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct, convert, msgpack

from namesake.indexer.build.workspace import cache_folder, scratch_folder
from namesake.indexer.entries.catalogues import Catalogues
from namesake.indexer.errors import InputError
from namesake.indexer.progress import Progress, silent
from namesake.indexer.sources import Source, read
from namesake.indexer.sources.opening import Given, open_sources
from namesake.indexer.sources.settings import Layout, Settings
from namesake.indexer.spool import Spool
from namesake.indexer.store.history import Change, Update, now, read_history
from namesake.indexer.store.manifest import read_manifest
from namesake.indexer.store.protocol import Index, Store, batched
from namesake.indexer.store.records import id_key
from namesake.indexer.store.versions import live_index
from namesake.indexer.update import journal
from namesake.indexer.update.neighbourhood import Key, key_of, stored_pages, titles_under
from namesake.indexer.update.plan import Plan
from namesake.indexer.update.steps import Step, deleting, entering, revising
from namesake.indexer.wiki.pages import Kind, Page
from namesake.indexer.wiki.site import Site
from namesake.indexer.wiki.titles import tidy
from namesake.indexer.wikitext.dialect import Prefix, dialect_of
from namesake.indexer.workers import start_pool

_DELETIONS_A_STEP = 500


class Updated(Struct):
    pages: int
    """New or changed."""
    deleted: int
    written: int
    """Documents, among them those of the entities whose names, link counts or categories changed."""
    skipped: dict[str, int]
    merged: int = 0
    """Entries that were merged with a wiki's page."""


def update(
    store: Store,
    given: Sequence[Given],
    deleted: Iterable[str] = (),
    progress: Progress = silent,
    layout: Layout = Layout(),  # noqa: B008 (it is frozen)
    force: bool = False,
) -> Updated:
    """Apply the sources. A title or id in `deleted` goes even if a source has it. `force` applies older copies too."""
    live_index(store)  # Before the lock, which would create a KB.
    with store.lock(), scratch_folder() as scratch:
        index = live_index(store)
        site = convert(read_manifest(index).site, Site)
        journal.finish(index)
        history, result, skipped = read_history(index), Updated(0, 0, 0, {}), Counter[str]()
        sources = _sources(given, site, Layout(layout.columns, history.columns, layout.encoding), progress)
        catalogues = Catalogues(sources, history, scratch, progress)
        dumps = _Dumps([source for source in sources if source.site.is_wiki], scratch, progress)
        for entries in catalogues.batches:  # Bad input is found before any is applied, so it changes nothing.
            entering(index, entries, force)
        history.updates.append(run := Update(now(), [source.name for source in sources]))
        deletions = [name for name in dict.fromkeys(map(tidy, deleted)) if name]
        total = len(dumps.batches) + len(catalogues.batches) + -(-len(deletions) // _DELETIONS_A_STEP)
        for done, step in enumerate(_steps(index, site, dumps, catalogues, deletions, force), 1):
            if step.changes:
                logged = [Change(page, False, run.applied) for page in step.written]
                logged += [Change(page, True, run.applied) for page in step.deleted]
                plan = Plan(index, site, step.changes, scratch)
                result.written += journal.commit(index, plan.writes(), history.log(logged))
            result.merged += step.merged
            skipped += step.skipped
            progress("Updating", done, total)
        if not run.pages and not run.deleted:
            history.updates.pop()
        index.write_assets([history.asset()])
        result.pages, result.deleted = run.pages, run.deleted
        result.skipped = dict(skipped + dumps.skipped + catalogues.skipped)
        return result


class _Dumps:
    def __init__(self, sources: list[Source], scratch: Path, progress: Progress) -> None:
        self.batches = Spool(scratch, tuple[list[Page], list[Page]])
        """The pages, and those that were blanked."""
        self.skipped = Counter[str]()
        self.textless: set[str] = set()
        with start_pool(source.size for source in sources) as pool:
            for source in sources:
                for batch in read(source, _packed, pool):
                    self.batches.add((msgpack.decode(batch.result, type=list[Page]), batch.blanked))
                    self.skipped += batch.skipped
                    self.textless.update(batch.textless)
                    progress(f"Reading {source.name}", batch.bytes_read, source.size)


def _packed(site: Site, pages: list[Page]) -> bytes:
    return msgpack.encode(pages)  # Pickling them is slow.


def _sources(given: Sequence[Given], site: Site, layout: Layout, progress: Progress) -> list[Source]:
    settings = Settings(site.language, site.own, layout) if site.is_wiki else Settings(layout=layout)
    sources = open_sources(given, cache_folder() / "downloads", progress, settings) if given else []
    for source in sources:
        if site.name and source.site.name not in ("", site.name):
            raise InputError(f"{source.name} is a dump of {source.site.name}, and the KB was built from {site.name}.")
    return sources


def _steps(
    index: Index, site: Site, dumps: _Dumps, catalogues: Catalogues, deletions: list[str], force: bool
) -> Iterator[Step]:
    """Each is worked out once the one before it has been applied."""
    keys, ids = {key for name in deletions for key in _spellings(name, site)}, set(deletions)
    for pages, blanked in dumps.batches:
        wanted = [page for page in pages if key_of(page) not in keys]
        # If a moved page comes without its text, the redirect from its old title must not replace the entity.
        sound = [page for page in wanted if page.kind is not Kind.REDIRECT or dumps.textless.isdisjoint(page.targets)]
        step = revising(index, sound, blanked, force)
        step.skipped["in the list of deletions"] = len(pages) - len(wanted)
        step.skipped["redirect to a page without text"] = len(wanted) - len(sound)
        yield step
    for entries in catalogues.batches:
        step = entering(index, kept := [entry for entry in entries if entry.key not in ids], force)
        step.skipped["in the list of deletions"] = len(entries) - len(kept)
        yield step
    for names in batched(deletions, _DELETIONS_A_STEP):
        yield _deleting_named(index, names, site)


def _deleting_named(index: Index, names: list[str], site: Site) -> Step:
    """Each name is an entry's id, or else a title.

    A wiki's page id does not count: in its deletion log, 1984 is a title, and another page has that id.
    """
    spellings = {name: _spellings(name, site) for name in names}
    with_ids = {Key(title, False) for title in titles_under(index, map(id_key, names))}
    stored = stored_pages(index, with_ids.union(*spellings.values()))
    by_id = {page.entry.id: [page] for page in stored.values() if page.entry}
    found = [by_id.get(name) or [stored[key] for key in spellings[name] if key in stored] for name in names]
    step = deleting(page for pages in found for page in pages)
    step.skipped["deletion of an unknown title"] = found.count([])
    return step


def _spellings(title: str, site: Site) -> set[Key]:
    """Not `site.normalise`, which would take a catalogue's `C#` for the wiki's `C`."""
    titles = {title, title.replace("_", " ")} if site.is_wiki else {title}
    prefix, _, name = title.replace("_", " ").partition(":")
    categories = [Key(name.strip(), True)] if dialect_of(site).prefix(prefix) is Prefix.CATEGORY else []
    return {*(Key(spelling, False) for spelling in titles), *categories}
