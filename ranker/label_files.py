"""The files in which users label mentions, judge queries or list edits, in any format that a catalogue may have."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from namesake.indexer.errors import InputError
from namesake.indexer.files import open_stream
from namesake.indexer.sources.cells import Cell, Row, column_key
from namesake.indexer.sources.rows import file_rows

T = TypeVar("T")

_COLUMNS = "text", "start", "end", "entity", "kind", "name", "query", "id", "rating", "requests"
_OTHER_NAMES = {"_id": "id", "docid": "id", "doc_id": "id", "grade": "rating", "relevance": "rating"}


def read_labels(path: str | Path, may_be_empty: bool = False) -> list[Row]:
    """Columns are named as the fields of a struct are, and an empty cell is None."""
    with open_stream(path) as stream:
        rows = list(file_rows(stream, _COLUMNS)) if stream.content.peek() else []
    if not (rows or may_be_empty):
        raise InputError(f"{stream.name} holds no labels.")
    return [Row(where, {_column(name): _value(value) for name, value in values.items()}) for where, values in rows]


def convert(where: str, value: Any, kind: type[T]) -> T:
    """A number may be written as text, as in a spreadsheet."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: {error}.") from error


def _column(name: str) -> str:
    key = column_key(name).replace(" ", "_")
    return _OTHER_NAMES.get(key, key)


def _value(value: Any) -> Any:
    return (value.rstrip() or None) if isinstance(value, Cell) else value
