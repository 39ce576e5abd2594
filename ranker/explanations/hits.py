"""Why a hit is in its group, and why a rerank moved it."""

import numpy as np

from namesake.indexer.errors import InputError
from namesake.indexer.text.bags import Floats
from namesake.indexer.text.matching import BREAK
from namesake.ranker.grouping.labels import distinctiveness, key_phrases
from namesake.ranker.grouping.mentions import find_mentions
from namesake.ranker.grouping.model import search_model
from namesake.ranker.grouping.resolution import Resolution
from namesake.ranker.hits.results import Group, Placement, Ranking
from namesake.ranker.hits.search import Search
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.linking import link
from namesake.ranker.query.parsing import parse
from namesake.ranker.results import Candidate, Mention, entity_of

_SHOWN = 3
"""Of candidates, of phrases and of similar hits."""


def explain_alone(search: Search, knowledge: KnowledgeBase) -> Mention:
    """The linker's view of the one hit."""
    name = parse(knowledge, search, search_model().query_name)
    if not name.written:
        raise InputError(f"The query {search.query!r} has no name to explain.")
    [passage] = find_mentions(knowledge, name, search.texts).passages
    text, start, end = passage if passage.name else (f"{name.written}{BREAK}{passage.text}", 0, len(name.written))
    return link(knowledge, [text], [[(start, end)]], explain=True)[0][0]


def explain_hits(resolution: Resolution, ranking: Ranking, relevance: Floats | None, pinned: int) -> list[Placement]:
    """One for each of the caller's hits, in their order."""
    _, texts, mentions, terms, entity_terms = resolution.evidence
    senses, every = resolution.senses, list(range(len(texts)))
    in_articles = np.column_stack([entity_terms.over(terms.vocabulary), np.zeros(len(terms.vocabulary))])
    in_article = in_articles[terms.columns, senses[terms.rows].clip(max=len(mentions.entities))] * terms.rarity
    article_phrases = key_phrases(terms, texts.texts, every, in_article, _SHOWN)
    group_phrases = key_phrases(terms, texts.texts, every, np.multiply(*distinctiveness(terms, senses)), _SHOWN)
    entities, ranks = list(map(entity_of, mentions.entities)), np.argsort(ranking.order).tolist()
    placements = {}
    for group in ranking.groups:
        for position in group.positions:
            row, moved = int(texts.rows[position]), position - ranks[position]
            best = np.argsort(-resolution.entities[row], kind="stable")[:_SHOWN].tolist()
            others = [other for other in group.positions if other != position]
            similar = [others[n] for n in np.argsort(-resolution.same[row, texts.rows[others]], kind="stable")[:_SHOWN]]
            shared = group_phrases[row] if others else []
            placements[position] = Placement(
                label=group.label,
                confidence=float(resolution.confidences[row]),
                candidates=[Candidate(entities[n], float(resolution.entities[row, n])) for n in best],
                words=list(dict.fromkeys(article_phrases[row] + shared)),
                similar=similar,
                moved=moved,
                passage=mentions.passages[row][:] if mentions.passages[row].name else None,
                why_grouped=_why_grouped(group, article_phrases[row], shared, bool(mentions.own_name[row].any())),
                why_moved=_why_moved(ranking, moved, position < pinned, 1 if relevance is None else relevance[row]),
            )
    return [placements[position] for position in range(len(placements))]


def _why_grouped(group: Group, in_article: list[str], in_group: list[str], own_name: bool) -> str:
    if group.stray:
        cause = "It lacks the name" if len(group.hits) > 1 else "It resembles no other hit"
        return f"{cause}, and fits no entity that the KB has for the name."
    reasons = ["It uses a name of the entity's own."] * (own_name and group.entity is not None)
    reasons += [f"It shares {_listed(in_article)} with the entity's text."] * bool(in_article)
    reasons += [f"It resembles the group's other hits in {_listed(in_group)}."] * bool(in_group)
    reasons += ["They fit no entity that the KB has for the name."] * (group.entity is None)
    return (
        " ".join(reasons)
        or "It shares no words with the entity, which is the likeliest by its links and the hit's topic."
    )


def _why_moved(ranking: Ranking, moved: int, is_pinned: bool, relevance: float) -> str:
    if not ranking.reranked:
        return ranking.reason
    if is_pinned:
        return "It stays: the engine scored it far above the rest, as it does a pinned hit."
    move = f"{'Up' if moved > 0 else 'Down'} {abs(moved)}" if moved else "It stays"
    if relevance < 0.5 and moved > 0:
        return f"{move}: it is probably not about the namesake that is meant, but hits above it are less likely still."
    if relevance < 0.5:
        return f"{move}: it is probably not about the namesake that is meant."
    if ranking.reason.startswith("Each"):
        return f"{move}: each namesake's best hit comes first, then each one's second."
    if moved < 0:
        return f"{move}: hits that are more surely about the namesake passed it."
    return f"{move}: it is not about another namesake, so it keeps the engine's score or most of it."


def _listed(phrases: list[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)
