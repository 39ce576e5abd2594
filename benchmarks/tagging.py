"""Tagging an index: one worker against two, locally and on Dask; tagging again; and an earlier release.

python -m benchmarks.tagging DATA KB SERVER [--documents 6000] [--release NAMESAKE RELEASE_KB]
"""

import argparse
import json
import os
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import psutil
from distributed import LocalCluster

import namesake
from benchmarks.peers import report
from benchmarks.service import NAMESAKE, apart
from namesake.indexer.files import read_jsonl
from namesake.indexer.store.connection import connect

NEW_ENTITY = {"title": "Orvale Quillfeather", "text": "A miller who grinds wheat."}
KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": "64000000", "MALLOC_MMAP_THRESHOLD_": "32000000"}
"""As docs/tagging.md starts Dask's workers."""
AFFECTED = 10
"""The documents that name the new entity."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds news/ and mentions/")
    parser.add_argument("kb", type=Path, help="a KB in a folder. It is copied, and the copy is updated")
    parser.add_argument("server", help="the URL of a cluster, on which indices are made and deleted")
    parser.add_argument("--documents", type=int, default=6_000, help="the news texts are repeated to this number")
    parser.add_argument("--release", nargs=2, help="the `namesake` command of an earlier release, and a KB of its own")
    arguments = parser.parse_args()

    news = [record["text"] for record in read_jsonl(arguments.data / "news/dev.jsonl", dict[str, Any])]
    texts = [f"The miller {NEW_ENTITY['title']} grinds wheat."] * AFFECTED
    texts += islice(cycle(news), arguments.documents - AFFECTED)
    unseen = distinct_texts(arguments.data, len(texts), sum(map(len, texts)) // len(texts))
    rows: list[dict[str, Any]] = []

    def measure(run: str, command: list[str], index: str, kb: object, *options: str) -> None:
        """The whole command, with its start and that of its workers."""
        started, own_before, server_before = time.perf_counter(), own_seconds(), server_seconds(arguments.server)
        tag = [*command, "tag", index, "--field", "text", "--kb", str(kb), "--json", *options]
        done = json.loads(subprocess.run(tag, check=True, stdout=subprocess.PIPE, **apart(command)).stdout)
        seconds = time.perf_counter() - started
        server = server_seconds(arguments.server) - server_before
        own = own_seconds() - own_before
        rate = {"documents a second": round(len(texts) / seconds), "written": done["tagged"]}
        cpu = {
            "CPU ms for each": round(1000 * own / len(texts), 2),
            "the server's": round(1000 * server / len(texts), 2),
        }
        rows.append({"run": run, "seconds": round(seconds, 2), **rate, **cpu})

    with TemporaryDirectory() as folder:
        kb = shutil.copytree(arguments.kb, Path(folder, "kb"))
        with index_of(arguments.server, texts[:1_000]) as index:  # So that no run meets a cold server.
            namesake.load(kb).tag(index, fields=["text"])
        if arguments.release:
            with index_of(arguments.server, texts) as index:
                measure("release", arguments.release[:1], index, Path(arguments.release[1]).resolve())
        for workers in (1, 2):
            with patch.dict(os.environ, KEEP_MEMORY):
                dask = LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
            with dask, index_of(arguments.server, texts) as index:
                measure(f"Dask, {workers} of 2 workers", NAMESAKE, index, kb, "--scheduler", dask.scheduler_address)
        with index_of(arguments.server, texts) as index:
            measure("1 worker", NAMESAKE, index, kb, "--workers", "1")
        with index_of(arguments.server, unseen) as index:
            measure("1 worker, no text repeated", NAMESAKE, index, kb, "--workers", "1")
        with index_of(arguments.server, texts) as index:
            measure("2 workers", NAMESAKE, index, kb, "--workers", "2")
            measure("again, nothing changed", NAMESAKE, index, kb)
            namesake.update([NEW_ENTITY], kb)
            measure("again, after one new entity", NAMESAKE, index, kb)

    report({"documents": len(texts), "mean characters": sum(map(len, texts)) // len(texts), "runs": rows})


def distinct_texts(data: Path, count: int, length: int) -> list[str]:
    """Pieces of Wikipedia's articles. Repeated news finds all its names in the caches, and these do not."""
    paragraphs = dict.fromkeys(each["text"] for each in read_jsonl(data / "mentions/dev.jsonl.gz", dict[str, Any]))
    whole = "\n".join(paragraphs)
    if len(whole) < count * length:
        raise SystemExit(f"The data has text for {len(whole) // length:,} documents.")
    return [whole[start : start + length] for start in range(0, count * length, length)]


def own_seconds() -> float:
    """The CPU time of this process, which is Dask's scheduler, and of all under it, running or ended."""
    return sum(sum(each.cpu_times()[:4]) for each in [psutil.Process(), *psutil.Process().children(recursive=True)])


def server_seconds(server: str) -> float:
    nodes = connect(server).request("GET", "/_nodes/stats/process")["nodes"].values()
    return sum(node["process"]["cpu"]["total_in_millis"] for node in nodes) / 1000


@contextmanager
def index_of(server: str, texts: Sequence[str]) -> Iterator[str]:
    cluster, name = connect(server), f"benchmark-tagging-{os.urandom(4).hex()}"
    try:
        cluster.bulk(name, (({"index": {}}, {"text": text}) for text in texts), params={"refresh": True})
        yield f"{server}/{name}"
    finally:
        cluster.request("DELETE", f"/{name}")


if __name__ == "__main__":
    main()
