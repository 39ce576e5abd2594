"""A catalogue: one's own entities, one a row."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable
from functools import partial
from typing import Any

from namesake.indexer.errors import InputError
from namesake.indexer.files import Stream
from namesake.indexer.sources import cells
from namesake.indexer.sources.columns import Columns, Fields, listed
from namesake.indexer.sources.reading import PIECE_BYTES, Parsed, Piece, Source
from namesake.indexer.sources.rows import file_rows, numbered_rows
from namesake.indexer.sources.settings import Settings
from namesake.indexer.text.analysis import name_key
from namesake.indexer.wiki.languages import TYPES
from namesake.indexer.wiki.pages import Entry
from namesake.indexer.wiki.site import Site
from namesake.indexer.wiki.titles import LONGEST_TITLE

USUAL_COLUMNS = {
    "id": ("id", "_id"),
    "title": ("title", "name", "full name"),
    "text": ("text", "description"),
    "names": ("names", "aliases"),
    "categories": ("categories", "category"),
    "type": ("type",),
    "url": ("url",),
}
_LOOSE = ("id", "_id", "name", "description", "aliases", "category", "type")
"""Names that an export may well use for something else."""

_ENTRY_OVERHEAD = 300
"""Counted for each entry, as its XML is for a page, so that a piece of short entries stays small."""


def split(stream: Stream, settings: Settings) -> Generator[Piece, None, None]:
    columns = Columns(USUAL_COLUMNS, settings.layout, _LOOSE)
    rows = file_rows(stream, columns.expected, settings.layout.encoding)
    return _pieces(columns.read(stream.name, rows), settings, stream.position)


def source_of(name: str, records: Iterable[Any], settings: Settings) -> Source:
    """For dicts that come from no file."""
    rows = Columns(USUAL_COLUMNS, settings.layout, _LOOSE).read(name, numbered_rows(name, records))
    site = Site(language=settings.language or "en", is_wiki=False)
    return Source(name, site, None, None, partial(_pieces, rows, settings, int))


def _pieces(rows: Iterable[Fields], settings: Settings, position: Callable[[], int]) -> Generator[Piece, None, None]:
    entries: list[tuple[str, Entry]] = []
    size = 0
    for row in rows:
        try:
            _check_title(row, "title" in settings.layout.columns or "title" in settings.layout.remembered)
            entry = _entry(row)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{row.where}: {error}.") from error
        entries.append((row.where, entry))
        size += len(entry.text or "") + _ENTRY_OVERHEAD
        if size >= PIECE_BYTES:
            yield Piece(partial(Parsed, [], Counter(), [], [], entries), position())
            entries, size = [], 0
    if entries:
        yield Piece(partial(Parsed, [], Counter(), [], [], entries), position())


def _check_title(row: Fields, is_chosen: bool) -> None:
    if not row.values.get("title"):
        raise ValueError(f"there is no column for the title. {listed(row.header)} Choose one with --column title=NAME")
    # In a list of staff, "Title" beside "Name" is a job title.
    if not is_chosen and isinstance(row.values["title"][0], cells.Cell):
        for column in row.others:
            if cells.column_key(column) in USUAL_COLUMNS["title"]:
                raise ValueError(f"two columns could be the title. Choose one, as in --column 'title={column}'")


def _entry(row: Fields) -> Entry:
    def joined(field: str, clean: Callable[[Any], str] = cells.line, separator: str = " ") -> str:
        return separator.join(filter(None, map(clean, row.values.get(field, ()))))

    def distinct(field: str) -> list[str]:
        values = (cells.line(item) for value in row.values.get(field, ()) for item in cells.items(value))
        return list(dict.fromkeys(filter(None, values)))

    attributes = {cells.line(column): cells.attribute(value) for column, value in row.others.items() if column != "_id"}
    entry = Entry(
        title=joined("title"),
        text=joined("text", cells.text, "\n") if "text" in row.values else None,
        id=joined("id", cells.identifier, "-"),
        names=distinct("names"),
        categories=distinct("categories"),
        url=joined("url") or None,
        attributes={column: value for column, value in attributes.items() if value is not None},
    )
    if (given := joined("type")) and (known := name_key(given).replace("organization", "organisation")) in TYPES:
        entry.type = known
    elif given:  # A type of the user's own, such as "Laptop", is as good as a category.
        entry.categories = list(dict.fromkeys([*entry.categories, given]))
        entry.attributes["type"] = given
    if not entry.title:
        raise ValueError("the title is empty")
    for value in (entry.title, entry.id, *entry.categories, *entry.names):
        if len(value.encode()) > LONGEST_TITLE:
            raise ValueError(f"{value[:40]!r}... is longer than the limit of {LONGEST_TITLE} bytes")
    return entry
