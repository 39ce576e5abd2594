"""The time, memory and disk of `namesake index`, training included, beside Wikipedia2Vec's four build steps.

python -m benchmarks.build DUMP_OR_FOLDER [--kb URL]...      also builds on each cluster, and leaves the KB there
python -m benchmarks.build DUMP_OR_FOLDER --release PYTHON   beside an earlier release instead, which that Python has
python -m benchmarks.build DUMP_OR_FOLDER --copies 10        instead of a peer: how the build grows with the wiki

Each build runs alone, and uses every core.
"""

import argparse
import re
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xopen import xopen

from benchmarks.peers import measure, peer_python, report, total
from namesake.indexer.files import open_stream
from namesake.indexer.sources import Source, resolve
from namesake.indexer.store.connection import connect, split_url
from namesake.indexer.wiki.titles import upper_first
from namesake.indexer.wikitext.dialect import Dialect, Prefix

_TITLE = re.compile(r"(<title>|\[\[)([^\[\]|<#]++)(#[^\[\]|]*+)?(\|?)")


def build(sources: list[str], kb: str | Path, python: str = sys.executable) -> dict[str, float]:
    finished, working = threading.Event(), [0]
    with TemporaryDirectory() as cache, ThreadPoolExecutor(1) as thread:

        def watch() -> None:
            while not finished.wait(1):
                with suppress(FileNotFoundError):
                    working.append(_mib(Path(cache)))

        thread.submit(watch)
        isolated = [] if python == sys.executable else ["-I"]  # A release must not import this checkout.
        try:
            usage = measure(
                "env", f"NAMESAKE_CACHE={cache}", python, *isolated, "-m", "namesake", "index", *sources, "--kb", kb
            )
        finally:
            finished.set()
    return usage._asdict() | {"working_mib": max(working), "kb_mib": _mib(kb)}


def beside_release(dump: str, python: str, folder: Path) -> dict[str, Any]:
    release, now = build([dump], folder / "release", python), build([dump], folder / "now")
    return {"release": release, "now": now, "now / release": {key: round(now[key] / release[key], 2) for key in now}}


def beside_peer(dump: str, clusters: list[str], folder: Path) -> dict[str, Any]:
    python = peer_python("wikipedia2vec", "wikipedia2vec==2.0.0")
    ours = {"embedded": build([dump], folder / "kb")}
    ours |= {f"cluster {number}": build([dump], kb) for number, kb in enumerate(clusters, 1)}
    whole, pages, dictionary = folder / "whole.xml.bz2", folder / "pages", folder / "dictionary"
    with xopen(whole, "w", encoding="utf-8") as file:  # Wikipedia2Vec reads one file.
        file.writelines(_joined(resolve([dump], folder)))
    steps = [
        ("build-dump-db", whole, pages),
        ("build-dictionary", pages, dictionary),
        ("build-link-graph", pages, dictionary, folder / "graph"),
        ("build-mention-db", pages, dictionary, folder / "mentions"),
    ]
    theirs = total([measure(python.with_name("wikipedia2vec"), *step) for step in steps])
    for usage in ours.values():
        usage["times_as_fast"] = round(theirs.seconds / usage["seconds"], 2)
    return {"wikipedia2vec": theirs._asdict(), **ours}


def growth(dump: str, copies: int, folder: Path) -> dict[str, Any]:
    """Each copy has titles, names and categories of its own, and links to them. The words of the text repeat."""
    sources = resolve([dump], folder)
    dialect, parts = Dialect(sources[0].site), [folder / f"copy-{number}.xml.zst" for number in range(copies)]
    for number, part in enumerate(parts):
        with xopen(part, "w", encoding="utf-8") as file:
            file.writelines(_renamed(line, f"Copy{number}", dialect) for line in _joined(sources))
    one, many = (build(list(map(str, parts[:count])), folder / f"kb-{count}") for count in (1, copies))
    return {"copies: 1": one, f"copies: {copies}": many, "times_the_time": round(many["seconds"] / one["seconds"], 2)}


def _mib(place: str | Path) -> int:
    """Of a folder, or of the primary shards of a KB on a cluster."""
    if isinstance(place, Path):
        return sum(file.stat().st_size for file in place.rglob("*")) >> 20
    url, name = split_url(place)
    return (
        int(connect(url).request("GET", f"/{name}/_stats/store")["_all"]["primaries"]["store"]["size_in_bytes"]) >> 20
    )


def _joined(sources: list[Source]) -> Iterator[str]:
    """The lines of all parts as one document. Dumps have `<page>` and `</mediawiki>` on lines of their own."""
    for source in sources:
        with open_stream(source.name) as stream:
            wanted = source is sources[0]
            for line in map(bytes.decode, stream.content):
                wanted = wanted or "<page>" in line
                if wanted and not line.startswith("</mediawiki>"):
                    yield line
    yield "</mediawiki>\n"


def _renamed(line: str, word: str, dialect: Dialect) -> str:
    def rename(match: re.Match[str]) -> str:
        opening, title, section, pipe = match.groups("")
        name, colon, rest = title.partition(":")
        prefix = dialect.prefix(name) if colon else None
        if prefix is Prefix.CATEGORY:
            return f"{opening}{name}:{word} {upper_first(rest.strip())}{section}{pipe}"
        return match[0] if prefix else f"{opening}{word} {upper_first(title.strip())}{section}{pipe and f'|{word} '}"

    return _TITLE.sub(rename, line) if "[[" in line or "<title>" in line else line


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--kb", action="append", default=[], metavar="URL")
    choice.add_argument("--release", metavar="PYTHON")
    choice.add_argument("--copies", type=int)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if options.release:
            report(beside_release(options.dump, options.release, Path(scratch)))
        elif options.copies:
            report(growth(options.dump, options.copies, Path(scratch)))
        else:
            report(beside_peer(options.dump, options.kb, Path(scratch)))
