import json
from typing import NamedTuple

import pytest

from namesake import demo
from namesake.cli import main


class Ran(NamedTuple):
    status: int | str
    """The exit code, or the message of a failure."""
    out: str
    err: str


class Cli:
    """Runs commands in this process."""

    def __init__(self, capture):
        self._capture = capture

    def run(self, *arguments):
        with pytest.raises(SystemExit) as end:
            main([str(argument) for argument in arguments])
        return Ran(end.value.code, *self._capture.readouterr())

    def text(self, *arguments):
        ran = self.run(*arguments)
        assert ran.status == 0
        return ran.out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"))

    def error(self, *arguments):
        ran = self.run(*arguments)
        assert ran.out == ""
        assert ran.status.startswith("Error: ")
        return ran.status


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Cli(capsys)


@pytest.fixture
def on_demo(cli, demo_kb, monkeypatch):
    """On each store in turn."""
    monkeypatch.setenv("NAMESAKE_KB", demo_kb)
    return cli


@pytest.fixture
def on_folder(cli, folder_kb, monkeypatch):
    """For what no store can change."""
    monkeypatch.setenv("NAMESAKE_KB", folder_kb)
    return cli


@pytest.fixture
def hits_file(tmp_path):
    path = tmp_path / "hits.json"
    path.write_text(json.dumps(demo.search("John Williams")))
    return path
