"""Turns what the user names (files, folders, URLs, wikis) into sources that can be read."""

import hashlib
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import msgspec

from namesake.indexer.errors import InputError
from namesake.indexer.files import STDIN, Stream, open_stream
from namesake.indexer.progress import Progress, silent
from namesake.indexer.sources import catalogue, dump
from namesake.indexer.sources.download import download_url, download_wiki
from namesake.indexer.sources.properties import Properties, is_properties_file
from namesake.indexer.sources.reading import Piece, Source
from namesake.indexer.sources.settings import Settings
from namesake.indexer.sources.wikimedia import is_wiki_name
from namesake.indexer.wiki.site import Site

# Hidden files are none, nor are Excel's lock files, which start with ~$.
_SOURCE_FILE = re.compile(
    r"(?!\.|~\$).*\.(?:xml(?:-p\d+p\d+)?|jsonl|ndjson|csv|tsv|xlsx|parquet)(?:\.(?:bz2|gz|xz|zst|7z))?", re.I
)
# Wikimedia publishes these beside the pages.
_NO_PAGES = re.compile(r"-(?:stub-|abstract|pages-logging)|-rss\.xml$")


def resolve(
    arguments: Sequence[str],
    downloads: Path,
    progress: Progress = silent,
    settings: Settings = Settings(),  # noqa: B008 (it is frozen)
) -> list[Source]:
    """Sources from files, folders, `-`, URLs and the names of wikis. Each file's header is checked now."""
    paths = list(dict.fromkeys(path for argument in arguments for path in _paths(argument, downloads, progress)))
    tables = [Properties(path) for path in paths if is_properties_file(path)]
    sources = [_source(path, settings, tables) for path in paths if not is_properties_file(path)]
    if not sources:
        raise InputError("No dump or catalogue was given.")
    for table in tables:
        if not any(table.belongs_to(source.site) for source in sources):
            raise InputError(f"{table.path} belongs to none of the dumps: its name is that of another wiki.")
    return sources


def _paths(argument: str, downloads: Path, progress: Progress) -> list[str]:
    """The local files that an argument stands for."""
    if argument.startswith(("http://", "https://")):
        return [str(download_url(argument, downloads, progress))]
    path = Path(argument)
    if argument != STDIN and path.is_dir():
        return _folder(path)
    if is_wiki_name(argument) and not path.exists():
        return [str(file) for file in download_wiki(argument, downloads, progress)]
    return [argument]


def _folder(folder: Path) -> list[str]:
    names = [file.name for file in folder.iterdir() if file.is_file() and not _NO_PAGES.search(file.name)]
    names = [name for name in names if _SOURCE_FILE.fullmatch(name) or is_properties_file(name)]
    # An archive that was unpacked in place.
    names = [name for name in names if not (name.endswith(".7z") and name.removesuffix(".7z") in names)]
    if not names:
        raise InputError(f"{folder} holds no dump (.xml) or catalogue (.jsonl, .csv, .tsv, .xlsx, .parquet).")
    names.sort(key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(12), name))
    return [str(folder / name) for name in names]


def _source(path: str, settings: Settings, tables: list[Properties]) -> Source:
    with ExitStack() as stack:
        stream = stack.enter_context(open_stream(path))
        site, split = _recognise(stream, settings, tables)
        if path == STDIN or not Path(path).is_file():
            # A pipe can be read only once, so it stays open.
            return Source(stream.name, site, None, None, partial(_pieces_then_close, split, stream, stack.pop_all()))

    def pieces() -> Generator[Piece, None, None]:
        with open_stream(path) as stream:
            yield from _recognise(stream, settings, tables)[1](stream)

    facts = [site, site.conventions, [_digest(file) for file in (path, *(table.path for table in tables))]]
    return Source(path, site, Path(path).stat().st_size, hashlib.sha256(msgspec.json.encode(facts)).hexdigest(), pieces)


Split = Callable[[Stream], Generator[Piece, None, None]]


def _recognise(stream: Stream, settings: Settings, tables: list[Properties]) -> tuple[Site, Split]:
    """The stream's site, and the function that reads the rest of it."""
    start = stream.content.peek().removeprefix(BOM_UTF8).lstrip()
    if not start:
        raise InputError(f"{stream.name} is empty.")
    if start.startswith(b"<"):
        site, rest = dump.read_header(stream, settings)
        table = next((table for table in tables if table.belongs_to(site)), None)
        return site, partial(dump.split, site=site, start=rest, properties=table)
    return Site(language=settings.language or "en", is_wiki=False), partial(catalogue.split, settings=settings)


def _pieces_then_close(split: Split, stream: Stream, stack: ExitStack) -> Generator[Piece, None, None]:
    with stack:
        yield from split(stream)


def _digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
