"""Running the service."""

import asyncio
import gc
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import uvicorn
from fastapi import HTTPException
from threadpoolctl import threadpool_limits

from namesake.api.linker import Linker
from namesake.indexer.errors import InputError, StoreError
from namesake.service.access import is_loopback
from namesake.service.app import create_app
from namesake.service.dropin.indices import Indices
from namesake.service.processes import CAN_FORK, supervise
from namesake.service.responses import Refused
from namesake.service.settings import Settings

# Longer than the minute for which load balancers keep idle connections, so that none reuses one that is closing.
_KEEP_ALIVE_SECONDS = 75
_BACKLOG = 2048
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""More than a usual request makes, and few enough that failed requests' bodies, which cycles hold, do not pile up."""


def serve(linker: Linker, settings: Settings, host: str = "127.0.0.1", port: int = 8000) -> None:
    """Answer requests until interrupted. Port 0 takes a free one."""
    if not settings.api_key and not is_loopback(host):
        raise InputError(f"Other machines could reach {host!r}, so it needs an API key: set NAMESAKE_API_KEY.")
    asyncio.run(_check_fields(settings))
    _warm_up(linker)
    app = create_app(linker, settings)
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_keep_alive=_KEEP_ALIVE_SECONDS)
    config.load()
    if threading.current_thread() is threading.main_thread():
        # Uvicorn raises the signal again once it has drained. This way the caller gets to clean up after either one.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Requests are what runs in parallel: threads inside the matrix products would only fight them for the cores.
    with _listening(host, port, settings.workers if CAN_FORK else 1) as listeners, threadpool_limits(1):
        # The garbage collector then never walks what is loaded, which would take time and unshare its pages.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        jobs = [partial(uvicorn.Server(config).run, [listener]) for listener in listeners]
        with suppress(KeyboardInterrupt):
            shown = f"[{host}]" if ":" in host else host
            print(f"Namesake is at http://{shown}:{listeners[0].getsockname()[1]}", flush=True)
            if len(jobs) == 1:
                jobs[0]()
            else:
                supervise(jobs)


async def _check_fields(settings: Settings) -> None:
    """Refuses a field that an index lacks. A cluster that is down or wants a password is asked again in each search."""
    indices = Indices(settings.docs)
    for name in indices.names:
        with suppress(Refused, HTTPException):
            await indices.session(name, {}).source_fields(settings.fields)


def _warm_up(linker: Linker) -> None:
    """Loads what a linker loads on first use, so that the workers share it and the first rerank is in time."""
    texts = ["John Smith wrote a book.", "A song by John Smith."]
    with suppress(StoreError):
        linker.link_batch(texts)
        linker.rank("John Smith novelist", texts, budget=None)


@contextmanager
def _listening(host: str, port: int, workers: int) -> Iterator[list[socket.socket]]:
    """A socket for each worker. On a shared one, whichever worker wakes first takes a whole burst of connections."""
    with ExitStack() as stack:
        first = stack.enter_context(_listen(host, port, reuse_port=False))
        if workers == 1 or sys.platform != "linux":  # Only Linux spreads connections over the sockets of one port.
            yield [first] * workers
        else:
            # The first has shown that the port is free. The others would share it with another service in silence.
            port = first.getsockname()[1]
            first.close()
            yield [stack.enter_context(_listen(host, port, reuse_port=True)) for _ in range(workers)]


def _listen(host: str, port: int, reuse_port: bool) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG, reuse_port=reuse_port)
    except (OSError, OverflowError) as error:
        raise InputError(f"The service cannot listen on {host}:{port}: {error}") from error
    # Connections inherit this. Without it, asyncio's own loop holds each body back for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
