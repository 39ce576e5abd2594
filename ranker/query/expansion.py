"""An entity's other names: to search a user's index for, and to check in the hits that come back."""

from difflib import SequenceMatcher
from itertools import compress
from typing import Any

import numpy as np

from namesake.indexer.store.records import Name, Origin, Profile
from namesake.indexer.text.analysis import name_key
from namesake.indexer.wiki.names import short_name
from namesake.indexer.wiki.real_names import usual_spelling
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.candidates.generation import Candidates
from namesake.ranker.hits.search import Search
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.kb.lookup import profile

DECLARED = Origin.TITLE | Origin.BASE | Origin.REDIRECT | Origin.GIVEN
"""Names that an editor gave the entity, unlike the display text of a link."""

_MOST_NAMES = 50
_FEWEST_LINKS = 2
_MISSPELT = 0.82
"""How closely a name must resemble a better attested one to pass for a slip of the pen."""


def other_names(title: str, knowledge: KnowledgeBase) -> list[str]:
    """Most linked first. Without misspellings, parts of its own name and names that mostly mean something else."""
    entity = profile(knowledge, title)
    own = name_key(short_name(entity.title))
    kept = {own: entity.links}
    for key, name in sorted(entity.names.items(), key=lambda item: (-item[1].links, -len(item[0]), item[0])):
        redundant = name.origins & Origin.TITLE or f" {key} " in f" {own} "
        if len(kept) <= _MOST_NAMES and _is_attested(name) and not redundant and not _is_misspelt(key, name, kept):
            kept[key] = name.links
    names = [usual_spelling(key, entity.names[key]) for key in kept if key != own]
    return [each.name for each in knowledge.candidates(names, loose=False) if _mostly_means(each, entity)]


def confirm(title: str, search: Search, knowledge: KnowledgeBase) -> list[Any]:
    """The hits that hold a name of the entity, and mean the entity by it."""
    entity = profile(knowledge, title)
    names = [*other_names(title, knowledge), short_name(entity.title)]
    texts = search.texts_holding(names)
    passages, which = texts.passages(names)
    rows = np.flatnonzero(which >= 0).tolist()
    by_name = knowledge.candidates(names)
    candidates = [by_name[which[row]] for row in rows]
    meant = np.zeros(len(texts), bool)
    runs = Runs(np.array([len(each.profiles) for each in candidates], np.intp))
    log_odds = runs.split(knowledge.log_odds([passages[row] for row in rows], candidates))
    for row, each, own in zip(rows, candidates, log_odds, strict=True):
        meant[row] = np.append(own, 0).argmax() == place(each, entity)  # NIL's log-odds are 0.
    return list(compress(search.hits, meant[texts.rows]))


def place(candidates: Candidates, entity: Profile) -> int | None:
    return next((number for number, each in enumerate(candidates.profiles) if each.title == entity.title), None)


def _is_attested(name: Name) -> bool:
    """Display texts such as "the composer" are no names."""
    capitalised = sum(links for spelling, links in name.spellings.items() if not spelling[:1].islower())
    return bool(name.origins & DECLARED) or capitalised >= max(_FEWEST_LINKS, name.links / 2)


def _is_misspelt(key: str, name: Name, better: dict[str, int]) -> bool:
    """Wikis keep redirects for common slips. A true variant is in use, or is one that the article itself gives."""
    if name.origins & Origin.GIVEN:
        return False
    return any(
        name.links < max(_FEWEST_LINKS, links / 20)
        and key.count(" ") == other.count(" ")
        and SequenceMatcher(None, key, other).ratio() >= _MISSPELT
        for other, links in better.items()
    )


def _mostly_means(candidates: Candidates, entity: Profile) -> bool:
    """Each entity that has the name counts as one link more, so that a catalogue with no links is judged too."""
    number = place(candidates, entity)
    uses = candidates.links + 1
    return number is not None and bool(uses[number] > uses.sum() / 2)
