"""Waiting for work only so long."""

import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, LifoQueue, SimpleQueue
from typing import TypeVar

from namesake.ranker.deadline import checkpoint, until

T = TypeVar("T")
Inbox = SimpleQueue[Callable[[], None] | None]

MOST_AT_ONCE = 8
"""It bounds threads and memory. Work holds the GIL but for its requests to the KB, so more would gain nothing."""


class Budget:
    """Work runs in a thread that keeps neither the caller nor the process waiting. Late, it stops at a checkpoint."""

    def __init__(self) -> None:
        # The inbox of each idle thread, or None for one that is yet to be started. The last used has warm caches.
        self._idle: LifoQueue[Inbox | None] = LifoQueue()
        for _ in range(MOST_AT_ONCE):
            self._idle.put(None)

    def run(self, work: Callable[[], T], seconds: float) -> T:
        """The result or error of `work`, or else TimeoutError. The wait for a thread counts."""
        seconds = min(seconds, threading.TIMEOUT_MAX)
        deadline = time.monotonic() + seconds
        inbox = self._idle_thread(seconds)
        future: Future[T] = Future()

        def finish() -> None:
            try:
                with until(deadline):
                    checkpoint()
                    future.set_result(work())
            except TimeoutError:
                # Its traceback would keep the work's arrays alive until the next garbage collection.
                future.set_exception(TimeoutError())
            except Exception as error:
                future.set_exception(error)
            finally:
                self._idle.put(inbox)

        inbox.put(finish)
        return future.result(deadline - time.monotonic())

    def _idle_thread(self, seconds: float) -> Inbox:
        with suppress(Empty):
            if seconds > 0:
                return self._idle.get(timeout=seconds) or self._new_thread()
        raise TimeoutError

    def _new_thread(self) -> Inbox:
        """Not of a ThreadPoolExecutor, whose threads Python waits for when it exits."""
        inbox = Inbox()
        threading.Thread(target=_serve, args=(inbox,), name="namesake-rerank", daemon=True).start()
        weakref.finalize(self, inbox.put, None)
        return inbox


def _serve(inbox: Inbox) -> None:
    while job := inbox.get():
        job()
        del job  # It holds the budget, which must be free to end this thread.
