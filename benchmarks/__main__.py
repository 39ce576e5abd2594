"""Run every benchmark, one after another, and keep each one's JSON in a folder.

python -m benchmarks DATA FOLDER [--server URL]

A benchmark whose file is in the folder is not run again, so a broken run resumes.
"""

import argparse
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import drop_kb
from namesake import building
from tests.servers.nodes import running


def run_all(data: Path, folder_kb: str, server_kb: str, output: Path) -> None:
    sample = data / "enwiki-sample"
    benchmarks: dict[str, list[str | Path]] = {
        "linking.json": ["linking", data, folder_kb],
        "ablation.json": ["ablation", folder_kb, data / "mentions" / "dev.jsonl.gz"],
        "news.json": ["news", data, folder_kb],
        "grouping.json": ["grouping", data, output / "work"],
        "reranking.json": ["reranking", data, output / "work"],
        "types.json": ["entity_types", sample, *(data / "wikis").iterdir()],
        "catalogue.json": ["catalogue", *(data / "wikis").glob("gameofthrones*")],
        "editing.json": ["editing", data],
        "tagging.json": ["tagging", data, folder_kb, server_kb.rpartition("/")[0]],
        "wikitext.json": ["wikitext", *(data / "wikis").iterdir(), "--every", "7"],
        "latency.json": ["latency", data, server_kb, "--spacy"],
        "commands.json": ["commands", data, folder_kb, server_kb],
        "service.json": ["service", data, "--soak", "300"],
        "extraction.json": ["extraction", sample],
        "build.json": ["build", sample, "--kb", server_kb],
        "growth.json": ["build", sample, "--copies", "10"],
        "faults.json": ["faults"],
    }
    for kb in (folder_kb, server_kb):
        building.index([str(sample)], kb)
    output.mkdir(parents=True, exist_ok=True)
    for file, (module, *arguments) in benchmarks.items():
        if not (output / file).exists():
            print(f"Making {output / file}", file=sys.stderr)
            command = [sys.executable, "-m", f"benchmarks.{module}", *arguments]
            (output / file).write_bytes(subprocess.check_output(command))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--server", metavar="URL", help="a cluster to use, in place of one started as the tests do")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        server = arguments.server or stack.enter_context(running())[0].url
        server_kb = f"{server}/benchmark-{os.urandom(4).hex()}"
        stack.callback(drop_kb, server_kb)
        run_all(arguments.data, f"{stack.enter_context(TemporaryDirectory())}/kb", server_kb, arguments.output)


if __name__ == "__main__":
    main()
