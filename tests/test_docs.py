"""The examples of the README and docs/ work as they are printed.

A page's `python` and `console` blocks run in order, in a folder with the demo's `kb`, `wiki.xml` and `hits.json`.
A block after the line `<!-- not run -->` is left out. The addresses that the docs use stand for servers of the tests.
"""

import ast
import asyncio
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from namesake import Linker, demo
from namesake.cli import main
from tests.namesake.cli.processes import serving

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?<!<!-- not run -->\n)^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
CLUSTER, SERVICE = "http://localhost:9200", "http://127.0.0.1:8000"
PATIENCE = 60
"""The budget of a rerank, so that a busy machine changes no order."""


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.fixture
def examples(request, own_kb, tmp_path, monkeypatch):
    """A page's blocks, pointed at the servers that they need."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(demo.WIKI, "wiki.xml")
    Path("hits.json").write_text(json.dumps(demo.search("John Williams")))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for method in (Linker.rank, Linker.rerank):
        monkeypatch.setitem(method.__kwdefaults__, "budget", PATIENCE)
    found = blocks(request.param)
    code = "".join(block for _, block in found)
    if CLUSTER not in code and SERVICE not in code:
        yield found
        return
    cluster, url, kb, articles = map(request.getfixturevalue, ["cluster", "server_url", "server_kb", "index_name"])
    names = {"wiki": kb.rpartition("/")[2], "articles": articles}
    documents = [({"index": {"_id": document["id"]}}, document) for document in demo.documents()]
    cluster.bulk(articles, documents, params={"refresh": "true"})
    with ExitStack() as stack:
        options = "--docs", f"{url}/{articles}", "--budget", str(PATIENCE)
        service = stack.enter_context(serving("serve", *options)) if SERVICE in code else ""

        def pointed(block):
            renamed = re.sub(r'(9200/|")(wiki|articles)(?=["\s])', lambda name: name[1] + names[name[2]], block)
            return renamed.replace(CLUSTER, url).replace(SERVICE, service)

        yield [(language, pointed(block)) for language, block in found]


@pytest.mark.parametrize("examples", list(filter(blocks, PAGES)), indirect=True, ids=lambda page: page.name)
def test_examples_print_what_the_page_shows(examples, capsys):
    namespace = {"__name__": "example"}
    with asyncio.Runner() as runner:
        for language, block in examples:
            if language == "python":
                result = eval(compile(block, "<example>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), namespace)
                if inspect.iscoroutine(result):
                    runner.run(result)
                assert_shown(re.findall(r"# => (.*)", block), capsys.readouterr().out)
            else:
                for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                    assert_shown(shown.splitlines(), run(command, capsys))


def run(command, capsys):
    """What it prints. Only a command that needs a shell gets a process of its own, which is slow to start."""
    words = shlex.split(command)
    if words[0] != "namesake" or {"|", ">", "<"} & set(words):
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stderr + done.stdout
    with pytest.raises(SystemExit) as end:
        main(words[1:])
    assert end.value.code == 0
    printed = capsys.readouterr()
    return printed.err + printed.out


def assert_shown(lines, printed):
    """In order. Spacing is free, `...` stands for any text, and a decimal or a percentage for any other."""
    position, printed = 0, comparable(printed)
    for part in filter(None, (comparable(part) for line in lines for part in line.split("..."))):
        assert part in printed[position:]
        position = printed.index(part, position) + len(part)


def comparable(text):
    return re.sub(r"[-+]?\d+\.\d+%?|\d+%", "N", " ".join(text.split()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / (path or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
