"""The files that users hand in: plain or compressed, by path or as `-` for standard input."""

import io
import json
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar, cast

import msgspec

from namesake.indexer.errors import InputError

STDIN = "-"
LONGEST_LINE = 16 << 20
ZIP = b"PK\3\4"

_WORKBOOK_PART = re.compile(rb"\[Content_Types]\.xml|docProps/|_rels/|xl/|opendocument")
"""A spreadsheet is a zip archive too."""

T = TypeVar("T")
Loads = Callable[[str], Any]


class Stream(NamedTuple):
    name: str
    content: io.BufferedReader
    """Decompressed."""
    position: Callable[[], int]
    """How much of the file itself has been read."""


@contextmanager
def open_stream(path: str | Path) -> Iterator[Stream]:
    """A file that is missing, cut off or damaged raises InputError, also when the block reads it."""
    name = "standard input" if path == STDIN else str(path)
    with ExitStack() as stack:
        try:
            file = cast(io.BufferedReader, sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb")))
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}.") from error
        magic = file.peek(6)
        if magic.startswith(b"7z\xbc\xaf"):
            raise InputError(f"{name} is a 7z archive. Unpack it with: 7z x {shlex.quote(name)}")
        if magic.startswith(ZIP) and not _WORKBOOK_PART.search(file.peek()):
            raise InputError(f"{name} is a zip archive. Unpack it with: unzip {shlex.quote(name)}")
        if magic.startswith(b"BZh") and path != STDIN and file.seekable():
            import indexed_bzip2

            # Decompresses on every core, a single stream too.
            parallel = stack.enter_context(indexed_bzip2.open(str(path), parallelization=0))
            content, position = parallel, lambda: parallel.tell_compressed() // 8
        else:
            from xopen import xopen  # Not at the top, since every command loads this file.

            content, position = stack.enter_context(xopen(file, "rb", threads=0)), file.tell if file.seekable() else int
        yield Stream(name, io.BufferedReader(_Checked(name, content)), position)


class _Checked(io.RawIOBase):
    def __init__(self, name: str, content: IO[bytes]) -> None:
        self._name = name
        self._content = content

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return cast(io.BufferedIOBase, self._content).readinto(buffer)
        except Exception as error:  # Each decompressor has its own kinds.
            raise InputError(f"{self._name} is cut off or damaged: {error}") from error


def read_text(path: str | Path) -> str:
    with open_stream(path) as stream, as_text(stream) as text:
        return text.read()


def read_jsonl(path: str | Path, record: type[T], loads: Loads = json.loads) -> Iterator[T]:
    """Each line as a `record`: any type that msgspec converts to, such as a Struct or `dict[str, Any]`."""
    with open_stream(path) as stream, as_text(stream) as text:
        yield from (value for _, value in json_lines(stream.name, bounded_lines(stream.name, text), record, loads))


def json_lines(name: str, lines: Iterable[str], record: type[T], loads: Loads = json.loads) -> Iterator[tuple[int, T]]:
    """Each record with the number of its line. Blank lines are skipped."""
    for number, line in enumerate(lines, 1):
        if not line.isspace():
            yield number, _decode(line, record, loads, f"{name}, line {number}")


def bounded_lines(name: str, text: IO[str]) -> Iterator[str]:
    for line in iter(lambda: text.readline(LONGEST_LINE + 1), ""):
        if len(line) > LONGEST_LINE:
            raise InputError(f"{name} has a line longer than the limit of {LONGEST_LINE:,} characters.")
        yield line


@contextmanager
def as_text(stream: Stream, encoding: str | None = None, advice: str = "") -> Iterator[io.TextIOWrapper]:
    """By default UTF-8, or the UTF-16 that Windows tools write. Older encodings cannot be told apart safely."""
    try:
        text = io.TextIOWrapper(stream.content, encoding or json.detect_encoding(stream.content.peek(4)))
    except LookupError:
        raise InputError(f"There is no encoding {encoding!r}.") from None
    try:
        yield text
    except UnicodeDecodeError as error:
        raise InputError(f"{stream.name} is not {encoding or 'UTF-8'} text. Save it as UTF-8{advice}.") from error


def _decode(line: str, record: type[T], loads: Loads, where: str) -> T:
    try:
        return msgspec.convert(loads(line), record)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: {error}") from error
    except (ValueError, RecursionError) as error:
        problem = re.sub(r"(?: at)?: line \d+ (column \d+).*", r" at \1", str(error))
        raise InputError(f"{where}: not JSON Lines, which has one whole value a line ({problem}).") from error
