"""The parts of requests and responses that several routes share."""

from typing import Annotated, Any

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field

from namesake.ranker.hits.results import Group
from namesake.ranker.hits.shapes import MOST_HITS
from namesake.ranker.results import Entity
from namesake.service.settings import LONGEST_QUERY, LONGEST_TEXT, Json, Settings

Phrase = Annotated[str, Field(max_length=LONGEST_QUERY)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
FieldNames = Annotated[
    Annotated[list[Phrase], Field(max_length=100)] | None,
    Field(description="Where the hits keep their text: names, dotted paths or patterns. Unset: everywhere."),
]

EXAMPLE_HITS = ["John Williams wins the wrestling title", "John Williams conducts his film scores"]


def example(**body: Any) -> ConfigDict:
    """The body with which /docs is prefilled. Without one, it invents a value for each optional key."""
    return ConfigDict(json_schema_extra={"examples": [body]})


def prefilled(value: str, description: str | None = None) -> Any:
    """A query parameter, and the value with which /docs is prefilled."""
    return Query(description=description, openapi_examples={value: {"value": value}})


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Steering(Strict):
    """How a caller may steer a rerank."""

    entity: Phrase | None = Field(None, description="The title or id to rerank toward. Unset: the query's entity.")
    like: list[int] = Field(
        [], max_length=MOST_HITS, description="Or toward the namesake of the hits at these positions."
    )
    diversify: bool = Field(False, description="For a bare ambiguous name, show each entity early.")
    weight: float | None = Field(None, ge=0, le=1, description="The share of its score that a hit can lose.")
    shadow: bool | None = Field(None, description="Keep the order, and report the one that would have been applied.")

    def steering(self, settings: Settings) -> Json:
        """As keywords of `rank`. What the caller left unset is the operator's choice."""
        chosen = {"weight": settings.weight, "shadow": settings.shadow}
        own = self.model_dump(include=set(Steering.model_fields), exclude_none=True)
        return {name: value for name, value in (chosen | own).items() if value is not None}


class GroupSummary(BaseModel):
    entity: Entity | None = Field(description="Null: a namesake that the KB lacks.")
    label: str
    name: str = Field(description="The name that was found in the query.")
    confidence: float
    stray: bool = Field(description="About no entity, and either one hit like no other, or hits that lack the name.")
    positions: list[int] = Field(description="Where the group's hits stand in the list.")

    @classmethod
    def of_each(cls, groups: list[Group]) -> list[Json]:
        names = list(cls.model_fields)
        return [{name: getattr(group, name) for name in names} for group in groups]
