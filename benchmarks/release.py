"""This checkout's speed against an earlier release's, in one run.

python -m benchmarks.release DATA KB RELEASE_PYTHON RELEASE_KB

Each KB is built from DATA/enwiki-sample, by its own version. The two versions take turns call by call, so that both
meet the same state of the machine. Each call is made a first time, with nothing in any cache, and then again.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.grouping import read
from benchmarks.peers import report

Call = tuple[str, list[Any], dict[str, Any]]
"""A method of `Linker`, with its arguments."""

_BATCH = 42
_WORKER = """
import json, sys, time
import namesake

linker = namesake.load(sys.argv[1])
linker.group("warming up", [{"text": "Warming up.", "url": "http://a.org"}, "It loads what is left."])
linker.link("Paris is warming up.")
for line in sys.stdin:
    method, arguments, options = json.loads(line)
    start = time.process_time()
    getattr(linker, method)(*arguments, **options)
    print(1000 * (time.process_time() - start), flush=True)
"""


def works(data: Path) -> Iterator[tuple[str, str, list[Call]]]:
    """What is done, on which KB, and the calls."""
    lists, news = read(data / "ambient" / "queries.jsonl"), read(data / "news" / "dev.jsonl")
    for kb in ("a catalogue", "the sample"):
        yield f"group 100 web hits, on {kb}", kb, [("group", [row["query"], row["hits"]], {}) for row in lists]
        yield f"rerank them, on {kb}", kb, [("rerank", [_intent(row), row["hits"]], {"budget": None}) for row in lists]
        yield f"group 10 of them, on {kb}", kb, [("group", [row["query"], row["hits"][:10]], {}) for row in lists]
    people = read(data / "people" / "queries.jsonl.gz")
    yield "group whole web pages", "a catalogue", [("group", [row["query"], row["hits"]], {}) for row in people]
    texts = [story["text"] for story in news]
    batches = [("link_batch", [texts[start : start + _BATCH]], {}) for start in range(0, len(texts), _BATCH)]
    yield f"link_batch, {_BATCH} news texts", "the sample", batches
    yield "link one news text", "the sample", [("link", [text], {}) for text in texts]
    mentions = read(data / "mentions" / "dev.jsonl.gz")[::50]
    yield "link one span", "the sample", [("link", [m["text"], [(m["start"], m["end"])]], {}) for m in mentions]


def _intent(row: dict[str, Any]) -> str:
    return " ".join([row["query"], *sorted(row["hits"][0]["text"].lower().split(), key=len)[-2:]])


def take_turns(workers: dict[str, subprocess.Popen[str]], calls: list[Call]) -> dict[str, float]:
    """The median milliseconds of processor time."""
    times: dict[str, list[float]] = {version: [] for version in workers}
    for call, (version, worker) in product(calls, workers.items()):
        print(json.dumps(call), file=worker.stdin, flush=True)
        times[version].append(float(worker.stdout.readline()))
    medians = {version: round(median(own), 2) for version, own in times.items()}
    return medians | {"times as fast": round(medians["release"] / medians["now"], 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "kb", "release_python", "release_kb"):
        parser.add_argument(name, type=lambda path: Path(path).absolute())
    parser.add_argument("--only", default="", help="a part of the names of the works to time")
    arguments = parser.parse_args()
    samples, results = {"now": arguments.kb, "release": arguments.release_kb}, {}
    with tempfile.TemporaryDirectory() as folder:

        def start(version: str, *command: str | Path) -> subprocess.Popen[str]:
            # The release must not import this checkout.
            python, path = (
                (sys.executable, Path(__file__).parents[1]) if version == "now" else (arguments.release_python, "")
            )
            env = os.environ | {"PYTHONPATH": str(path), "OPENBLAS_NUM_THREADS": "1"}
            pipe = subprocess.PIPE
            return subprocess.Popen([python, *command], stdin=pipe, stdout=pipe, cwd=folder, env=env, text=True)

        for version in samples:
            catalogue = arguments.data / "ambient" / "entities.jsonl"
            start(version, "-m", "namesake", "index", catalogue, "--kb", version).communicate()
        for work, kb, calls in works(arguments.data):
            if arguments.only in work:
                workers = {v: start(v, "-c", _WORKER, samples[v] if kb == "the sample" else v) for v in samples}
                results[work] = {turn: take_turns(workers, calls) for turn in ("first", "again")}
                for worker in workers.values():
                    worker.communicate()
    report(results)


if __name__ == "__main__":
    main()
