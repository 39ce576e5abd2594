"""A search as the page shows it, and the hits under an entity's other names."""

import time
from collections.abc import Mapping
from dataclasses import replace

from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from namesake.api.linker import Linker
from namesake.indexer.errors import InputError
from namesake.indexer.text.analysis import name_key
from namesake.indexer.wiki.names import short_name
from namesake.ranker.settings import WEIGHT
from namesake.service.page.engine import DEEPEST_HIT, Engine, Results
from namesake.service.page.snippets import Snippet, snippet
from namesake.service.queueing import rank_in_time, work
from namesake.service.schemas import GroupSummary, Phrase, Steering, Strict
from namesake.service.settings import Json

Caller = Mapping[str, str]
"""A request's headers."""

_BUDGET = 10
"""In seconds. A person would rather wait than see no groups."""
_MOST_SPELLINGS = 3


class Search(Steering):
    q: Phrase
    page: int = Field(1, ge=1)
    """A page is one window of hits, grouped and reranked on its own."""


class More(Strict):
    q: Phrase
    entity: Phrase


async def search(linker: Linker, engine: Engine, caller: Caller, asked: Search) -> Json:
    settings, start = engine.settings, (asked.page - 1) * engine.settings.window
    if start >= DEEPEST_HIT:
        raise InputError(f"Only the first {DEEPEST_HIT:,} hits can be shown.")
    results = await engine.find(caller, asked.q, start)
    # In shadow mode too, the page is there to show what a rerank would do.
    options = asked.steering(settings) | {"shadow": False, "explain": True, "fields": results.fields}
    started = time.perf_counter()
    ranking = await rank_in_time(linker, asked.q, results.hits, budget=_BUDGET, **options)
    return {
        **ranking.outcome,
        "milliseconds": round(1000 * (time.perf_counter() - started)),
        "weight": options.get("weight", 1 if asked.entity or asked.like else WEIGHT),
        "total": results.total,
        "total_is_exact": results.total_is_exact,
        "start": start,
        "has_more": start + len(results.hits) < min(results.total, DEEPEST_HIT),
        "hits": await _snippets(results, [ranking.name or asked.q]),
        "order": ranking.order,
        "groups": GroupSummary.of_each(ranking.groups),
        "placements": ranking.explanations,
        "namesakes": await work(linker.lookup, ranking.name) if settings.corrections and ranking.name else [],
        "spelling": None if results.total else await _spelling(linker, engine, caller, asked.q),
    }


async def more(linker: Linker, engine: Engine, caller: Caller, asked: More) -> Json:
    """The hits on an entity that its other names find and the query's first page does not."""
    names = await work(linker.other_names, asked.entity)
    known = [_identity(hit) for hit in (await engine.find(caller, asked.q)).hits]
    query = await work(linker.expand, asked.entity, fields=engine.settings.fields)
    found = await engine.find(caller, " ".join(names), query=query)
    fresh = [hit for hit in found.hits if _identity(hit) not in known]
    hits = await work(linker.confirm, asked.entity, fresh, fields=found.fields)
    return {"names": names, "hits": await _snippets(replace(found, hits=hits), names)}


async def _snippets(results: Results, names: list[str]) -> list[Snippet]:
    return await run_in_threadpool(lambda: [snippet(hit, names, results.fields) for hit in results.hits])


async def _spelling(linker: Linker, engine: Engine, caller: Caller, query: str) -> str | None:
    """A name of the KB that is close to a query with no hits, and that has some."""
    close = [short_name(each.title) for each in await work(linker.lookup, query)]
    for name in list(dict.fromkeys(close))[:_MOST_SPELLINGS]:
        if name_key(name) != name_key(query) and (await engine.find(caller, name)).total:
            return name
    return None


def _identity(hit: Json) -> object:
    return (hit.get("_index"), hit["_id"]) if "_id" in hit else hit
