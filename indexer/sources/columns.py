"""Which of a row's columns hold which field."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from namesake.indexer.errors import InputError
from namesake.indexer.sources.cells import Row, column_key
from namesake.indexer.sources.settings import Layout

Path = tuple[Any, ...]
"""A column's name, then the keys that lead into its objects."""


class Fields(NamedTuple):
    where: str
    values: dict[str, list[Any]]
    """For each field that the row has, the value of each of its columns."""
    others: dict[Any, Any]
    """The columns that hold no field."""
    header: Iterable[Any]


class Columns:
    def __init__(self, usual: Mapping[str, Collection[str]], layout: Layout, loose: Collection[str] = ()) -> None:
        """`usual` are the names under which each field is found without options, the preferred one first.

        A column with one of the `loose` names is not taken for a field while it holds an object.
        """
        if unknown := sorted(layout.columns.keys() - usual.keys()):
            raise InputError(f"There is no field {unknown[0]!r} for a column to hold. Choose from {', '.join(usual)}.")
        self._usual, self._layout, self._loose = usual, layout, loose
        self._paths = lru_cache(1_000)(self._find)
        chosen = [*usual.values(), *layout.remembered.values(), *layout.columns.values()]
        self.expected = dict.fromkeys(column_key(name) for names in chosen for name in names).keys()
        """The keys of all the names that a header may have."""

    def read(self, name: str, rows: Iterable[Row]) -> Iterator[Fields]:
        unseen, columns = set(self._layout.columns), dict[Any, None]()
        for where, row in rows:
            paths = self._paths(tuple(row), tuple(name for name, value in row.items() if isinstance(value, dict)))
            values = {field: [each for path in own for each in _follow(row, path)] for field, own in paths.items()}
            used = {path[0] for own in paths.values() for path in own if len(path) == 1}
            if unseen:
                unseen -= {field for field, found in values.items() if found}
                columns |= dict.fromkeys(row)
            yield Fields(where, values, {column: value for column, value in row.items() if column not in used}, row)
        if unseen and columns:
            raise InputError(f"{name} has no column {self._layout.columns[min(unseen)][0]!r}. {listed(columns)}")

    def _find(self, header: tuple[Any, ...], objects: tuple[Any, ...]) -> dict[str, list[Path]]:
        # Of `Title` and `title`, the plain one comes last and wins.
        free = {column_key(name): name for name in sorted(header, key=lambda name: name == column_key(name))}
        found = {field: _named(free, names) for field, names in self._layout.remembered.items()}
        found = {field: paths for field, paths in found.items() if paths}
        found |= {field: _named(free, names) for field, names in self._layout.columns.items()}
        taken = {path for paths in found.values() for path in paths}
        taken |= {(name,) for name in objects if column_key(name) in self._loose}
        for field, names in self._usual.items():
            if field not in found and (paths := [path for path in _named(free, names) if path not in taken]):
                found[field] = paths[:1]
        return found


def listed(columns: Iterable[Any]) -> str:
    return f"Its columns are: {', '.join(map(str, columns))[:300]}."


def _named(header: Mapping[str, Any], names: Iterable[str]) -> list[Path]:
    """A name with dots is a column's whole name, or else a path into nested objects."""
    paths: list[Path] = []
    for name in names:
        first, *rest = [name] if column_key(name) in header else name.split(".")
        if column_key(first) in header:
            paths.append((header[column_key(first)], *rest))
    return paths


def _follow(value: Any, path: Path) -> list[Any]:
    if not path:
        return [value]
    if isinstance(value, list):
        return [found for each in value for found in _follow(each, path)]
    return _follow(value[path[0]], path[1:]) if isinstance(value, Mapping) and path[0] in value else []
