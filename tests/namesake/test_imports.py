"""Most of a command's start is imports."""

import json
import subprocess
import sys

import pytest

from namesake import demo

SCRIPT = """
import atexit, sys
from namesake.cli import main
atexit.register(lambda: print(*(name for name, module in sys.modules.items() if module), file=sys.stderr))
main()
"""
FOR_OTHER_JOBS = {"aiohttp", "duckdb", "elasticsearch", "fastapi", "lxml", "pyarrow", "pydantic", "rich", "scipy"}


@pytest.mark.parametrize("command", [["link"], ["group", "Venus"]], ids=lambda command: command[0])
def test_a_first_answer_loads_no_library_of_another_job(demo_kb, command):
    arguments = [sys.executable, "-c", SCRIPT, *command, "--json", "--kb", demo_kb]
    done = subprocess.run(arguments, input=json.dumps(demo.search("Venus")), capture_output=True, text=True, check=True)
    assert "Venus (" in done.stdout
    of_the_other_store = {"tantivy"} if "://" in demo_kb else {"asyncio", "elastic_transport"}
    assert (FOR_OTHER_JOBS | of_the_other_store) & set(done.stderr.split()) == set()
