"""Linking the names in a text, or in a batch of texts."""

from typing import Annotated, Any, Self

from fastapi import APIRouter, Body, Response
from pydantic import BeforeValidator, Field, model_validator

from namesake.api.linker import Linker
from namesake.ranker.results import Mention
from namesake.service.queueing import work
from namesake.service.responses import result_response
from namesake.service.schemas import Phrase, Strict, Text
from namesake.service.settings import (
    LONGEST_BATCH,
    LONGEST_EXPLAINED_TEXT,
    MOST_EXPLAINED_SPANS,
    MOST_SPANS,
    MOST_TEXTS,
)
from namesake.service.validation import StrictRoute

Spans = Annotated[list[tuple[int, int]], Field(max_length=MOST_SPANS)]

_SPANS = "The names, as [start, end] in code points. Unset: Namesake finds them."
_SCORE, _MATCH = "John Williams wrote the score of Star Wars.", "John Williams was pinned in his last match."
_EXAMPLES: Any = {
    "One text": {"value": {"text": _SCORE}},
    "A given name, explained": {"value": {"text": _SCORE, "spans": [[0, 13]], "explain": True}},
    "A batch": {"value": {"texts": [_SCORE, _MATCH]}},
}


class _Options(Strict):
    explain: bool = False
    types: list[Phrase] | None = Field(None, description="Only mentions of entities of these types.")
    categories: list[Phrase] | None = Field(None, description="Only those of entities in or under these categories.")
    min_confidence: float = Field(0, ge=0, le=1)

    def _limit(self, texts: list[str], spans: list[Spans] | None) -> Self:
        characters, names = sum(map(len, texts)), sum(map(len, spans or []))
        if characters > LONGEST_BATCH:
            raise ValueError(f"The texts have {characters:,} characters in all, and the limit is {LONGEST_BATCH:,}.")
        if self.explain and (characters > LONGEST_EXPLAINED_TEXT if spans is None else names > MOST_EXPLAINED_SPANS):
            limits = f"{MOST_EXPLAINED_SPANS} spans, or with no spans {LONGEST_EXPLAINED_TEXT:,} characters"
            raise ValueError(f"'explain' takes up to {limits}.")
        return self


class OneText(_Options):
    text: Text
    spans: Spans | None = Field(None, description=_SPANS)

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        return self._limit([self.text], None if self.spans is None else [self.spans])


class Batch(_Options):
    texts: list[Text] = Field(max_length=MOST_TEXTS)
    spans: list[Spans] | None = Field(None, description=f"One list for each text. {_SPANS}")

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        return self._limit(self.texts, self.spans)


def _by_its_keys(body: Any) -> OneText | Batch:
    """A plain union would complain of both shapes at once."""
    return (Batch if isinstance(body, dict) and "texts" in body else OneText).model_validate(body)


def router(linker: Linker) -> APIRouter:
    routes = APIRouter(route_class=StrictRoute)

    @routes.post("/v1/link", response_model=list[Mention] | list[list[Mention]])
    async def link(
        request: Annotated[OneText | Batch, BeforeValidator(_by_its_keys), Body(openapi_examples=_EXAMPLES)],
    ) -> Response:
        """Who each name in `text` is. For `texts`, one such list for each, much faster than one at a time."""
        call: Any = linker.link_batch if isinstance(request, Batch) else linker.link
        return result_response(await work(call, **dict(request)))

    return routes
