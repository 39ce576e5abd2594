"""Completing a name as it is typed."""

import re
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from namesake.indexer.store.protocol import SHORTEST_START_WITH_TYPO, SHORTEST_WITH_TYPO
from namesake.indexer.store.records import Profile, decode_profile
from namesake.indexer.text.analysis import name_key
from namesake.indexer.wiki.names import LONGEST_NAME
from namesake.indexer.wiki.real_names import real_names
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.filters import ANY, EntityFilter
from namesake.ranker.kb.lookup import check_limit, checked_text, entity_fields, fill
from namesake.ranker.results import Entity

_MOST_WORDS, _MOST_LETTERS = 8, 32
"""They bound the store's query. Its answers are checked against the later words too."""
_BEFORE_NUMBER = re.compile(r"(?<=\D)(?=\d)")
"""Where people leave out a space or a hyphen, as in "iphone15"."""
_CACHED_TEXTS, _LONGEST_CACHED = 2_048, 20

_cached: weakref.WeakKeyDictionary[Corpus, Callable[..., list["Suggestion"]]] = weakref.WeakKeyDictionary()
"""People type the same first letters again and again. Each change to a KB brings a new corpus, and so a new cache."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion(Entity):
    name: str
    """The entity's name that the text begins."""
    links: int
    """To the entity, under any name."""


def suggest(corpus: Corpus, text: str, limit: int = 10, wanted: EntityFilter = ANY) -> list[Suggestion]:
    """The entities with a name in which each typed word starts a word, most linked first; then those with one typo."""
    check_limit(limit)
    key = name_key(text) if len(checked_text(text, "text")) <= LONGEST_NAME else ""
    words = tuple(word[:_MOST_LETTERS] for word in key.split())
    if corpus not in _cached:
        _cached[corpus] = lru_cache(_CACHED_TEXTS)(partial(_suggestions, weakref.proxy(corpus)))
    answer = _cached[corpus] if limit <= _LONGEST_CACHED else partial(_suggestions, corpus)
    apart = tuple(part for word in words for part in _BEFORE_NUMBER.split(word, 1))
    return list(answer(words, limit, wanted) or (answer(apart, limit, wanted) if apart != words else []))


def _suggestions(corpus: Corpus, words: Sequence[str], limit: int, wanted: EntityFilter) -> list[Suggestion]:
    found = _completions(corpus, words, limit, wanted, typo=False, known={}) if words else {}
    if len(found) < limit and sum(map(len, words)) >= SHORTEST_WITH_TYPO:
        found |= _completions(corpus, words, limit, wanted, typo=True, known=found)
    return list(found.values())[:limit]


def _completions(
    corpus: Corpus, words: Sequence[str], limit: int, wanted: EntityFilter, typo: bool, known: dict[str, Suggestion]
) -> dict[str, Suggestion]:
    """By title, most linked first. Those that are `known` already stay as they are."""

    def suggestion(entity: Profile) -> Suggestion | None:
        if entity.title in known or entity.title in corpus.edits.hidden or not wanted.admits(entity):
            return known.get(entity.title)
        name = _completed_name(corpus, entity, words, typo)
        return None if name is None else Suggestion(*entity_fields(entity), name=name, links=entity.links)

    fetch = partial(corpus.index.completing, words[:_MOST_WORDS], typos=typo, within=wanted.within)
    stored = fill(limit, fetch, lambda content: suggestion(decode_profile(content)))
    # The store knows nothing of the names that editors gave.
    given = [each for key in corpus.edits.given if completes(words, key, typo) for each in corpus.edits.bearers(key)]
    ranked = sorted([*stored, *filter(None, map(suggestion, given))], key=lambda each: (-each.links, each.title))
    return {each.title: each for each in ranked}


def _completed_name(corpus: Corpus, entity: Profile, words: Sequence[str], typo: bool) -> str | None:
    """The title if it fits, which spares a look at a well-known entity's hundreds of link texts."""
    names, own = corpus.edits.amended(entity).names, name_key(entity.title)
    if own in names and completes(words, own, typo):
        return entity.title
    matching = real_names({key: names[key] for key in names if completes(words, key, typo)}, corpus.analyzer)
    return next(iter(matching.values()), None)


def completes(typed: Sequence[str], key: str, typo: bool) -> bool:
    """Whether each typed word starts a word of its own in the name with this key. With `typo`, one may be misspelt."""
    if not (_with_typo(typed[0]).search(key) if typo else typed[0] in key):  # Rules out most names quickly.
        return False
    words, unmatched = key.split(), []
    for start in sorted(typed, key=len, reverse=True):
        if match := next((word for word in words if word.startswith(start)), None):
            words.remove(match)
        else:
            unmatched.append(start)
    return not unmatched or (typo and len(unmatched) == 1 and any(map(_with_typo(unmatched[0]).match, words)))


@lru_cache(256)
def _with_typo(start: str) -> re.Pattern[str]:
    """The words that start so, but for one letter that is wrong, extra, missing, or swapped with the next."""
    variants = [re.escape(start)]
    for at in range(len(start) if len(start) >= SHORTEST_START_WITH_TYPO else 0):
        before, letter, following, after = map(
            re.escape, (start[:at], start[at], start[at + 1 : at + 2], start[at + 2 :])
        )
        variants.append(rf"{before}(?:\S?{following}|\S{letter}{following}|{following}{letter}){after}")
    return re.compile(rf"(?<!\S)(?:{'|'.join(variants)})")
