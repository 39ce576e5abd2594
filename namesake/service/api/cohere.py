"""Reranking in the shape of Cohere's API, which many clients and frameworks speak."""

from typing import Any
from uuid import uuid4

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from namesake.api.linker import Linker, to_json
from namesake.indexer import exact_json
from namesake.ranker.hits.results import Placement
from namesake.service.metrics import count_rerank
from namesake.service.queueing import rank_in_time
from namesake.service.responses import json_response, result_response
from namesake.service.schemas import EXAMPLE_HITS, FieldNames, Phrase, Steering, example
from namesake.service.settings import Json, Settings
from namesake.service.validation import StrictRoute

_IGNORED = Field(None, description="Cohere's clients send it. It has no effect.")


class RerankRequest(Steering):
    model_config = example(query="john williams star wars", documents=EXAMPLE_HITS)

    query: Phrase
    documents: list[Any] = Field(description="Strings or objects, in the search engine's order.")
    top_n: int | None = Field(None, ge=1)
    rank_fields: FieldNames = None
    return_documents: bool | None = False
    explain: bool = Field(False, description="Say of each document why it is in its group, and why it moved.")
    model: str | None = _IGNORED
    max_chunks_per_doc: int | None = _IGNORED
    max_tokens_per_doc: int | None = _IGNORED
    priority: int | None = _IGNORED


class Result(BaseModel):
    index: int
    relevance_score: float
    document: Json | None = None
    explanation: Placement | None = None


class Outcome(BaseModel):
    reranked: bool
    reason: str
    name: str | None
    entity: str | None
    shadow: list[int] | None = Field(None, description="In shadow mode, the order that would have been applied.")


class RerankResponse(BaseModel):
    id: str
    results: list[Result]
    namesake: Outcome


def router(linker: Linker, settings: Settings) -> APIRouter:
    routes = APIRouter(route_class=StrictRoute)

    @routes.post("/v1/rerank", response_model=RerankResponse)
    @routes.post("/v2/rerank", response_model=RerankResponse)
    async def rerank(request: RerankRequest, raw: Request) -> Response:
        """Order documents, given in the search engine's order, toward the entity that the query means."""
        ranking = await rank_in_time(
            linker,
            request.query,
            request.documents,
            fields=request.rank_fields,
            budget=settings.budget,
            groups=False,
            explain=request.explain,
            **request.steering(settings),
        )
        count_rerank(ranking.reranked)
        ranked = zip(ranking.order[: request.top_n], ranking.scores, strict=False)
        results: list[Json] = [{"index": index, "relevance_score": score} for index, score in ranked]
        for result in results if ranking.explanations else []:
            result["explanation"] = to_json(ranking.explanations[result["index"]])
        if request.return_documents:
            # Read again, since the framework's reading has rounded the numbers.
            documents = exact_json.loads(await raw.body())["documents"]
            for result in results:
                document = documents[result["index"]]
                result["document"] = {"text": document} if isinstance(document, str) else document
        respond = json_response if request.explain or request.return_documents else result_response
        return respond({"id": str(uuid4()), "results": results, "namesake": ranking.outcome})

    return routes
