"""How reranking and grouping do on a user's own judged queries and labelled lists."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any, NamedTuple

from namesake.indexer.errors import InputError
from namesake.indexer.progress import Progress
from namesake.ranker.evaluation.measures import adjusted_rand, bcubed, ndcg, reciprocal_rank, sign_test
from namesake.ranker.hits.results import Group, Ranking
from namesake.ranker.settings import WEIGHT

WEIGHTS = sorted({0.2, 0.4, 0.6, 0.8, 1.0, WEIGHT})


class Judged(NamedTuple):
    query: str
    hits: list[Any]
    ratings: list[float]
    """Of each hit; 0 if it was not judged."""
    judged: list[float]
    """Of every judged document, found or not."""


class Labelled(NamedTuple):
    query: str
    hits: list[Any]
    labels: Mapping[int, str]
    """By position. Hits on one namesake share a label, which is its title if the KB has it."""


@dataclass(frozen=True)
class WeightScore:
    weight: float
    """0 is the engine's own order."""
    ndcg: float
    mrr: float
    won: list[str]
    """The queries whose nDCG rose, most first."""
    lost: list[str]
    p_value: float
    """Of so many wins, were wins and losses as likely."""


@dataclass(frozen=True)
class RerankingEvaluation:
    queries: int
    scores: list[WeightScore]
    default_weight: float
    best_weight: float
    """By nDCG, and among equals the lowest."""


@dataclass(frozen=True)
class GroupingEvaluation:
    """Means over the lists, on their labelled hits."""

    lists: int
    adjusted_rand: float
    bcubed: float
    accuracy: float
    """The share of hits whose group's entity has their label for its title or id."""


def evaluate_reranking(
    searches: Sequence[Judged], rank: Callable[[Judged, float], Ranking], progress: Progress
) -> RerankingEvaluation:
    """`rank` reranks a search under a weight."""
    if not any(any(search.ratings) for search in searches):
        raise InputError("No hit of any query is rated above 0. Are the ratings given by the documents' `_id`?")
    rated: dict[float, list[list[float]]] = {weight: [] for weight in [0.0, *WEIGHTS]}
    for done, search in enumerate(searches, 1):
        is_moved = rank(search, 1.0).reranked  # Most queries keep their order under any weight.
        for weight, orders in rated.items():
            order = rank(search, weight).order if weight and is_moved else range(len(search.hits))
            orders.append([search.ratings[position] for position in order])
        progress("Reranking", done, len(searches))
    scores = [_score(weight, searches, orders) for weight, orders in rated.items()]
    return RerankingEvaluation(len(searches), scores, WEIGHT, max(scores, key=lambda each: each.ndcg).weight)


def evaluate_grouping(
    lists: Sequence[Labelled], group: Callable[[Labelled], list[Group]], progress: Progress
) -> GroupingEvaluation:
    """Each list has two labelled hits or more."""
    scores = []
    for done, listed in enumerate(lists, 1):
        groups = {position: each for each in group(listed) for position in each.positions}
        gold, found = list(listed.labels.values()), [groups[position] for position in listed.labels]
        names = [(each.entity.title, each.entity.id) if each.entity else () for each in found]
        labels = [each.label for each in found]
        accuracy = mean(label in own for label, own in zip(gold, names, strict=True))
        scores.append((adjusted_rand(gold, labels), bcubed(gold, labels), accuracy))
        progress("Grouping", done, len(lists))
    return GroupingEvaluation(len(lists), *map(mean, zip(*scores, strict=True)))


def _score(weight: float, searches: Sequence[Judged], orders: list[list[float]]) -> WeightScore:
    gains = [ndcg(ratings, search.judged) for search, ratings in zip(searches, orders, strict=True)]
    changes = sorted(
        (gain - ndcg(each.ratings, each.judged), each.query) for each, gain in zip(searches, gains, strict=True)
    )
    won = [query for change, query in changes[::-1] if change > 0]
    lost = [query for change, query in changes if change < 0]
    mrr = mean(map(reciprocal_rank, orders))
    return WeightScore(weight, mean(gains), mrr, won, lost, sign_test(len(won), len(lost)))
