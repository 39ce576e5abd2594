"""A new order for a result list: toward the namesake that the searcher means, or with each namesake early."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from namesake.indexer.errors import InputError
from namesake.indexer.text.bags import Floats
from namesake.ranker.explanations.hits import explain_hits
from namesake.ranker.grouping.classifier import logistic
from namesake.ranker.grouping.groups import groups_of, strays
from namesake.ranker.grouping.model import search_model
from namesake.ranker.grouping.resolution import Resolution
from namesake.ranker.hits.results import Group, Ranking
from namesake.ranker.hits.search import Search
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.kb.lookup import profile
from namesake.ranker.query.expansion import place
from namesake.ranker.query.parsing import parse
from namesake.ranker.reranking.intent import intent_features, on_a_namesake, other_terms
from namesake.ranker.reranking.scores import EngineOrder
from namesake.ranker.settings import LEAST_INTENT, WEIGHT

_log = logging.getLogger("namesake")

_NO_NAME = "The query has no name."
_OPEN = "Nothing in the query says which namesake is meant."


@dataclass(frozen=True)
class Options:
    """As in `Linker.rank`."""

    entity: str | None = None
    like: Sequence[int] = ()
    diversify: bool = False
    weight: float | None = None
    shadow: bool = False
    groups: bool = True
    explain: bool = False

    def check(self, hits: int) -> None:
        if not (self.weight is None or (isinstance(self.weight, int | float) and 0 <= self.weight <= 1)):
            raise InputError(f"The weight is from 0 to 1, not {self.weight!r}.")
        if self.entity is not None and self.like:
            raise InputError("Give an entity or hits to rank like, not both.")
        if wrong := [position for position in self.like if not (isinstance(position, int) and 0 <= position < hits)]:
            raise InputError(f"`like` takes positions from 0 to {hits - 1}, not {wrong[0]!r}.")


class Target(NamedTuple):
    """The namesake that is meant."""

    reason: str
    relevance: Floats | None = None
    """For each distinct hit, from 0 to 1. None if no namesake is meant."""
    sense: int = 0


def rank(search: Search, options: Options, knowledge: KnowledgeBase) -> Ranking:
    hits, model = search.hits, search_model()
    entity = None if options.entity is None else profile(knowledge, options.entity)
    if not search.has_text:
        return unchanged(hits, "The hits have no text in the fields that were read.")
    name, rows = parse(knowledge, search, model.query_name, entity), search.texts.rows
    picked = bool(entity or options.like)
    if not (picked or options.diversify or options.groups or options.explain):
        # Most queries end here, before any hit is judged.
        if not name.is_name:
            return unchanged(hits, _NO_NAME)
        if not "".join(name.span.sides()).strip():
            return unchanged(hits, _OPEN, name.candidates.spelling)

    resolution = Resolution.of(knowledge, name, search.texts, model)
    if entity:
        target = _given(resolution, place(name.candidates, entity) or 0)
    else:
        target = _like(resolution, rows[list(options.like)]) if options.like else _meant(resolution)
    engine = EngineOrder.of(hits)
    ranking = Ranking(list(range(len(hits))), engine.scores.tolist(), False, target.reason)
    # A searcher who picks a namesake wants no other.
    weight = options.weight if options.weight is not None else 1 if picked else WEIGHT
    if target.relevance is not None:
        scores = engine.demoted(target.relevance[rows], weight)
        ranking = replace(_ordered(scores, target.reason), entity=resolution.entity(target.sense))
    elif options.diversify and name.is_name:
        scores = engine.diversified(resolution.senses[rows], strays(resolution)[rows])
        ranking = _ordered(scores, "Each namesake is shown early.")

    groups = groups_of(resolution, hits) if options.groups or options.explain else []
    ranking = replace(ranking, name=name.candidates.spelling if name.is_name else None, groups=groups)
    if options.explain:
        ranking = replace(ranking, explanations=explain_hits(resolution, ranking, target.relevance, engine.pinned))
    if options.shadow:
        _log.info("Shadow rerank: %s The first ten would be %s.", ranking.reason, ranking.order[:10])
        return replace(
            ranking, order=list(range(len(hits))), scores=engine.scores.tolist(), reranked=False, shadow=ranking.order
        )
    return ranking


def unchanged(hits: Sequence[Any], reason: str, name: str | None = None, groups: Sequence[Group] = ()) -> Ranking:
    return Ranking(
        list(range(len(hits))), EngineOrder.of(hits).scores.tolist(), False, reason, name, None, list(groups)
    )


def _ordered(scores: np.ndarray, reason: str) -> Ranking:
    order = np.argsort(-scores, kind="stable")
    return Ranking(order.tolist(), scores[order].clip(0, 1).tolist(), True, reason)


def _given(resolution: Resolution, sense: int) -> Target:
    members = resolution.senses == sense
    if not members.any():
        return Target("No hit is about the entity.")
    return Target("The entity was given.", np.where(members, 1, resolution.entities[:, sense] / 2), sense)


def _like(resolution: Resolution, rows: np.ndarray) -> Target:
    members = np.isin(resolution.senses, resolution.senses[rows])
    relevance = np.where(members, 1, resolution.same[rows].mean(axis=0) / 2)
    return Target("Hits on the namesake were given.", relevance, int(resolution.senses[rows[0]]))


def _meant(resolution: Resolution) -> Target:
    if not resolution.evidence.name.is_name:
        return Target(_NO_NAME)
    query, named = other_terms(resolution), resolution.evidence.holds_name
    if not len(query):
        return Target(_OPEN)
    if len(np.unique(resolution.senses[named])) < 2:
        return Target("The hits are about one namesake.")
    meant = logistic(resolution.logits("intent", intent_features(resolution, query)))
    best = int((meant * named).argmax())
    if meant[best] < LEAST_INTENT:
        return Target(_OPEN)
    sense = int(resolution.senses[best])
    whom = "one entity" if resolution.entity(sense) else "a namesake that the KB lacks"
    relevance = np.where(on_a_namesake(resolution, query), (meant / meant[best]).clip(max=1), 1)
    return Target(f"The query's other words point to {whom}.", relevance, sense)
