"""The quick part of the fault suite. `python -m benchmarks.faults` runs all of it."""

import pytest

from tests.faults import scenarios
from tests.faults.trial import Trial


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    return Trial(tmp_path_factory.mktemp("trial"), size=20)


def test_queries_go_on_through_a_reindex_and_a_rollback(trial, kb):
    assert scenarios.reindex_under_traffic(trial, kb, times=1)["queries"] > 0


def test_a_killed_build_leaves_the_kb_whole(trial, kb):
    assert sum(scenarios.killed_index(trial, kb, kills=1).values()) == 1


def test_a_killed_update_can_be_run_again(trial, kb):
    assert scenarios.killed_update(trial, kb, kills=1)["queries"] > 0


def test_a_throttled_build_completes(trial, server_url, index_name):
    assert scenarios.throttled_build(trial, f"{server_url}/{index_name}") == "completed"


def test_a_full_disk_on_the_server_is_named(trial, server_url, index_name):
    assert "flood-stage" in scenarios.full_cluster_disk(trial, f"{server_url}/{index_name}")


def test_a_full_local_disk_is_named(trial, tmp_path):
    assert "Cannot use the KB" in scenarios.full_local_disk(trial, tmp_path / "kb")
