"""Work spread over every core, or over a Dask cluster, in bounded memory."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from importlib import import_module
from typing import TypeVar, cast

from namesake.indexer.dask_pool import DaskPool
from namesake.indexer.errors import NamesakeError

T = TypeVar("T")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_WORTH_PROCESSES = 1 << 20


def start_pool(sizes: Iterable[int | None], scheduler: str | None = None, workers: int | None = None) -> Executor:
    """The Dask cluster of `scheduler`, or else this machine's cores, for inputs of `sizes` bytes, if known."""
    if scheduler:
        return DaskPool(scheduler)
    # Starting processes would take small inputs longer than their work, and a daemon, as in Celery, may start none.
    small = sum(_WORTH_PROCESSES if size is None else size for size in sizes) < _WORTH_PROCESSES
    if small or workers == 1 or multiprocessing.current_process().daemon:
        return ThreadPoolExecutor(1)
    # Unlike the standard pool, loky does not run the user's script again in each process.
    processes = import_module("loky").ProcessPoolExecutor
    # OpenBLAS would start a thread for each core in each worker, and they would all fight for the cores.
    start = {"initializer": _serve_parent, "initargs": (os.getpid(),), "env": {"OPENBLAS_NUM_THREADS": "1"}}
    return cast(Executor, processes(workers or CORES, **start))


def width(pool: Executor) -> int:
    """How many tasks it runs at once."""
    return int(getattr(pool, "_max_workers", 1))


def in_order(pool: Executor, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
    """The results of picklable tasks, of which only a few run ahead of the consumer."""
    pending: deque[Future[T]] = deque()
    try:
        for task in tasks:
            pending.append(pool.submit(task))
            if len(pending) > 2 * width(pool):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise NamesakeError("A worker process ended abruptly. Did the machine run out of memory?") from error
    finally:
        for future in pending:
            future.cancel()


def _serve_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    gc.set_threshold(200_000)  # A batch is a great many small objects and no cycles.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
