"""Grouping a search's hits."""

from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from namesake.api.linker import Linker
from namesake.service.queueing import work
from namesake.service.responses import result_response
from namesake.service.schemas import EXAMPLE_HITS, FieldNames, GroupSummary, Phrase, Strict, example
from namesake.service.validation import StrictRoute


class GroupRequest(Strict):
    model_config = example(query="John Williams", hits=EXAMPLE_HITS)

    query: Phrase
    hits: Any = Field(description="An Elasticsearch response, or a list of its hits, of objects or of strings.")
    fields: FieldNames = None


def router(linker: Linker) -> APIRouter:
    routes = APIRouter(route_class=StrictRoute)

    @routes.post("/v1/group", response_model=list[GroupSummary])
    async def group(request: GroupRequest) -> Response:
        """A search's hits, by the entity that each is about, in the order of their best hit."""
        groups = await work(linker.group, request.query, request.hits, fields=request.fields)
        return result_response(GroupSummary.of_each(groups))

    return routes
