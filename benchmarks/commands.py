"""The time of every command, Python call and endpoint.

python -m benchmarks.commands DATA WIKI_KB... [--release NAMESAKE ITS_KB...]

Each WIKI_KB is built from DATA/enwiki-sample, and is only read. The demo wiki is built on the same store, as the small
case and for the commands that write. Commands are timed from start to exit, the rest with warm caches.
With --release and that release's KB for each WIKI_KB, it only compares the starts of the two.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import namesake
from benchmarks.linkers import Row
from benchmarks.peers import report
from benchmarks.service import NAMESAKE, apart, serving
from namesake import demo
from namesake.indexer.files import read_jsonl
from namesake.indexer.store import open_store
from namesake.indexer.store.connection import connect, split_url

NAME, TITLE, QUERY = "Jaguar", "Jaguar Cars", "jaguar sports car"
SENTENCE = "Jaguar showed a new sports car in Geneva."
FIRST_ANSWER = "import namesake, sys; namesake.load(sys.argv[1]).link('A Jaguar sports car', [(2, 8)])"


def milliseconds(work: Callable[[], object], runs: int) -> float:
    """The median."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return round(1000 * median(times), 1)


def process(command: Sequence[str], runs: int = 1, stdin: str = "") -> int:
    run = partial(
        subprocess.run, command, input=stdin.encode(), stdout=subprocess.DEVNULL, check=True, **apart(command[:3])
    )
    return round(milliseconds(run, runs))


def writing(kb: str) -> Row:
    """The first leaves the KB that the others need."""
    commands = {
        "index": ["index", str(demo.WIKI)],
        "index again": ["index", str(demo.WIKI)],
        "update": ["update", "-"],
        "correct": ["correct", NAME, TITLE, "--text", "A Jaguar stood outside."],
        "undo": ["undo"],
        "train": ["train"],
        "rollback": ["rollback"],
    }
    entity = json.dumps({"title": "Jaguar (software)", "text": "A version of Mac OS X."})
    return {label: process([*NAMESAKE, *command, "--kb", kb], stdin=entity) for label, command in commands.items()}


def reading(kb: str, hits: list[Row], text: str) -> Row:
    lines = "\n".join(map(json.dumps, hits))
    commands = {
        "lookup": ([NAME], ""),
        "suggest": ([NAME[:4]], ""),
        "show": ([TITLE], ""),
        "search": ([QUERY], ""),
        "link": ([], text),
        "group": ([NAME], lines),
        "rerank": ([QUERY], lines),
        "expand": ([TITLE], ""),
        "tag": ([], lines),
        "status": ([], ""),
        "evaluate": ([], ""),
    }
    return {"load and first answer": process([sys.executable, "-c", FIRST_ANSWER, kb], runs=3)} | {
        command: process([*NAMESAKE, command, *arguments, "--kb", kb], stdin=stdin)
        for command, (arguments, stdin) in commands.items()
    }


def starts(kb: str, release: str, its_kb: str, hits: list[Row]) -> Row:
    """From a command's start to its first answer. The two take turns, and the fastest run of each counts."""
    commands = {"lookup": ([NAME], ""), "link": ([], SENTENCE), "group": ([NAME], json.dumps(hits))}
    rows = {}
    for command, (arguments, stdin) in commands.items():
        both = [*NAMESAKE, command, *arguments, "--kb", kb], [release, command, *arguments, "--kb", its_kb]
        now, before = map(min, zip(*([process(each, stdin=stdin) for each in both] for _ in range(5)), strict=True))
        rows[command] = {"ms": now, "the release's": before, "times as fast": round(before / now, 2)}
    return rows


def calls(kb: str, hits: list[Row], text: str) -> Row:
    linker = namesake.load(kb)
    work = {
        "lookup": lambda: linker.lookup(NAME),
        "suggest": lambda: linker.suggest(NAME[:4]),
        "show": lambda: linker.show(TITLE),
        "search": lambda: linker.search(QUERY),
        "link one span": lambda: linker.link(QUERY, [(0, len(NAME))]),
        "link one span, explained": lambda: linker.link(QUERY, [(0, len(NAME))], explain=True),
        "link": lambda: linker.link(text),
        "group": lambda: linker.group(NAME, hits),
        "rerank": lambda: linker.rerank(QUERY, hits, budget=None),
        "expand": lambda: linker.expand(TITLE),
        "tag": lambda: list(linker.tag_records(hits)),
    }
    return {label: milliseconds(each, runs=9) for label, each in work.items()}


def call(connection: HTTPConnection, path: str, body: Row | None) -> None:
    connection.request("POST" if body else "GET", path, body and json.dumps(body), {"content-type": "application/json"})
    answer = connection.getresponse()
    content = answer.read()
    if answer.status != 200:
        raise RuntimeError(f"{path} answered {answer.status}: {content[:200]!r}")


def endpoints(kb: str, hits: list[Row], text: str) -> Row:
    requests = {
        f"/v1/lookup?{urlencode({'name': NAME})}": None,
        f"/v1/suggest?{urlencode({'text': NAME[:4]})}": None,
        f"/v1/entity?{urlencode({'title': TITLE})}": None,
        f"/v1/expand?{urlencode({'title': TITLE})}": None,
        "/v1/link": {"text": text},
        "/v1/group": {"query": NAME, "hits": hits},
        "/v1/rerank": {"query": QUERY, "documents": hits},
    }
    with serving(NAMESAKE, kb) as service, service.connect() as connection:
        work = {path.partition("?")[0]: partial(call, connection, path, body) for path, body in requests.items()}
        return {path: milliseconds(each, runs=9) for path, each in work.items()}


def on_store(large: str, small: str, hits: list[Row], text: str) -> Row:
    def times(kb: str) -> Row:
        return {"commands": reading(kb, hits, text), "calls": calls(kb, hits, text), "HTTP": endpoints(kb, hits, text)}

    try:
        return {"demo wiki": {"writing": writing(small), **times(small)}, "sample": times(large)}
    finally:
        drop_kb(small)


def drop_kb(kb: str) -> None:
    store = open_store(kb)
    for version in store.versions():
        store.drop(version)
    if "://" in kb:
        cluster, name = split_url(kb)
        connect(cluster, "KB").request("DELETE", f"/{name}-lock", params={"ignore_unavailable": "true"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("kbs", nargs="+")
    parser.add_argument("--release", nargs="+", help="an earlier release's `namesake` command, then its KBs")
    arguments = parser.parse_args()
    searches = read_jsonl(arguments.data / "ambient" / "queries.jsonl", Row)
    hits = next(search["hits"] for search in searches if search["query"] == NAME)
    if arguments.release:
        release, *its_kbs = arguments.release
        report({kb: starts(kb, release, its, hits) for kb, its in zip(arguments.kbs, its_kbs, strict=True)})
        return
    mentions = list(read_jsonl(arguments.data / "mentions" / "dev.jsonl.gz", Row))
    text = "\n".join(mention["text"] for mention in mentions[::100])[:10_000]
    results: Row = {
        "unit": f"milliseconds, for {len(hits)} hits or {len(text):,} characters",
        "--help": process([*NAMESAKE, "--help"], runs=9),
        "demo": process([*NAMESAKE, "demo"]),
    }
    with TemporaryDirectory() as folder:
        for kb in arguments.kbs:
            store, small = ("server", f"{kb}-small") if "://" in kb else ("embedded", f"{folder}/kb")
            results[store] = on_store(kb, small, hits, text)
    report(results)


if __name__ == "__main__":
    main()
