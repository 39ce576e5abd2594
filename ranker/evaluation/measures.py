"""The measures of groups and of rankings."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb, log2


def adjusted_rand(gold: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    """Agreement on pairs, corrected for chance (Hubert and Arabie, 1985). It needs two items."""
    both, left, right = (
        sum(comb(size, 2) for size in Counter(labels).values())
        for labels in (zip(gold, found, strict=True), gold, found)
    )
    chance = left * right / comb(len(gold), 2)
    room = (left + right) / 2 - chance
    return (both - chance) / room if room else 1.0


def bcubed(gold: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    """The F1 of each item's precision and recall (Bagga and Baldwin, 1998)."""
    both, left, right = Counter(zip(gold, found, strict=True)), Counter(gold), Counter(found)
    precision = sum(size * size / right[group] for (_, group), size in both.items()) / len(gold)
    recall = sum(size * size / left[label] for (label, _), size in both.items()) / len(gold)
    return 2 * precision * recall / (precision + recall)


def ndcg(ratings: Sequence[float], judged: Sequence[float], depth: int = 10) -> float:
    """Of the hits' ratings in order, against the best order of all that are `judged` (Järvelin and Kekäläinen, 2002).

    The gain is `2 ** rating - 1`, as in Elasticsearch's `_rank_eval`.
    """

    def dcg(order: Sequence[float]) -> float:
        return sum((2**rating - 1) / log2(rank + 2) for rank, rating in enumerate(order[:depth]))

    ideal = dcg(sorted(judged, reverse=True))
    return dcg(ratings) / ideal if ideal else 0.0


def reciprocal_rank(ratings: Sequence[float]) -> float:
    """Of the first hit that is rated above 0."""
    return next((1 / rank for rank, rating in enumerate(ratings, 1) if rating > 0), 0.0)


def sign_test(wins: int, losses: int) -> float:
    """The probability of at least so many wins, were each win and loss the toss of a coin."""
    tosses = wins + losses
    return sum(comb(tosses, heads) for heads in range(wins, tosses + 1)) / (1 << tosses)
