"""The service with one worker and with two: throughput, overhead, overload, and a reindex under load.

python -m benchmarks.service DATA [--seconds 10] [--release NAMESAKE] [--soak SECONDS]
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np
import psutil

import namesake
from benchmarks.peers import report
from namesake.indexer.files import read_jsonl

Json = dict[str, Any]
Request = tuple[str, bytes]
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]

NAMESAKE = [sys.executable, "-m", "namesake"]
CLIENTS = 12
"""Enough to keep every worker busy."""
TOO_MANY_CLIENTS = 256
ROUNDS = 3


@dataclass(frozen=True)
class Service:
    process: psutil.Process
    address: str

    def connect(self) -> closing[HTTPConnection]:
        return closing(HTTPConnection(self.address, timeout=60))

    @asynccontextmanager
    async def stream(self) -> AsyncIterator[Connection]:
        reader, writer = await asyncio.open_connection(*self.address.split(":"))
        with closing(writer):
            yield reader, writer

    def processes(self) -> list[psutil.Process]:
        return [self.process, *self.process.children()]

    def cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.processes())

    def memory_mib(self) -> int:
        """Proportional set size, which counts a shared page once."""
        return round(sum(each.memory_full_info().pss for each in self.processes()) / 2**20)

    def kb_version(self) -> str:
        with self.connect() as connection:
            connection.request("GET", "/readyz")
            return json.load(connection.getresponse())["created"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ambient/")
    parser.add_argument("--seconds", type=float, default=10, help="of load for each figure")
    parser.add_argument("--release", help="the `namesake` command of an earlier release, to measure beside this one")
    parser.add_argument("--soak", type=float, default=0, help="seconds of load across a reindex")
    arguments = parser.parse_args()
    catalogue, seconds = arguments.data / "ambient" / "entities.jsonl", arguments.seconds
    lists = read_jsonl(arguments.data / "ambient" / "queries.jsonl", Json)
    searches = [{"query": each["query"], "hits": each["hits"], "fields": ["title", "text"]} for each in lists]
    requests = [request for search in searches for request in group_and_rerank(search)]

    results = {}
    with TemporaryDirectory() as folder:
        if arguments.release:
            index([arguments.release], catalogue, f"{folder}/release")
            with serving([arguments.release], f"{folder}/release") as service:
                results["release"] = throughput(service, requests, seconds)
        index(NAMESAKE, catalogue, kb := f"{folder}/kb")
        with serving(NAMESAKE, kb, "--workers", "1") as service:
            results["one worker"] = throughput(service, requests, seconds)
            results["group 100 hits"] = asyncio.run(overhead(namesake.load(kb), service, searches))
        with serving(NAMESAKE, kb, "--workers", "2") as service:
            results["two workers"] = throughput(service, requests, seconds)
            results["overload"] = load(service, requests, seconds, TOO_MANY_CLIENTS)
            if arguments.soak:
                results["soak"] = soak(service, requests, arguments.soak, catalogue, kb)
    rates = {name: results[name]["served a second"] for name in ("release", "one worker") if name in results}
    ratios = {name: round(results["two workers"]["served a second"] / rate, 2) for name, rate in rates.items()}
    report({**results, "two workers, as a multiple of": ratios})


def group_and_rerank(search: Json) -> list[Request]:
    rerank = {"query": search["query"], "documents": search["hits"], "diversify": True}
    return [("/v1/group", json.dumps(search).encode()), ("/v1/rerank", json.dumps(rerank).encode())]


def index(command: list[str], catalogue: Path, kb: str) -> None:
    subprocess.run(
        [*command, "index", catalogue, "--kb", kb, "--force"], check=True, stdout=sys.stderr, **apart(command)
    )


def apart(command: list[str]) -> Json:
    """Another release must not import this checkout."""
    return {} if command == NAMESAKE else {"env": {**os.environ, "PYTHONPATH": ""}}


@contextmanager
def serving(command: list[str], kb: str, *options: str) -> Iterator[Service]:
    arguments = [*command, "serve", "--kb", kb, "--port", "0", *options]
    with psutil.Popen(arguments, stdout=subprocess.PIPE, text=True, **apart(command)) as process:
        try:
            yield Service(process, process.stdout.readline().strip().rpartition("//")[2])
        finally:
            process.terminate()


async def send(connection: Connection, path: str, body: bytes) -> str:
    """The outcome. A rerank that fell back to the engine's order is not counted as served.

    `http.client` and `json` would take a tenth of the cores that the service is measured on.
    """
    reader, writer = connection
    head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: {len(body)}"
    writer.write(f"{head}\r\n\r\n".encode() + body)
    status, length = re.findall(rb"(?s) (\d+) .*content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[0]
    answer = await reader.readexactly(int(length))
    if status != b"200":
        return f"status {int(status)}"
    reason = msgspec.json.decode(answer)["namesake"]["reason"] if path == "/v1/rerank" else ""
    return next((f"engine's order: {word}" for word in ("overloaded", "budget", "failed") if word in reason), "served")


def load(service: Service, requests: Sequence[Request], seconds: float, clients: int = CLIENTS) -> Json:
    """Clients send without a pause, from this process, on the service's own cores. A broken connection is an error."""
    started, cpu_before, own_cpu_before = time.perf_counter(), service.cpu_seconds(), time.thread_time()
    timings = defaultdict(list)

    async def client(number: int) -> None:
        async with service.stream() as connection:
            for request in islice(cycle(requests), number * len(requests) // clients, None):
                if (sent := time.perf_counter()) > started + seconds:
                    break
                timings[await send(connection, *request)].append(time.perf_counter() - sent)

    async def all_clients() -> None:
        await asyncio.gather(*map(client, range(clients)))

    asyncio.run(all_clients())
    served = len(timings["served"])
    return {
        "clients": clients,
        "served a second": round(served / (time.perf_counter() - started), 1),
        "CPU ms for each": round(1000 * (service.cpu_seconds() - cpu_before) / max(served, 1), 2),
        "the clients' CPU ms for each": round(1000 * (time.thread_time() - own_cpu_before) / max(served, 1), 2),
        "outcomes": {name: {"count": len(took), **milliseconds(took)} for name, took in timings.items() if took},
        "MiB": service.memory_mib(),
    }


def throughput(service: Service, requests: Sequence[Request], seconds: float) -> Json:
    load(service, requests, seconds / 2)  # Fills the caches.
    return load(service, requests, seconds)


async def overhead(linker: namesake.Linker, service: Service, searches: Sequence[Json]) -> Json:
    """The two take turns, and the first round, which fills the caches, is left out. HTTP's time includes encoding."""
    in_process, over_http = [], []
    async with service.stream() as connection:
        for search in [*searches] * (1 + ROUNDS):
            started = time.perf_counter()
            linker.group(**search)
            between = time.perf_counter()
            assert await send(connection, "/v1/group", json.dumps(search).encode()) == "served"
            over_http.append(time.perf_counter() - between)
            in_process.append(between - started)
    in_process, over_http = in_process[len(searches) :], over_http[len(searches) :]
    ratio = round(np.median(over_http) / np.median(in_process), 2)
    return {"in process": milliseconds(in_process), "over HTTP": milliseconds(over_http), "ratio of medians": ratio}


def soak(service: Service, requests: Sequence[Request], seconds: float, catalogue: Path, kb: str) -> Json:
    """A third of the way in, another process rebuilds the KB."""
    version, memory = service.kb_version(), service.memory_mib()
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(load, service, requests, seconds)
        time.sleep(seconds / 3)
        index(NAMESAKE, catalogue, kb)
        published = not loading.done() and service.kb_version() != version
    return {**loading.result(), "MiB before": memory, "new KB published under load": published}


def milliseconds(seconds: Sequence[float]) -> Json:
    median, p99 = np.percentile(seconds, [50, 99]) * 1000
    return {"median ms": round(median, 2), "p99 ms": round(p99, 2)}


if __name__ == "__main__":
    main()
