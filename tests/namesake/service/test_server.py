"""Starting and stopping the service, and its worker processes."""

import socket
import subprocess
from collections import defaultdict
from contextlib import contextmanager

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from namesake import InputError
from namesake.cli import app
from namesake.service import Settings, serve
from tests.namesake.cli.processes import NAMESAKE, serving

FRESH_CONNECTIONS = httpx.Limits(max_keepalive_connections=0)


def test_a_port_in_use_is_a_clear_error_even_if_it_could_be_shared(linker):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken, pytest.raises(InputError, match="listen"):
        serve(linker, Settings(workers=2), port=taken.getsockname()[1])


def test_a_mistyped_field_is_named_at_the_start_and_in_a_search(linker, start, server_url, news):
    settings = {"docs": [f"{server_url}/{news}"], "fields": ["title", "txet"]}
    with pytest.raises(InputError, match=r"no field 'txet'.*text"):
        serve(linker, Settings(**settings), port=0)
    assert "no field 'txet'" in httpx.get(f"{start(**settings)}/page/search?q=Venus", timeout=60).json()["error"]


@pytest.mark.parametrize(("variable", "port"), [("tcp://127.0.0.1:80", 8000), ("8080", 8080)])
def test_the_address_that_kubernetes_sets_is_not_taken_for_a_port(monkeypatch, variable, port):
    monkeypatch.setenv("NAMESAKE_PORT", variable)
    assert app.get_command(None, "serve").make_context("serve", []).params["port"] == port


def test_a_terminated_service_lets_its_caller_clean_up(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with serving("demo", "--serve") as url:
        assert httpx.get(f"{url}/readyz", timeout=60).status_code == 200
        assert list(tmp_path.glob("namesake-demo-*"))
    assert not list(tmp_path.glob("namesake-demo-*"))


@contextmanager
def two_workers(kb):
    command = [*NAMESAKE, "serve", "--kb", kb, "--workers", "2", "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, timeout=60, limits=FRESH_CONNECTIONS) as http:
                yield process, http
        finally:
            if process.poll() is None:
                process.terminate()


def look_up(http, times):
    for _ in range(times):
        assert len(http.get("/v1/lookup?name=Venus").json()) > 1


def metrics(http):
    found = defaultdict(dict)
    for family in text_string_to_metric_families(http.get("/metrics").text):
        for name, labels, value, *_ in family.samples:
            found[name][labels.get("route") or labels.get("worker")] = value
    return found


def test_workers_report_together_and_outlive_each_other(folder_kb, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with two_workers(folder_kb) as (process, http):
        look_up(http, 20)
        first, second = process.children()
        first.kill()
        look_up(http, 20)
        reported = metrics(http)
        # A request is counted just after its answer has left, so the kill and the report may each miss one.
        assert 38 <= reported["namesake_request_seconds_count"]["/v1/lookup"] <= 40
        assert set(reported["process_resident_memory_bytes"]) == {"0", "1"}
        workers = process.children()
        assert len(workers) == 2 and second in workers and first not in workers
    assert process.wait() == 0
    assert not any(worker.is_running() for worker in workers)
    assert not list(tmp_path.iterdir())


def test_workers_stop_when_their_supervisor_is_killed(folder_kb, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with two_workers(folder_kb) as (process, http):
        look_up(http, 10)
        process.kill()
        assert process.stdout.read() == ""  # It ends when the last process that holds the pipe has.
        with pytest.raises(httpx.ConnectError):
            look_up(http, 1)
