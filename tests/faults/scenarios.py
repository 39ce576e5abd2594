"""Each scenario asserts that nothing was lost or mixed, and returns what it counted."""

import random
import resource
import time
from collections import Counter
from unittest.mock import patch

import namesake
from namesake.indexer.errors import StoreError
from namesake.indexer.store import open_store
from namesake.indexer.store.connection import connect, split_url
from namesake.indexer.store.elastic import lease
from namesake.indexer.store.versions import live_index, rollback
from namesake.indexer.update import update
from tests.faults.trial import SHORT_LEASE, command, kill_after, run
from tests.indexer.build.kbs import contents
from tests.servers.relay import relay, throttling

short_lease = patch.object(lease, "SECONDS", SHORT_LEASE)


def reindex_under_traffic(trial, kb, times):
    expected = set(trial.build(kb, 0))
    with trial.traffic(kb) as (answers, errors):
        for number in range(1, times + 1):
            run("index", trial.editions[number % 2], "--kb", kb)
            expected.update(trial.answers(namesake.load(kb)))
        rollback(open_store(kb))
        time.sleep(1)
    assert errors == []
    assert set(answers) == expected
    assert len(expected) == 4, "two questions to two editions"
    return {"queries": len(answers)}


@short_lease
def killed_index(trial, kb, kills):
    first = trial.build(kb, 0)
    seconds = run("index", trial.editions[1], "--kb", kb)
    whole = [first, trial.answers(namesake.load(kb))]
    outcomes, points, edition = Counter(), random.Random(0), 1
    while outcomes.total() < kills:
        edition = 1 - edition
        with command("index", trial.editions[edition], "--kb", kb) as process:
            if kill_after(process, points.uniform(0, seconds)):
                answers = trial.answers(namesake.load(kb))
                assert answers in whole
                outcomes["after" if answers == whole[edition] else "before"] += 1
            else:
                seconds *= 0.9
            assert trial.build(kb, edition) == whole[edition]
        assert len(open_store(kb).versions()) == 2
    return dict(outcomes)


@short_lease
def killed_update(trial, kb, kills):
    def state():
        return contents(live_index(store), trial.titles), trial.answers(namesake.load(kb))

    store, outcomes, points, queries = open_store(kb), Counter(), random.Random(0), 0
    trial.build(kb, 1)
    before = state()
    seconds = run("update", trial.additions, "--kb", kb)
    unbroken = state()
    assert unbroken != before
    while outcomes.total() < kills:
        trial.build(kb, 1)
        with trial.traffic(kb) as (answers, errors), command("update", trial.additions, "--kb", kb) as process:
            if kill_after(process, points.uniform(0, seconds)):
                outcomes["in a step" if live_index(store).read_assets(["journal"]) else "between steps"] += 1
            else:
                seconds *= 0.9
        queries += len(answers)
        update(store, [str(trial.additions)])
        assert errors == []
        assert state() == unbroken
    return {**outcomes, "queries": queries}


def disturbed_build(trial, kb, disturb=lambda: None, through=None):
    """`disturb` is called as the documents begin to arrive. Returns "completed", or the error."""
    store, pending = open_store(kb), [disturb]
    expected = trial.build(kb, 0), live_index(store).count()
    try:
        trial.build(through or kb, 1, progress=lambda stage, *_: stage == "Indexing" and pending and pending.pop()())
        outcome = "completed"
    except StoreError as error:
        outcome = str(error)
    assert not pending
    found = trial.answers(namesake.load(kb)), live_index(store).count()
    if outcome == "completed":
        expected = trial.build(kb, 1), live_index(store).count()
    assert found == expected
    return outcome


def throttled_build(trial, kb):
    url, name = split_url(kb)
    with relay(url, throttling(random.Random(0))) as throttled:
        return disturbed_build(trial, kb, through=f"{throttled}/{name}")


def restarted_server(trial, kb, node):
    def restart():
        node.kill()
        node.start()

    return disturbed_build(trial, kb, restart)


def full_cluster_disk(trial, kb):
    """Sets the block that a server sets when its disk passes the flood stage."""

    def block():
        url, name = split_url(kb)
        path = f"/{name}-{open_store(kb).versions()[-1]}/_settings"
        connect(url).request("PUT", path, {"index.blocks.read_only_allow_delete": True})

    return disturbed_build(trial, kb, block)


def full_local_disk(trial, kb):
    """No file may grow past 100 KB."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        return disturbed_build(trial, kb, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1])))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def killed_node(trial, nodes, on_one_node):
    kb = "http://" + ",".join(node.url.removeprefix("http://") for node in nodes) + "/wiki"
    cluster = connect(split_url(kb)[0])
    with patch.dict("os.environ", NAMESAKE_KB_SHARDS="3", NAMESAKE_KB_REPLICAS="1"):
        assert trial.build(kb, 0) == on_one_node
    cluster.request("GET", "/_cluster/health", params={"wait_for_status": "green", "timeout": "25s"})
    state = cluster.request("GET", "/_cluster/state/master_node,nodes")
    (master,) = (node for node in nodes if node.folder.name == state["nodes"][state["master_node"]]["name"])
    with trial.traffic(kb) as (answers, errors):
        time.sleep(5)
        master.kill()
        time.sleep(15)
    assert errors == []
    assert set(answers) == set(on_one_node)
    return {"queries": len(answers)}


def security(trial, server):
    def error_of(kb):
        with command("status", "--kb", kb) as process:
            _, error = process.communicate()
        assert process.returncode > 0
        assert not any(secret in error for secret in ("Traceback", server.password))
        return error.strip()

    kb = f"{server.url_as('builder')}/wiki"
    with patch.dict("os.environ", NAMESAKE_KB_CA_CERTS=server.ca_certs):
        assert trial.build(kb, 0) == trial.answers(namesake.load(f"{server.url_as('reader')}/wiki"))
        wrong_password = error_of(kb.replace(server.password, f"{server.password}!"))
    return {"wrong password": wrong_password, "untrusted certificate": error_of(kb)}
