"""Real services on loopback, over the demo's KB."""

import socket
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
import uvicorn

import namesake
from namesake import demo
from namesake.service.app import create_app
from namesake.service.settings import Settings


@pytest.fixture(scope="package")
def linker(folder_kb):
    return namesake.load(folder_kb)


@contextmanager
def _running(linker, **settings):
    app = create_app(linker, Settings(**{"budget": 60, **settings}))  # A busy machine must not change an order.
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def start(linker):
    """Starts a service with the given settings, and returns its URL."""
    with ExitStack() as stack:
        yield lambda linker=linker, **settings: stack.enter_context(_running(linker, **settings))


@pytest.fixture(scope="package")
def demo_url(linker):
    with _running(linker, search=demo.search, examples=demo.NAMES) as url:
        yield url


@pytest.fixture(scope="package")
def http(demo_url):
    with httpx.Client(base_url=demo_url, timeout=60) as client:
        yield client
