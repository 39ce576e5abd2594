"""The first stage of a build: batches of pages become rows in Parquet files. Worker processes do this as they read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from namesake.indexer.build.remembered import pack_links
from namesake.indexer.entity_types import classify
from namesake.indexer.store.records import encode
from namesake.indexer.text.analysis import Analyzer, Terms, name_key
from namesake.indexer.text.bags import Bags, Indices
from namesake.indexer.text.contexts import NOTHING, REACH, surroundings
from namesake.indexer.wiki.names import LONGEST_NAME, is_proper, own_names, short_name
from namesake.indexer.wiki.pages import Kind, Page
from namesake.indexer.wiki.site import Site

TABLES = ("pages", "names", "links", "frequencies")
Files = dict[str, bytes]
"""Each of `TABLES` as Parquet, or none for a batch without pages."""
SOURCE_TERMS = 4
"""A link's context is its `surroundings`, then this many terms of its page's title."""

_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
_COPIED = {
    "title": _TEXT,
    "timestamp": _TEXT,
    "categories": _TEXTS,
    "targets": _TEXTS,
    "names": _TEXTS,
    "to_section": pa.bool_(),
    "hidden": pa.bool_(),
    "url": _TEXT,
    "wikidata": _TEXT,
    "text": _TEXT,
}
_NAMES = {"page": pa.int32(), "name": _TEXT, "key": _TEXT, "origin": pa.int32()}
_LINKS = {
    "page": pa.int32(),
    "target": _TEXT,
    "name": _TEXT,
    "key": _TEXT,
    "namesake": pa.bool_(),  # The target is the name with a qualifier.
    "start": pa.int32(),  # Null, like the next, for a link that is not in the text.
    "piece": pa.int32(),
}

analyzer_for = cache(Analyzer)
_key = lru_cache(100_000)(name_key)


class _Cut(NamedTuple):
    """Articles cut at the edges of their links: page `i` is `pieces[first[i]:first[i + 1]]`."""

    pieces: list[str]
    first: list[int]


def stage(kb: Site, origin: Site, pages: list[Page]) -> Files:
    """Pages from the site `origin`, for a KB whose first source is `kb`. The caller saves the files."""
    if origin.name not in ("", kb.name):  # Every wiki numbers its pages from 1.
        pages = [replace(page, id=page.id and f"{origin.name}:{page.id}") for page in pages]
    return {name: to_parquet(table) for name, table in tabulate(pages, origin, kb.stemmer).items()} if pages else {}


def tabulate(pages: Sequence[Page], site: Site, stemmer: str | None) -> dict[str, pa.Table]:
    """`TABLES`, in which `page` is a position in `pages`."""
    pieces, first = _cut(pages)
    terms, bounds = analyzer_for(stemmer).terms_of(pieces)
    edges = bounds[first]
    counted = [_counted_links(number, page, first[number]) for number, page in enumerate(pages)]
    links = _table([link for own in counted for link in own], _LINKS)
    titles = analyzer_for(stemmer).terms_of(
        [page.title if page.links and not page.is_document else "" for page in pages]
    )
    distinct = Bags.of(np.repeat(np.arange(len(pages)), np.diff(edges)), terms).terms
    proper = [page.kind is Kind.ARTICLE and is_proper(page.title, page.text) for page in pages]
    columns = {
        "page": np.arange(len(pages), dtype=np.int32),
        **{field: pa.array([getattr(page, field) for page in pages], kind) for field, kind in _COPIED.items()},
        "kind": pa.array(["document" if page.is_document else page.kind for page in pages], _TEXT),
        "entry": pa.array([encode(page.entry) if page.entry else b"" for page in pages], pa.binary()),
        "entity_id": pa.array([page.id for page in pages], _TEXT),
        "attributes": pa.array([encode(page.attributes) for page in pages], pa.binary()),
        # From 0 to 1, fixed by the title: it decides which articles are held out.
        "draw": pa.array([crc32(page.title.encode()) / 2**32 for page in pages], pa.float64()),
        "proper": pa.array(proper, "bool"),
        "type": pa.array(map(partial(_type, site), pages, proper), _TEXT),
        "links": pa.array([pack_links(link[1:3] for link in own) for own in counted], pa.binary()),
    }
    return {
        "pages": pa.table(columns),
        "names": _table(list(_names(pages)), _NAMES),
        "links": links.append_column("context", _contexts(links, terms, bounds, edges, titles)).drop_columns("piece"),
        "frequencies": pa.table(list(np.unique(distinct, return_counts=True)), ["term", "articles"]),
    }


def to_parquet(table: pa.Table, level: int = 3) -> bytes:
    buffer = pa.BufferOutputStream()
    pq.write_table(
        table, buffer, compression="zstd", compression_level=level, use_dictionary=False, write_statistics=False
    )
    return bytes(buffer.getvalue())


def read_table(file: Path | bytes) -> pa.Table:
    return pq.ParquetFile(file if isinstance(file, Path) else pa.BufferReader(file)).read(use_threads=False)


def _table(rows: list[tuple[Any, ...]], columns: dict[str, pa.DataType]) -> pa.Table:
    return pa.Table.from_struct_array(pa.array(rows, pa.struct(columns)))


def _type(site: Site, page: Page, proper: bool) -> str:
    if page.type or page.kind is not Kind.ARTICLE or page.is_document:
        return page.type
    inferred = classify(site, page.title, page.text, page.categories, page.infobox, proper)
    return (page.entry.usual_type if page.entry and inferred == "other" else "") or inferred


def _names(pages: Sequence[Page]) -> Iterator[tuple[int, str, str, int]]:
    for number, page in enumerate(pages):
        for name, origin in () if page.is_document else own_names(page):
            if 0 < len(name) <= LONGEST_NAME:
                yield number, name, _key(name), origin


def _cut(pages: Sequence[Page]) -> _Cut:
    pieces: list[str] = []
    first = [0]
    for page in pages:
        if page.kind is Kind.ARTICLE:
            cuts = [0, *[offset for link in page.links for offset in link[1:]], len(page.text)]
            pieces += [page.text[start:end] for start, end in pairwise(cuts)]
        first.append(len(pieces))
    return _Cut(pieces, first)


def _counted_links(number: int, page: Page, first_piece: int) -> list[tuple[Any, ...]]:
    """An article counts once for a name and a target, however often it repeats the link."""
    if page.kind is not Kind.ARTICLE:
        return []
    links: list[tuple[str, str, int | None, int | None]] = [
        (target, page.text[start:end], start, first_piece + 2 * position + 1)
        for position, (target, start, end) in enumerate(page.links)
    ]
    links += [(target, name, None, None) for target, name in page.side_links]
    counted: dict[tuple[str, str], tuple[Any, ...]] = {}
    for target, name, start, piece in links:
        if len(name) <= LONGEST_NAME and (key := _key(name)) and (target, key) not in counted and target != page.title:
            namesake = len(target) > len(name) + 2 and _key(short_name(target)) == key
            counted[target, key] = (number, target, name, key, namesake, start, piece)
    return list(counted.values())


def _contexts(
    links: pa.Table, terms: Terms, bounds: Indices, edges: Indices, titles: tuple[Terms, Indices]
) -> pa.Array:
    """Each link's context as bytes, or null if it is not in the text. `bounds` are of pieces, and `edges` of pages."""
    title_terms, title_bounds = titles
    page, piece = links["page"].to_numpy(), links["piece"].fill_null(0).to_numpy()
    around = surroundings(terms, edges[page], bounds[piece], bounds[piece + 1], edges[page + 1], REACH)
    positions = title_bounds[page, None] + np.arange(SOURCE_TERMS)  # (links, SOURCE_TERMS)
    inside = positions < title_bounds[page + 1, None]
    rows = np.hstack([around, np.append(title_terms, np.uint32(NOTHING))[np.where(inside, positions, -1)]])
    in_text = links["piece"].is_valid().combine_chunks().buffers()[1]
    return pa.Array.from_buffers(pa.binary(4 * rows.shape[1]), len(rows), [in_text, pa.py_buffer(rows)])
