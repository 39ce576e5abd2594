"""What grouping and reranking return."""

from dataclasses import dataclass, field
from typing import Any

from namesake.ranker.hits.shapes import is_frame, is_response, unwrap
from namesake.ranker.results import Candidate, Entity


@dataclass(frozen=True, slots=True)
class Group:
    """The hits that are about one namesake."""

    entity: Entity | None
    """None: no entity of the KB."""
    label: str
    """The entity's title, or the name with the words that set these hits apart."""
    name: str
    """The name that was found in the query."""
    confidence: float
    """The expected share of the hits for which `entity`, None included, is right."""
    hits: list[Any]
    """The caller's own objects, in their original order."""
    positions: list[int]
    """Where the hits stood in the caller's list."""
    stray: bool = False
    """About no entity, and either one hit like no other, or hits that lack the name. A page can fold these away."""

    @property
    def description(self) -> str:
        return self.entity.description if self.entity else ""

    @property
    def url(self) -> str | None:
        return self.entity.url if self.entity else None


@dataclass(frozen=True, slots=True)
class Placement:
    """Why one hit is in its group, and at its rank."""

    label: str
    """Of its group."""
    confidence: float
    """The probability that the group's entity, None included, is right for this hit."""
    candidates: list[Candidate]
    """The likeliest entities for it, in view of the whole list."""
    words: list[str]
    """Its phrases that the entity's text or the group's other hits have too."""
    similar: list[int]
    """The positions of the group's hits that it resembles most."""
    moved: int
    """Places up; negative for down."""
    why_grouped: str
    why_moved: str
    passage: tuple[str, int, int] | None
    """The text that was read, and the span of the name in it, as `correct` takes them. None without the name."""


@dataclass(frozen=True, slots=True)
class Ranking:
    """A new order for a result list, and why."""

    order: list[int]
    """Positions in the caller's list, best first."""
    scores: list[float]
    """Between 0 and 1, descending: one for each item of `order`."""
    reranked: bool
    reason: str
    name: str | None = None
    entity: Entity | None = None
    """The entity that the hits were reranked toward."""
    groups: list[Group] = field(default_factory=list)
    explanations: list[Placement] = field(default_factory=list)
    """By position in the caller's list, if they were asked for."""
    shadow: list[int] | None = None
    """In shadow mode, the order that would have been applied."""

    @property
    def outcome(self) -> dict[str, Any]:
        """What a response carries under the key `namesake`."""
        title = self.entity and self.entity.title
        outcome = {"reranked": self.reranked, "reason": self.reason, "name": self.name, "entity": title}
        return outcome if self.shadow is None else outcome | {"shadow": self.shadow}

    def apply(self, hits: Any) -> Any:
        """The hits that were ranked, in this order and in the shape in which they came. The input is left as it is."""
        if is_frame(hits):
            return hits.iloc[self.order]
        listed = unwrap(hits)
        ordered = [listed[position] for position in self.order]
        if ordered and ordered[-1] is not listed[-1] and isinstance(listed[-1], dict) and "sort" in listed[-1]:
            # A caller pages on with the last hit's `sort`, which must be where the engine's page ended.
            ordered[-1] = {**ordered[-1], "sort": listed[-1]["sort"], "_engine_sort": ordered[-1].get("sort")}
        if not is_response(hits):
            return ordered
        response = dict(hits.items())
        if self.reranked:
            ordered = [
                {**hit, "_score": score, "_engine_score": hit.get("_score")}
                for hit, score in zip(ordered, self.scores, strict=True)
            ]
            response["hits"] = {**response["hits"], "hits": ordered, "max_score": self.scores[0]}
        response["namesake"] = self.outcome
        return response
