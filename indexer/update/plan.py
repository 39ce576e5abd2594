"""What one step of an update writes: the build's own SQL runs on the neighbourhood, before and after the changes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from msgspec.structs import replace

from namesake.indexer.build.database import NAMES_AND_ANCESTORS, Database, another, connect, number, run
from namesake.indexer.build.documents import categorise_entity, make_documents, name_entity
from namesake.indexer.build.joins import SUMS, by_page
from namesake.indexer.build.ledger import Ledger, difference
from namesake.indexer.build.staging import analyzer_for, tabulate
from namesake.indexer.store.protocol import Document, Index, batched
from namesake.indexer.store.records import decode_profile, encode
from namesake.indexer.text.bags import Idf
from namesake.indexer.update.edited import keep_contexts, keep_text
from namesake.indexer.update.journal import Write
from namesake.indexer.update.neighbourhood import (
    DOCUMENTS_AT_ONCE,
    Changes,
    Key,
    Neighbourhood,
    key_of,
    stored_pages,
    titles_under,
)
from namesake.indexer.wiki.pages import Kind, Page
from namesake.indexer.wiki.site import Site

_NO_CONTEXTS = pa.schema({"id": pa.int64(), "context": pa.binary()}).empty_table()


class Plan:
    """Only reads the KB."""

    def __init__(self, index: Index, site: Site, changes: Changes, scratch: Path) -> None:
        self._index, self._site, self._changes, self._db = index, site, changes, connect(scratch)
        self._totals, self._missing = Ledger(index, "link_totals"), Ledger(index, "missing")

        old_pages = list(stored_pages(index, changes, whole=True).values())
        self._old_articles = {page.title: page for page in old_pages if page.kind is Kind.ARTICLE}
        relinked = difference(self._links_of(list(filter(None, changes.values()))), self._links_of(old_pages))
        around = Neighbourhood(index, changes, set(relinked["target"].to_pylist()))
        before = self._counted(around.before(), around.link_targets)
        self._totals.add(relinked)
        self._after = after = self._counted(pages := around.after(), around.link_targets)
        self._counts = {what: number(after, query) - number(before, query) for what, query in SUMS.items()}

        self._strayed_keys = self._recount_missing(before, after)
        run(after, *NAMES_AND_ANCESTORS)
        self._names, self._ancestors = (by_page(after.table(name).to_arrow_table()) for name in ("names", "ancestors"))
        self._strays = {key: counts for key, *counts in after.table("missing_by_key").fetchall()}
        self._entities = {
            page.title: position
            for position, page in enumerate(pages)
            if page.kind is Kind.ARTICLE and page.title in around.affected
        }
        self._changed = [position for position, page in enumerate(pages) if key_of(page) in changes]

    def writes(self) -> Iterator[Write]:
        yield Write(self._changed_pages(), deleted=[key for key, page in self._changes.items() if page is None])
        for titles in batched(sorted(self._neighbours()), DOCUMENTS_AT_ONCE):
            yield Write([new for old in self._index.get(titles) if (new := self._refreshed(old)) != old])
        for ledger in (self._totals, self._missing):
            for assets in batched(ledger.changed_assets(), DOCUMENTS_AT_ONCE):
                yield Write(assets=assets)
        yield Write(counts=self._counts)

    def _database(self, pages: Sequence[Page]) -> Database:
        db = another(self._db)
        for name, table in tabulate(pages, self._site, self._site.stemmer).items():
            if name != "frequencies":
                db.register(f"staged_{name}", table.append_column("id", table["page"]))
        run(db, "pages")
        return db

    def _links_of(self, pages: Sequence[Page]) -> pa.Table:
        with self._database(pages) as db:
            run(db, "totals")
            return db.table("link_totals").to_arrow_table()

    def _counted(self, pages: Sequence[Page], link_targets: set[str]) -> Database:
        db = self._database(pages)
        db.register("link_totals", self._totals.rows(link_targets))
        run(db, "counts")
        return db

    def _recount_missing(self, before: Database, after: Database) -> set[str]:
        """Give `after` the whole wiki's counts of links to missing pages. Returns the keys whose counts changed."""
        change = difference(after.table("missing").to_arrow_table(), before.table("missing").to_arrow_table())
        self._missing.add(change)
        changed = set(change["key"].to_pylist())
        keys = after.sql("SELECT key FROM staged_names UNION SELECT key FROM link_totals").to_arrow_table()["key"]
        after.execute("DELETE FROM missing")
        after.from_arrow(self._missing.rows(changed.union(keys.to_pylist()))).insert_into("missing")
        return changed

    def _changed_pages(self) -> list[Document]:
        changed = self._after.sql(
            "FROM staged_pages WHERE id IN (SELECT unnest(?::INTEGER[])) ORDER BY id", params=[self._changed]
        )
        rows = changed.to_arrow_table().to_pylist()
        idf = Idf(np.frombuffer(self._index.read_assets([Idf.ASSET])[Idf.ASSET], np.uint8))
        documents = make_documents(self._site, rows, self._names, self._ancestors, _NO_CONTEXTS, idf)
        entities = {document.title: document for document in documents if document.kind is Kind.ARTICLE}
        stored = {document.title: document for document in self._index.get(list(self._old_articles))}
        for page, old in self._edits():
            is_opening = page.entry and page.timestamp and (page.timestamp, page.text) == (old.timestamp, old.text)
            (keep_text if is_opening else keep_contexts)(entities[page.title], stored[old.title])
        return documents

    def _edits(self) -> Iterator[tuple[Page, Page]]:
        """Each changed article with the one that it follows: under its title, or under its id if it has moved."""
        articles = [page for page in self._changes.values() if page and page.kind is Kind.ARTICLE]
        titles, entry_ids = {page.title for page in articles}, {page.id for page in articles if page.entry}
        olds = self._old_articles.values()
        by_id = {old.id: old for old in olds if old.id and (old.entry or old.title not in titles)}
        by_title = {old.title: old for old in olds if old.id not in entry_ids or not old.entry}
        for page in articles:
            same_id, same_title = by_id.get(page.id), by_title.get(page.title)
            if old := (same_id or same_title) if page.entry else (same_title or same_id):
                yield page, old

    def _neighbours(self) -> set[str]:
        """The entities whose own pages did not change."""
        titles = self._entities.keys() | titles_under(self._index, self._strayed_keys)
        return {title for title in titles if Key(title, False) not in self._changes}

    def _refreshed(self, old: Document) -> Document:
        document, profile = replace(old), decode_profile(old.profile)
        if (position := self._entities.get(old.title)) is not None:
            analyzer = analyzer_for(self._site.stemmer)
            name_entity(analyzer, document, profile, self._names[position])
            categorise_entity(analyzer, document, profile, self._ancestors[position])
        else:
            for key in self._strayed_keys & profile.names.keys():
                profile.names[key].namesakes, profile.names[key].strays = self._strays.get(key, (0, 0))
        document.profile = encode(profile)
        return document
