"""From probabilities to groups. scipy has both linkages, but takes longer to import than a command takes to answer."""

import numpy as np

from namesake.indexer.text.bags import Floats, Indices


def average_link(similarities: Floats, cut: float) -> Indices:
    """A cluster for each item, from (items, items). Clusters merge down to a mean similarity of `cut`.

    This is the nearest-neighbour chain (Murtagh, 1983), which merges two clusters once each is the other's nearest.
    """
    means, sizes, roots = similarities.copy(), [1] * len(similarities), list(range(len(similarities)))
    np.fill_diagonal(means, -np.inf)
    rows, columns = list(means), list(means.T)
    for first in range(len(means)):
        while sizes[first]:
            chain = [first]
            while chain:
                row = rows[chain[-1]]
                nearest = int(row.argmax())
                if row[nearest] < cut:  # No merge can raise it again.
                    sizes[chain.pop()] = 0
                elif len(chain) > 1 and row[chain[-2]] >= row[nearest]:
                    kept, gone = sorted([chain.pop(), chain.pop()])
                    share = sizes[gone] / (sizes[kept] + sizes[gone])
                    rows[kept][:] = columns[kept][:] = rows[kept] * (1 - share) + rows[gone] * share
                    columns[gone].fill(-np.inf)
                    sizes[kept], sizes[gone], roots[gone] = sizes[kept] + sizes[gone], 0, kept
                else:
                    chain.append(nearest)
    for item, root in enumerate(roots):
        roots[item] = roots[root]
    return np.unique(roots, return_inverse=True)[1]


def single_link_levels(similarities: Floats) -> Floats:
    """(items, items): the similarity at which single link would join each two. The diagonal means nothing.

    In the order in which Prim's algorithm reaches the items, that is the weakest step between them.
    """
    size = len(similarities)
    open_, best = similarities.copy(), np.full(size, -np.inf, np.float32)
    order, steps, item = [], [], 0
    for _ in range(size):
        order.append(item)
        steps.append(best[item])
        open_[:, item] = best[item] = -np.inf
        item = int(np.maximum(best, open_[item], out=best).argmax())
    later = np.arange(size)[:, None] > np.arange(size)
    levels = np.minimum.accumulate(np.where(later, np.array(steps)[:, None], np.inf))
    places = np.argsort(order)
    symmetric: Floats = np.minimum(levels, levels.T).take(places, axis=0).take(places, axis=1)
    return symmetric


def assign(clusters: Indices, entities: Floats, nil_weight: float, pull: Floats) -> Indices:
    """Each hit's entity, by its cluster's probabilities times the roots of its own (hits, entities).

    `pull` (hits,) is the power of the cluster's probabilities and of `nil_weight`, from 0 to 1.
    A hit for which NIL wins gets the number of entities plus that of its cluster.
    """
    known = entities.shape[1]
    weights = (nil_weight + (1 - nil_weight) / np.bincount(clusters)[clusters]) ** pull
    answers = np.column_stack([entities, weights * (1 - entities.sum(axis=1)).clip(0)])
    members = np.equal.outer(np.arange(clusters.max() + 1), clusters).astype(np.float32)
    best = (np.sqrt(answers) * (members @ answers)[clusters] ** pull[:, None]).argmax(axis=1)
    senses: Indices = np.where(best < known, best, known + clusters)
    return senses
