"""Past its capacity the service sheds load."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest

from namesake import demo
from namesake.service import queueing
from namesake.service.queueing import THREADS, Overloaded, Queue


def test_a_call_that_waits_too_long_is_dropped_and_one_that_runs_long_is_not():
    async def scenario():
        queue, release, ran = Queue(1), threading.Event(), []
        running = asyncio.create_task(queue.run(release.wait, patience=0.01))
        await asyncio.sleep(0)
        with pytest.raises(Overloaded):
            await queue.run(lambda: ran.append("dropped"), patience=0.05)
        release.set()
        assert await running
        await queue.run(lambda: ran.append("served"), patience=0)
        assert ran == ["served"]

    asyncio.run(scenario())


def test_an_urgent_call_passes_those_that_can_wait():
    async def scenario():
        queue, started, release, ran = Queue(1), threading.Event(), threading.Event(), []
        calls = [asyncio.create_task(queue.run(lambda: (started.set(), release.wait()), patience=60))]
        await asyncio.to_thread(started.wait)
        calls += [asyncio.create_task(queue.run(partial(ran.append, each), patience=each)) for each in (600, 500, 60)]
        await asyncio.sleep(0)
        release.set()
        await asyncio.gather(*calls)
        assert ran == [60, 500, 600]

    asyncio.run(scenario())


def test_a_call_that_would_wait_too_long_is_refused_without_waiting():
    async def scenario():
        queue, release = Queue(1), threading.Event()
        queue._mean_duration = 25
        ahead = [asyncio.create_task(queue.run(release.wait, patience=60)) for _ in range(4)]
        await asyncio.sleep(0)
        with pytest.raises(Overloaded):
            queue.run(int, patience=60).send(None)
        release.set()
        assert all(await asyncio.gather(*ahead))

    asyncio.run(scenario())


def test_a_busy_service_refuses_calls_keeps_the_order_of_reranks_and_stays_alive(start, monkeypatch):
    monkeypatch.setattr(queueing, "LONGEST_WAIT", 0.2)
    entered, release = threading.Semaphore(0), threading.Event()

    def stuck_search(query, size):
        entered.release()
        release.wait(60)
        return []

    rerank = {"query": "john williams wrestling", "documents": demo.search("John Williams")}
    with httpx.Client(base_url=start(search=stuck_search, budget=0.1), timeout=60) as http:
        with ThreadPoolExecutor(THREADS) as callers:
            for _ in range(THREADS):
                callers.submit(http.get, "/page/search?q=Venus")
                assert entered.acquire(timeout=60)
            refused, kept = http.get("/v1/lookup?name=Venus"), http.post("/v1/rerank", json=rerank).json()
            probes = [http.get(path).status_code for path in ("/healthz", "/readyz", "/metrics")]
            release.set()
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert kept["namesake"]["reason"] == refused.json()["error"] == "The service is overloaded."
        assert [result["index"] for result in kept["results"]] == list(range(len(rerank["documents"])))
        assert probes == [200] * 3
        assert http.get("/v1/lookup?name=Venus").status_code == 200
