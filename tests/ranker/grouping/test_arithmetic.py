import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from namesake.ranker.grouping.clustering import average_link, single_link_levels
from namesake.ranker.grouping.matrix import TermMatrix


@pytest.mark.parametrize("size", [2, 3, 10, 80])
def test_both_linkages_agree_with_scipy(size):
    values = np.random.default_rng(size).random(size * (size - 1) // 2, np.float32)
    ours = average_link(squareform(values), 0.55)
    theirs = hierarchy.fcluster(hierarchy.linkage(1 - values, "average"), 0.45, "distance")
    assert ((ours[:, None] == ours) == (theirs[:, None] == theirs)).all()
    levels = 1 - hierarchy.cophenet(hierarchy.linkage(1 - values, "single"))
    assert squareform(single_link_levels(squareform(values)), checks=False) == pytest.approx(levels, abs=1e-6)


def test_equal_similarities_make_one_cluster():
    assert average_link(np.full((6, 6), 0.7, np.float32), 0.5).tolist() == [0] * 6


@pytest.mark.parametrize("size", [1, 5, 200])
def test_products_are_those_of_the_dense_matrix(size):
    random = np.random.default_rng(size)
    hits, terms = np.sort(random.integers(size, size=2_000)), (random.zipf(1.3, 2_000) % 500).astype(np.uint32)
    matrix, dense = TermMatrix(hits, terms, terms != 1, size), np.zeros((size, 500))
    np.add.at(dense, (hits, terms), terms != 1)
    apart, expected = ~np.eye(size, dtype=bool), np.log2(1 + dense) @ np.log2(1 + dense).T
    assert matrix.products(matrix.counts)[apart] == pytest.approx(expected[apart], rel=1e-4)
