"""The files that `evaluate` takes besides mentions: judged queries, and labelled lists."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from namesake.cluster.documents import Documents
from namesake.cluster.typed_words import typed_words
from namesake.indexer.errors import InputError
from namesake.indexer.sources.cells import Cell, Row, identifier, line
from namesake.ranker.evaluation.searches import Judged, Labelled
from namesake.ranker.hits.reading import Fields
from namesake.ranker.hits.shapes import unwrap
from namesake.ranker.label_files import convert

Grade = Annotated[float, Meta(ge=0, le=100)]


class _Judgement(Struct):
    """A row of a table. One without a rating is not judged yet."""

    query: str | int
    id: str | int | None
    rating: Grade | None

    def __post_init__(self) -> None:
        self.id = None if self.id is None else identifier(Cell(self.id))


class _Rating(Struct):
    id: str | int = field(name="_id")
    rating: Grade


class _Search(Struct):
    """A line of ours, or a request of Elasticsearch's `_rank_eval`."""

    ratings: dict[str, Grade] | list[_Rating]
    query: str = ""
    hits: list[Any] | dict[str, Any] | None = None
    request: dict[str, Any] | None = None
    template_id: str | None = None
    params: dict[str, Any] = {}


class _Template(Struct):
    id: str
    template: dict[str, Any]


class _RankEval(Struct):
    requests: list[_Search]
    templates: list[_Template] = []


class _List(Struct):
    query: str
    hits: list[Any] | dict[str, Any]
    gold: dict[str, str | int]


def judged_searches(rows: list[Row], docs: Documents | None, fields: Fields, size: int) -> Iterator[Judged]:
    for where, search in _searches(rows):
        body = search.request
        query = search.query or typed_words((body or {}).get("query"))
        if not query:
            raise InputError(f"{where}: it has no words. Give `query`, or a request with a full-text clause.")
        if search.hits is not None:
            hits = unwrap(search.hits)
        elif docs is None:
            raise InputError(f"{where}: it has no `hits`. Give --docs, the index to search for them.")
        elif body:
            hits = unwrap(docs.cluster.search(docs.index, [body | {"size": size}])[0])
        else:
            hits = unwrap(docs.search(query, fields, size))
        listed = search.ratings
        ratings = listed if isinstance(listed, dict) else {str(each.id): each.rating for each in listed}
        yield Judged(query, hits, [ratings.get(key, 0) for key in _ids(hits, where)], list(ratings.values()))


def labelled_lists(rows: list[Row]) -> Iterator[Labelled]:
    """Those with two labelled hits or more."""
    for where, values in rows:
        listed = convert(where, values, _List)
        hits = unwrap(listed.hits)
        positions = {key: position for position, key in enumerate(_ids(hits, where))}
        if unknown := listed.gold.keys() - positions.keys():
            raise InputError(f"{where}: `gold` labels {min(unknown)!r}, and no hit has that id.")
        if len(listed.gold) > 1:
            yield Labelled(listed.query, hits, {positions[key]: str(label) for key, label in listed.gold.items()})


def _searches(rows: list[Row]) -> Iterator[tuple[str, _Search]]:
    """Each with its place in the file."""
    if "requests" in rows[0].values:
        whole = convert(*rows[0], _RankEval)
        templates = {each.id: each.template for each in whole.templates}
        for number, search in enumerate(whole.requests, 1):
            where = f"{rows[0].where}, request {number}"
            search.request = _rendered(templates, search, where) if search.template_id else search.request
            yield where, search
    elif "rating" in rows[0].values:
        by_query: dict[str, dict[str, float]] = defaultdict(dict)
        for where, values in rows:
            each = convert(where, values, _Judgement)
            if each.id is not None and each.rating is not None:
                by_query[line(each.query)][str(each.id)] = each.rating
        yield from ((rows[0].where, _Search(ratings, query)) for query, ratings in by_query.items())
    else:
        yield from ((where, convert(where, values, _Search)) for where, values in rows)


def _rendered(templates: dict[str, dict[str, Any]], search: _Search, where: str) -> dict[str, Any]:
    """A template with its `{{parameters}}` filled in. The rest of Mustache is refused."""
    template = templates.get(search.template_id or "", {})
    source = template.get("source") or template.get("inline")
    if not isinstance(source, dict):
        raise InputError(f"{where}: there is no template {search.template_id!r} with an object for its `source`.")

    def parameter(tag: re.Match[str]) -> str:
        if tag[1] not in search.params:
            raise InputError(f"{where}: the template has {tag[0]}, which is none of the request's `params`.")
        return json.dumps(str(search.params[tag[1]]))[1:-1]

    rendered: dict[str, Any] = json.loads(re.sub(r"\{\{\s*(.*?)\s*\}\}", parameter, json.dumps(source)))
    return rendered


def _ids(hits: list[Any], where: str) -> list[str]:
    ids = [hit.get("_id", hit.get("id")) if isinstance(hit, dict) else None for hit in hits]
    if None in ids:
        raise InputError(f"{where}: each hit needs an `_id` or an `id`.")
    return list(map(str, ids))
