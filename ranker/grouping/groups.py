"""A result list as groups of the caller's hits."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from namesake.ranker.grouping.labels import labels
from namesake.ranker.grouping.model import search_model
from namesake.ranker.grouping.resolution import Resolution
from namesake.ranker.hits.results import Group
from namesake.ranker.hits.search import Search
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.query.parsing import parse


def group(search: Search, knowledge: KnowledgeBase) -> list[Group]:
    if not search.hits:
        return []
    model = search_model()
    name = parse(knowledge, search, model.query_name)
    return groups_of(Resolution.of(knowledge, name, search.texts, model), search.hits)


def groups_of(resolution: Resolution, hits: Sequence[Any]) -> list[Group]:
    """In the order of their best hits."""
    senses, rows, name = resolution.senses, resolution.evidence.texts.rows, resolution.evidence.name.candidates.spelling
    confidences = (np.bincount(senses, resolution.confidences) / np.bincount(senses).clip(1)).tolist()
    label, stray = labels(resolution), set(senses[strays(resolution)].tolist())
    members = defaultdict(list)
    for position, sense in enumerate(senses[rows].tolist()):
        members[sense].append(position)
    return [
        Group(
            resolution.entity(sense),
            label[sense],
            name,
            confidences[sense],
            [hits[p] for p in own],
            own,
            sense in stray,
        )
        for sense, own in members.items()
    ]


def strays(resolution: Resolution) -> NDArray[np.bool_]:
    """(hits,): about no entity, and alone or in a group that lacks the query's name."""
    senses, evidence = resolution.senses, resolution.evidence
    nameless = np.bincount(senses, evidence.holds_name) == 0
    aside = (np.bincount(senses) == 1) | (nameless & evidence.name.is_name & evidence.holds_name.any())
    found: NDArray[np.bool_] = aside[senses] & (senses >= resolution.entities.shape[1])
    return found
