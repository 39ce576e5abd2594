"""The stages in order: sources are staged, joined, and written to a new version of a KB."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np
from msgspec import Struct, msgpack, to_builtins

from namesake.indexer.build.documents import make_documents
from namesake.indexer.build.joins import ASSETS, Counts, Joined, join
from namesake.indexer.build.passages import make_passages
from namesake.indexer.build.staged import StagedPages
from namesake.indexer.build.staging import Files, analyzer_for, read_table, stage
from namesake.indexer.build.workspace import Workspace, scratch_folder
from namesake.indexer.entries.building import entry_pages
from namesake.indexer.entries.catalogues import Catalogues
from namesake.indexer.errors import InputError
from namesake.indexer.labelled.pages import Documents
from namesake.indexer.labelled.reading import DocumentSources
from namesake.indexer.progress import Progress
from namesake.indexer.sources import Source, read
from namesake.indexer.store.history import History
from namesake.indexer.store.manifest import Manifest, SourceRecord
from namesake.indexer.store.passages import pack, shard_name
from namesake.indexer.store.protocol import Document, Index
from namesake.indexer.text.bags import Idf
from namesake.indexer.wiki.pages import Entry, Page
from namesake.indexer.wiki.site import Site
from namesake.indexer.workers import in_order, start_pool

_NO_TEXT = (
    "No entry has a text, so nothing in a search hit tells namesakes apart. "
    "Name the columns that describe them, as in --column text=Role --column text=Department."
)


class Built(NamedTuple):
    manifest: Manifest
    merging: list[Entry]
    """The entries that are yet to be merged with pages of the wiki."""
    newest_revision: str
    newest_catalogue: str


class _Staged(Struct):
    batches: list[str]
    skipped: dict[str, int]


def build(
    sources: Sequence[Source],
    index: Index,
    workspace: Workspace,
    history: History,
    progress: Progress,
    documents: DocumentSources | None = None,
    scheduler: str | None = None,
) -> Built:
    """Fill `index` with all but a model. The dumps are read on the Dask cluster of `scheduler`, if there is one."""
    dumps = [source for source in sources if source.site.is_wiki]
    site = (dumps or sources)[0].site
    with scratch_folder() as scratch:
        catalogues = Catalogues(sources, history, scratch, progress)
        history.usual_type = min(catalogues.usual_types) if len(catalogues.usual_types) == 1 else ""
        labelled = Documents(documents, scratch) if documents else None
        spooled = sum(file.stat().st_size for file in scratch.iterdir())
        with start_pool([spooled, *(dump.size for dump in dumps)]) as pool:
            with start_pool([], scheduler) if scheduler else nullcontext(pool) as readers:
                batches, skipped = _stage_dumps(dumps, site, readers, workspace, progress)
            merging: list[Entry] = []
            pages = entry_pages(catalogues, StagedPages(batches, scratch), merging)
            batches += _stage_pages(pages, site, pool, scratch)
            if not batches:
                raise _no_articles(skipped)
            if labelled:
                progress("Finding the entities in the documents", 0, None)
                pages = labelled.pages(StagedPages(batches, scratch), analyzer_for(site.stemmer))
                batches += _stage_pages(pages, site, pool, scratch)
                skipped += labelled.skipped
            progress("Joining links, names and categories", 0, None)
            folder, counts = workspace.step(str(batches), partial(join, batches, site), Counts)
            skipped += catalogues.skipped + Counter(counts.skipped)
            if not counts.found["articles"]:
                raise _no_articles(skipped)
            index.write(_documents(site, batches, folder, pool, progress))
        index.write_assets((path.name, path.read_bytes()) for path in (folder / ASSETS).iterdir())
        shards = [path for number in range(len(batches)) if (path := folder / f"passages-{number}").exists()]
        index.write_assets((shard_name(number), path.read_bytes()) for number, path in enumerate(shards))
    records = [SourceRecord(source.name, source.size, source.fingerprint) for source in sources]
    manifest = Manifest(
        sources=records + [SourceRecord(name) for name in (documents.names if documents else ())],
        counts=counts.found,
        skipped=dict(skipped),
        site=to_builtins(site),
        notes=[] if dumps or labelled or catalogues.has_text else [_NO_TEXT],
    )
    return Built(manifest, merging, counts.newest_revision, catalogues.newest)


def _stage_dumps(
    dumps: Sequence[Source], site: Site, pool: Executor, workspace: Workspace, progress: Progress
) -> tuple[list[Path], Counter[str]]:
    def stage_dump(dump: Source, folder: Path) -> _Staged:
        names, skipped = [], Counter[str]()
        for batch in read(dump, partial(stage, site), pool):
            names += [_save(batch.result, folder).name] if batch.result else []
            skipped += batch.skipped
            progress(f"Reading {dump.name}", batch.bytes_read, dump.size)
        return _Staged(names, skipped)

    batches, skipped = list[Path](), Counter[str]()
    for dump in dumps:
        fingerprint = dump.fingerprint and f"{dump.fingerprint} {site.name} {site.stemmer}"
        folder, staged = workspace.step(fingerprint, partial(stage_dump, dump), _Staged)
        batches += [folder / name for name in staged.batches]
        skipped.update(staged.skipped)
    return batches, skipped


def _stage_pages(batches: Iterable[list[Page]], site: Site, pool: Executor, folder: Path) -> list[Path]:
    tasks = (partial(_stage_packed, site, msgpack.encode(pages)) for pages in batches if pages)
    return [_save(files, folder) for files in in_order(pool, tasks)]


def _stage_packed(site: Site, pages: bytes) -> Files:
    return stage(site, Site(site.name, site.language, is_wiki=False), msgpack.decode(pages, type=list[Page]))


def _save(files: Files, folder: Path) -> Path:
    """Returns the path that the files of the batch share, up to their endings."""
    batch = folder / uuid4().hex
    for table, content in files.items():
        batch.with_suffix(f".{table}").write_bytes(content)
    return batch


def _documents(site: Site, batches: list[Path], folder: Path, pool: Executor, progress: Progress) -> Iterator[Document]:
    tasks = (partial(_finish, site, batch, folder, number) for number, batch in enumerate(batches))
    for done, documents in enumerate(in_order(pool, tasks), 1):
        yield from msgpack.decode(documents, type=list[Document])
        progress("Indexing", done, len(batches))


def _finish(site: Site, batch: Path, folder: Path, number: int) -> bytes:
    """Write a batch's passages, and return its documents, packed because pickling them is slow."""
    joined = Joined(folder, number)
    pages = read_table(Path(f"{batch}.pages")).take(joined.table("pages")["id"]).to_pylist()
    sampled = joined.rows("examples")
    passages = [passage for page in pages for passage in make_passages(page, sampled[page["page"]])]
    if passages:
        (folder / f"passages-{number}").write_bytes(pack(passages))
    idf = Idf(np.asarray(np.memmap(folder / ASSETS / Idf.ASSET, mode="r")))
    names, ancestors = joined.rows("names"), joined.rows("ancestors")
    return msgpack.encode(make_documents(site, pages, names, ancestors, joined.table("contexts"), idf))


def _no_articles(skipped: Counter[str]) -> InputError:
    reasons = ", ".join(f"{number:,} {reason}" for reason, number in skipped.most_common() if number)
    return InputError("The sources hold no articles" + (f" (skipped: {reasons})." if reasons else "."))
