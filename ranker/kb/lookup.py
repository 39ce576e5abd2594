"""Looking entities up by name, by title or id, and by text."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from itertools import islice
from numbers import Integral
from operator import attrgetter
from typing import Any, Literal, TypeVar

import numpy as np

from namesake.indexer.errors import InputError
from namesake.indexer.store.records import Field, Profile, decode_details, decode_profile
from namesake.indexer.text.analysis import name_key
from namesake.indexer.text.bags import Bags
from namesake.indexer.wiki.real_names import real_names
from namesake.ranker.candidates.generation import in_dictionary
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.filters import ANY, EntityFilter
from namesake.ranker.kb.references import ID_PREFIX, find, find_by_id
from namesake.ranker.results import Entity, entity_of

T = TypeVar("T")

MOST_RESULTS = 1_000

_RESCORED = 200
"""tf-idf reorders at least this many of BM25's best."""
_MOST_TERMS = 500
_MOST_FETCHED = 10_000
"""What a cluster returns for one search."""
_ENTITY_FIELDS = attrgetter(*(field.name for field in fields(Entity)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Named(Entity):
    links: int
    """How many pages link the name to the entity."""
    known: bool
    """Whether the dictionary has the name for the entity, rather than a longer or a similar one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Shown(Entity):
    text: str
    names: list[str]
    categories: list[str]
    ancestors: list[str]
    """Above its categories, nearest first."""
    links: int
    proper: bool
    wikidata: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Found(Entity):
    score: float


def lookup(corpus: Corpus, name: str, wanted: EntityFilter = ANY) -> list[Named]:
    """The dictionary's entities for a name, most linked first; if it has none, those of longer or similar names."""
    [candidates] = corpus.candidates([checked_text(name, "name")], loose=False)
    known = in_dictionary(candidates.facts).tolist()
    if not any(known) and not corpus.edits.is_blocked(name_key(name)):
        if by_id := corpus.edits.visible([find_by_id(corpus.index, name)]):
            return [Named(*entity_fields(each), links=each.links, known=True) for each in by_id if wanted.admits(each)]
        [candidates] = corpus.candidates([name])
        if not candidates.profiles:
            candidates = corpus.retriever.resembling(name)
        known = [False] * len(candidates.profiles)
    named = [
        Named(*entity_fields(each), links=int(links), known=is_known)
        for each, links, is_known in zip(candidates.profiles, candidates.links, known, strict=True)
        if wanted.admits(each)
    ]
    return sorted(named, key=lambda each: -each.links)


def profile(corpus: Corpus, reference: str | int) -> Profile:
    """The entity with this title or id, unless it is hidden. A number is always an id."""
    title = f"{ID_PREFIX}{reference}" if isinstance(reference, Integral) else checked_text(reference, "title or id")
    [candidates] = corpus.candidates([title], loose=False)
    found = next((each for each in candidates.profiles if each.title == title), None) or stored_profile(corpus, title)
    if hiding := corpus.edits.hidden.get(found.title):
        raise InputError(f"{found.title!r} is hidden. `namesake undo {hiding.id}` brings it back.")
    return corpus.edits.amended(found)


def stored_profile(corpus: Corpus, title: str) -> Profile:
    """The entity with this title or id, even a hidden one. A redirect, a pinned name or an alias will do too."""
    if found := find(corpus.index, corpus.site, title):
        return found
    if len(bearers := corpus.edits.bearers(name_key(title))) == 1:
        return bearers[0]
    others = ", ".join(repr(each.title) for each in lookup(corpus, title)[:5])
    raise InputError(f"The KB has no entity {title[:200]!r}." + (f" Did you mean one of {others}?" if others else ""))


def show(corpus: Corpus, title: str | int) -> Shown:
    found = profile(corpus, title)
    documents = corpus.index.get([found.title])
    if not documents:
        raise InputError(f"{found.title!r} has just been deleted from the KB.")
    document, details = documents[0], decode_details(documents[0].details)
    return Shown(
        *entity_fields(found),
        text=details.text,
        names=list(real_names(found.names, corpus.analyzer).values()),
        categories=document.categories,
        ancestors=[category for category in document.ancestors if category not in document.categories],
        links=found.links,
        proper=found.proper,
        wikidata=details.wikidata,
    )


def search(
    corpus: Corpus, text: str, limit: int = 10, scoring: Literal["bm25", "tfidf"] = "bm25", wanted: EntityFilter = ANY
) -> list[Found]:
    if scoring not in ("bm25", "tfidf"):
        raise InputError(f"There is no scoring {scoring!r}. Choose bm25 or tfidf.")
    check_limit(limit)
    stems = list(dict.fromkeys(corpus.analyzer.stems(checked_text(text, "text"))))
    if len(stems) > _MOST_TERMS:
        raise InputError(f"The text has {len(stems):,} distinct words, and the limit is {_MOST_TERMS}.")

    def admitted(hit: tuple[bytes, float]) -> tuple[Profile, float] | None:
        entity = decode_profile(hit[0])
        return (entity, hit[1]) if wanted.admits(entity) and entity.title not in corpus.edits.hidden else None

    size = limit if scoring == "bm25" else max(limit, _RESCORED)
    scored = fill(size, lambda size: corpus.index.search(stems, size, wanted.within) if stems else [], admitted)
    if scoring == "tfidf":
        terms = corpus.analyzer.terms(text)
        terms = terms[corpus.idf.is_informative(terms)]
        query = Bags.of(np.zeros(len(terms), np.intp), terms)
        scored = sorted(((each, _cosine(corpus, query, each)) for each, _ in scored), key=lambda hit: -hit[1])
    return [Found(*entity_fields(each), score=score) for each, score in scored[:limit]]


def fill(limit: int, fetch: Callable[[int], list[Any]], admitted: Callable[[Any], T | None]) -> list[T]:
    """What `admitted` makes of the store's best hits. It fetches more until `limit` are left, or there are no more."""
    size = limit
    while True:
        hits = fetch(size)
        kept = list(islice(filter(None, map(admitted, hits)), limit))
        if len(kept) == limit or len(hits) < size or size == _MOST_FETCHED:
            return kept
        size = min(8 * size, _MOST_FETCHED)


def check_limit(limit: int) -> None:
    if not (isinstance(limit, Integral) and 0 < limit <= MOST_RESULTS):
        raise InputError(f"The limit is from 1 to {MOST_RESULTS:,}, not {limit!r}.")


def checked_text(text: object, role: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"A {role} must be a string, not {type(text).__name__}.")
    return text


def entity_fields(found: Profile) -> Any:
    """The arguments with which each kind of `Entity` starts."""
    return _ENTITY_FIELDS(entity_of(found))


def _cosine(corpus: Corpus, query: Bags, entity: Profile) -> float:
    """Under `tf * ln(N / df)`."""
    terms, counts = entity.bag(Field.ARTICLE)
    shared, in_query, in_article = np.intersect1d(query.terms, terms, return_indices=True)
    weights = query.counts * corpus.idf(query.terms)
    product = weights[in_query] @ (counts[in_article] * corpus.idf(shared))
    return float(product / (np.linalg.norm(weights) or 1) / entity.norms[-1])
