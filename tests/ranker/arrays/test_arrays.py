import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesake.ranker.arrays.keys import Keys, equal_pairs
from namesake.ranker.arrays.runs import Runs


@given(st.sets(st.integers(0, 2**63 - 1) | st.integers(0, 50)), st.lists(st.integers(0, 60)), st.sampled_from([1, 200]))
def test_keys_find_what_a_set_holds(keys, others, repeats):
    ordered, wanted = sorted(keys), [*others, *keys] * repeats
    found, places = Keys(np.array(ordered, np.int64)).find(np.array(wanted, np.int64))
    assert list(zip(found, places, strict=True)) == [(n, ordered.index(k)) for n, k in enumerate(wanted) if k in keys]


HASHES = st.lists(st.integers(0, 9).map(lambda n: n * 2**28) | st.integers(0, 9))


@given(HASHES, HASHES)
def test_equal_pairs_are_all_found_once(left, right):
    found = zip(*equal_pairs(np.array(left, np.uint32), np.array(right, np.uint32)), strict=True)
    assert sorted(found) == [(i, j) for i, a in enumerate(left) for j, b in enumerate(right) if a == b]


@given(st.lists(st.lists(st.integers(-200, 200), max_size=4), max_size=5))
def test_each_run_and_its_extra_answer_share_one_probability(groups):
    runs = Runs(np.array([len(group) for group in groups], int))
    scores = np.array([score for group in groups for score in group], np.float32)
    shares, nobody = runs.softmax(scores, np.zeros(len(groups), np.float32))
    assert runs.sum(shares) + nobody == pytest.approx(np.ones(len(groups)))
    assert [scores[row] if row >= 0 else None for row in runs.best(scores)] == [max(g, default=None) for g in groups]
