import gc
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from namesake.api.budget import MOST_AT_ONCE, Budget
from namesake.ranker.deadline import checkpoint


def test_late_work_stops_at_its_next_checkpoint_and_its_thread_ends_with_the_budget():
    threads = []

    def endless():
        threads.append(threading.current_thread())
        while True:
            checkpoint()
            time.sleep(0.001)

    with pytest.raises(TimeoutError):
        Budget().run(endless, 0.3)
    gc.collect()
    threads[0].join(30)
    assert not threads[0].is_alive()


def test_work_that_cannot_stop_is_bounded_and_the_queue_gives_up():
    budget, release, started = Budget(), threading.Event(), threading.Semaphore(0)

    def stuck():
        started.release()
        return release.wait()

    with ThreadPoolExecutor(MOST_AT_ONCE) as callers:
        calls = [callers.submit(budget.run, stuck, 60) for _ in range(MOST_AT_ONCE)]
        assert all(started.acquire(timeout=30) for _ in calls)
        with pytest.raises(TimeoutError):
            budget.run(stuck, 0.02)
        release.set()
    assert all(call.result() for call in calls)
    assert not started.acquire(blocking=False)
    assert budget.run(lambda: "served", 60) == "served"
