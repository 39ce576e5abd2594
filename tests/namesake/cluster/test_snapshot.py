"""Tagging in real worker processes: this machine's, and those of a Dask cluster on loopback."""

import logging
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from distributed import LocalCluster

from namesake import StoreError, Tagged, demo
from namesake.cluster import snapshot, tagging
from namesake.indexer import workers
from namesake.ranker.kb import live
from tests.servers.relay import relay

SECRET = "s3cret-of-the-docs"
SCRIPT = """
import os, sys
import namesake
from namesake.indexer import workers

workers._WORTH_PROCESSES = 0
print("started")
children = set()
note_children = lambda *_: children.update(psutil.Process().children())
import psutil
done = namesake.load(sys.argv[1]).tag(sys.argv[2], fields=["text"], workers=2, progress=note_children)
print(done.tagged, len(children) >= 2)
"""


@pytest.fixture
def index(make):
    return make(*demo.documents() * 3, settings={"number_of_shards": 2})


@pytest.fixture
def expected(tagger):
    tagged = tagger.tag_records(demo.documents() * 3, fields=["text"])
    return {str(number): record for number, record in enumerate(tagged, 1)}


def test_a_script_without_a_main_guard_tags_in_several_processes(
    folder_kb, server_url, index, stored, expected, tmp_path
):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", folder_kb, f"{server_url}/{index}"]
    assert subprocess.check_output(command, text=True).split() == ["started", str(len(expected)), "True"]
    assert stored(index) == expected


@pytest.mark.parametrize(("short", "in_processes"), [(10, False), (1_000, True)])
def test_short_first_documents_do_not_keep_a_large_index_on_one_core(tag, make, short, in_processes, monkeypatch):
    pools = []

    def start_pool(sizes, *_):
        pools.append(workers.start_pool(sizes, workers=2))
        return pools[-1]

    monkeypatch.setattr(tagging, "start_pool", start_pool)
    tag(make(*[{"text": "Venus"}] * short, *demo.documents()))
    assert [workers.width(pool) for pool in pools] == [2 if in_processes else 1]


def test_a_worker_opens_the_kb_once_for_all_its_pages(tag, index, expected, monkeypatch):
    def travelled(value):
        return pickle.loads(pickle.dumps(value))

    class AsIfProcesses(ThreadPoolExecutor):
        def submit(self, task):
            return super().submit(lambda: travelled(travelled(task)()))

    monkeypatch.setattr(snapshot, "PAGE", 10)
    monkeypatch.setattr(tagging, "start_pool", lambda *_: AsIfProcesses(1))
    with patch.object(live, "KnowledgeBase", wraps=live.KnowledgeBase) as opened:
        assert tag(index) == Tagged(len(expected))
    assert opened.call_count == 1


def test_dask_loses_nothing_with_a_worker_and_shows_no_credential(
    tagger, server_url, index, stored, expected, monkeypatch, capfd, caplog
):
    monkeypatch.setattr(snapshot, "PAGE", 10)
    caplog.set_level(logging.INFO)
    victims, refusing = [], []

    def meddle(target, body, forward):
        if refusing and b'"slice"' in (body or b""):
            return 403, {"error": "refused"}
        answer = forward(body)
        if victims and (body or b"").startswith(b'{"index"'):
            while victims:  # Both, so that one dies between its write and the answer.
                victims.pop().process.process._process.kill()
        return answer

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.INFO}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as dask, relay(server_url, meddle) as url:
        docs = f"{url.replace('://', f'://user:{SECRET}@')}/{index}"
        victims += dask.workers.values()
        assert tagger.tag(docs, fields=["text"], scheduler=dask.scheduler_address) == Tagged(len(expected))
        refusing.append(True)
        with pytest.raises(StoreError, match="refused") as raised:
            tagger.tag(docs, fields=["text"], into="other", scheduler=dask.scheduler_address)
        story = repr([dask.scheduler.transition_log, dask.scheduler.get_events(), dask.get_logs()])
    assert stored(index) == expected
    assert not victims
    shown = story + caplog.text + "".join(capfd.readouterr()) + str(raised.value)
    assert "namesake" in story
    assert SECRET not in shown
    assert "Basic " not in shown
