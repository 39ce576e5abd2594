"""Users' own labels, in any format that a catalogue may have."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from namesake.indexer.errors import InputError
from namesake.indexer.files import open_stream
from namesake.indexer.sources.cells import Cell, Row, column_key, identifier
from namesake.indexer.sources.rows import file_rows
from namesake.indexer.store.passages import Label, Passage
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.lookup import profile
from namesake.ranker.training.examples import Example, examples_of

T = TypeVar("T")

_COLUMNS = "text", "start", "end", "entity", "query", "id", "rating", "requests"
_OTHER_NAMES = {"_id": "id", "docid": "id", "doc_id": "id", "grade": "rating", "relevance": "rating"}


class _Mention(Struct):
    text: str
    start: int
    end: int
    entity: str | int | None

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.text):
            raise ValueError(f"{self.start}-{self.end} is no span of a text of {len(self.text)} characters")


def read_labels(path: str | Path) -> list[Row]:
    """At least one row. Its columns have the names of this package's structs, and an empty cell is None."""
    with open_stream(path) as stream:
        if not (rows := list(file_rows(stream, _COLUMNS)) if stream.content.peek().strip() else []):
            raise InputError(f"{stream.name} holds no labels.")
    return [Row(where, {_column(name): _value(value) for name, value in values.items()}) for where, values in rows]


def convert(where: str, value: Any, kind: type[T]) -> T:
    """A number may be written as text, as in a spreadsheet."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: {error}.") from error


def checked_id(where: str, value: Any) -> str:
    """The same for an id that a spreadsheet made a number."""
    try:
        return identifier(Cell(value))
    except ValueError as error:
        raise InputError(f"{where}: {error}.") from error


def mention_examples(corpus: Corpus, rows: Sequence[Row]) -> list[Example]:
    """An entity that the KB lacks is an answer that no ranker can give."""

    @cache
    def title(entity: str) -> str:
        with suppress(InputError):
            return profile(corpus, entity).title
        return entity

    passages = []
    for where, values in rows:
        each = convert(where, values, _Mention)
        entity = None if each.entity is None else title(str(each.entity))
        passages.append(Passage("", 0.0, each.text, [Label(each.start, each.end, entity, namesake=True)]))
    return list(examples_of(passages))


def _column(name: str) -> str:
    key = column_key(name).replace(" ", "_")
    return _OTHER_NAMES.get(key, key)


def _value(value: Any) -> Any:
    return (value.rstrip() or None) if isinstance(value, Cell) else value
