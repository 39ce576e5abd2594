"""The articles of some dumps, in memory."""

from collections.abc import Sequence

from namesake.indexer.build.workspace import cache_folder
from namesake.indexer.sources import read, resolve
from namesake.indexer.wiki.pages import Kind, Page
from namesake.indexer.wiki.site import Site
from namesake.indexer.workers import start_pool


def read_articles(dumps: Sequence[str]) -> tuple[Site, list[Page]]:
    sources = resolve(dumps, cache_folder() / "downloads")
    with start_pool([]) as pool:
        pages = [page for source in sources for batch in read(source, _articles, pool) for page in batch.result]
    return sources[0].site, pages


def _articles(site: Site, pages: list[Page]) -> list[Page]:
    return [page for page in pages if page.kind is Kind.ARTICLE]
