"""The threads on which the linker runs, and the queue before them, which sheds the load that they cannot carry."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from queue import PriorityQueue
from typing import Any, ParamSpec, TypeVar

from namesake.api.linker import Linker
from namesake.ranker.hits.results import Ranking
from namesake.ranker.hits.shapes import Hits, unwrap
from namesake.ranker.reranking.ranking import unchanged

P = ParamSpec("P")
T = TypeVar("T")

THREADS = 3
"""A few threads let short calls pass one that is long, or that waits for the store."""
TURN = 0.04
"""The seconds that a call waits for the one before it to end. Calls that overlap fight for the GIL, and all lose."""
LONGEST_WAIT = 1.0
"""The seconds that a call without a budget may wait for a thread."""
_SMOOTHING = 0.1
"""The weight of the latest call in the moving average of the calls' durations."""


class Overloaded(Exception):
    def __init__(self) -> None:
        super().__init__("The service is overloaded.")


@dataclass(frozen=True, order=True)
class _Job:
    deadline: float
    """For its start."""
    future: Future[Any] = field(compare=False)
    call: Callable[[], Any] = field(compare=False)


class Queue:
    """The earliest deadline goes first, so that a search's rerank passes the calls that can wait."""

    def __init__(self, threads: int) -> None:
        self._threads, self._pool = threads, ThreadPoolExecutor(threads, "linker")
        self._waiting: PriorityQueue[_Job] = PriorityQueue()
        self._deadlines: list[float] = []
        """Of the unfinished calls. Only the event loop touches it."""
        self._next_in_turn, self._latest_done = threading.Lock(), threading.Event()
        self._latest_done.set()
        self._mean_duration = 0.0
        """The seconds for which a call holds a thread, its wait for the turn included."""

    async def run(self, call: Callable[[], T], patience: float) -> T:
        """The call's result, or Overloaded if it would not start within `patience` seconds, or does not."""
        job = _Job(time.monotonic() + patience, Future(), call)
        ahead = sum(deadline <= job.deadline for deadline in self._deadlines) - self._threads
        if ahead * self._mean_duration / self._threads > patience:
            raise Overloaded
        finished: asyncio.Future[T] = asyncio.wrap_future(job.future)
        # Only a job that has not started can be cancelled.
        expiry = asyncio.get_running_loop().call_later(patience, job.future.cancel) if self._deadlines else None
        self._deadlines.append(job.deadline)
        self._waiting.put(job)
        self._pool.submit(self._serve_next)
        try:
            await asyncio.wait([finished])
        finally:
            self._deadlines.remove(job.deadline)
            if expiry:
                expiry.cancel()
        if finished.cancelled():
            raise Overloaded
        return finished.result()

    def _serve_next(self) -> None:
        started = time.monotonic()
        with self._next_in_turn:
            self._latest_done.wait(TURN)
            self._latest_done.set()  # A long call holds the next one back only once.
            job = self._waiting.get()
            if not job.future.set_running_or_notify_cancel():
                return
            done = self._latest_done = threading.Event()
        try:
            job.future.set_result(job.call())
        except BaseException as error:
            job.future.set_exception(error)
        self._mean_duration += _SMOOTHING * (time.monotonic() - started - self._mean_duration)
        done.set()


_QUEUE = Queue(THREADS)


async def work(call: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return await _QUEUE.run(partial(call, *args, **kwargs), LONGEST_WAIT)


async def rank_in_time(linker: Linker, query: str, hits: Hits, *, budget: float, **options: Any) -> Ranking:
    """`linker.rank`, with the wait counted in the budget. Under overload, the engine's order."""
    deadline = time.monotonic() + budget

    def rank() -> Ranking:
        return linker.rank(query, hits, budget=round(max(deadline - time.monotonic(), 0), 3), **options)

    try:
        # A rerank that starts later is likely to be cut short, and its work lost.
        return await _QUEUE.run(rank, budget / 2)
    except Overloaded as error:
        return unchanged(unwrap(hits), str(error))
