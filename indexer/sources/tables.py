"""Spreadsheets, as CSV, TSV or XLSX. The header is known by its names, so titles and blank rows may precede it."""

import csv
import logging
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, time
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from namesake.indexer.errors import InputError
from namesake.indexer.files import LONGEST_LINE
from namesake.indexer.sources.cells import Cell, Row, column_key, line
from namesake.indexer.sources.columns import listed

ROWS_ABOVE_HEADER = 50
"""At most."""

_DELIMITERS = ",;\t|"

Cells = Sequence[str]


class _Header(NamedTuple):
    known: int
    """How many of the expected columns it has."""
    cells: Cells


def delimited_rows(name: str, lines: Iterator[str], expected: Collection[str]) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_LINE)
    top = list(islice(lines, ROWS_ABOVE_HEADER + 1))
    # Line by line, so that a stray quote in a title does not swallow the header.
    splits = {
        each: [next(csv.reader([text], delimiter=each, skipinitialspace=True)) for text in top] for each in _DELIMITERS
    }
    headers = {delimiter: _header(rows, expected) for delimiter, rows in splits.items()}
    delimiter = max(headers, key=lambda each: (headers[each].known, len(headers[each].cells)))
    if not headers[delimiter].known:
        raise _no_header(name, expected, splits[delimiter])
    above = splits[delimiter].index(list(headers[delimiter].cells))
    reader = csv.reader(chain(top[above:], lines), delimiter=delimiter, skipinitialspace=True, strict=True)

    def numbered() -> Iterator[tuple[str, Cells]]:
        while True:
            where = f"{name}, line {above + reader.line_num + 1}"
            try:
                yield where, next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                raise InputError(f"{where}: a quote is not closed, or not doubled inside a cell ({error}).") from error

    return _rows(numbered())


def workbook_rows(name: str, content: IO[bytes], expected: Collection[str]) -> Iterator[Row]:
    """Of the visible sheets, those whose headers have the most of the expected columns."""
    sheets = _sheets(name, content)
    headers = {title: _header(rows[: ROWS_ABOVE_HEADER + 1], expected) for title, rows in sheets.items()}
    most = max((header.known for header in headers.values()), default=0)
    if not most:
        raise _no_header(name, expected, next(iter(sheets.values()), []))
    for title, rows in sheets.items():
        if headers[title].known == most:
            numbered = ((f"{name}, sheet {title!r}, row {number}", cells) for number, cells in enumerate(rows, 1))
            yield from _rows(islice(numbered, rows.index(headers[title].cells), None))


def _header(rows: Sequence[Cells], expected: Collection[str]) -> _Header:
    """The first of the rows with the most expected names. One cell alone, above wider rows, is a title."""
    is_wide = any(sum(map(bool, cells)) > 1 for cells in rows)
    candidates = [cells for cells in rows if sum(map(bool, cells)) > is_wide]
    headers = (_Header(len(set(map(column_key, cells)).intersection(expected)), cells) for cells in candidates)
    return max(headers, key=lambda header: header.known, default=_Header(0, []))


def _rows(numbered: Iterator[tuple[str, Cells]]) -> Iterator[Row]:
    """From the header on. A column without a name, such as a row counter, is left out."""
    where, header = next(numbered)
    names = [line(cell) for cell in header]
    if repeated := [key for key, count in Counter(map(column_key, filter(None, names))).items() if count > 1]:
        raise InputError(f"{where}: two columns are called {repeated[0]!r}.")
    width = max(position for position, name in enumerate(names, 1) if name)
    for where, cells in _without_footer(numbered) if width > 2 else numbered:
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(f"{where}: there are more cells than the header has names. Is a delimiter not quoted?")
        if any(cell.strip() for cell in cells) and cells != header:
            padded = chain(cells, [""] * width)
            yield Row(where, {name: Cell(cell) for name, cell in zip(names, padded, strict=False) if name})


def _without_footer(numbered: Iterator[tuple[str, Cells]]) -> Iterator[tuple[str, Cells]]:
    """Where every row fills several cells, lone cells below a blank row at the end are notes, such as "Total: 9"."""
    notes: list[tuple[str, Cells]] = []
    all_are_wide, has_rows = True, False
    for where, cells in numbered:
        filled = sum(bool(cell.strip()) for cell in cells)
        if has_rows and all_are_wide and (not filled or (notes and filled == 1)):
            notes.append((where, cells))
            continue
        all_are_wide &= filled != 1
        has_rows |= filled > 1
        yield from [*notes, (where, cells)]
        notes = []
    for where, cells in notes:
        if note := line(" ".join(cells)):
            logging.getLogger("namesake").warning("%s: %r is taken for a note, and left out.", where, note[:40])


def _sheets(name: str, content: IO[bytes]) -> dict[str, list[Cells]]:
    from openpyxl import load_workbook

    sheets: dict[str, list[Cells]] = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions, which are not read.
            for sheet in load_workbook(content, read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some writers state too small a size.
                    sheets[sheet.title] = [list(map(_shown, cells)) for cells in sheet.iter_rows()]
    except Exception as error:  # openpyxl passes on those of zipfile and of the XML parser.
        raise InputError(f"{name} is not a whole .xlsx workbook ({error}). Save it as .xlsx or CSV.") from error
    return sheets


def _shown(cell: Any) -> str:
    """A workbook's cell as the same sheet would give it in CSV."""
    value = cell.value
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # Excel keeps 15 digits. A format such as 00000 shows the leading zeros that the number lost.
        return f"{value:.15G}".zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else str(value)


def _no_header(name: str, expected: Collection[str], rows: Sequence[Cells]) -> InputError:
    widest = max(rows[:ROWS_ABOVE_HEADER], key=lambda cells: sum(map(bool, cells)), default=[])
    found = listed(filter(None, widest))
    if "title" in expected:
        return InputError(
            f"{name} is no dump, and has no column title or name. {found} Choose with --column title=NAME"
        )
    return InputError(f"{name} has no header with one of: {', '.join(expected)}. {found}")
