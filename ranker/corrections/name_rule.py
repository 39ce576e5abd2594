"""What the edits of one name come to."""

from collections.abc import Callable, Sequence
from functools import cached_property

from namesake.indexer.store.records import Profile
from namesake.indexer.text.matching import NameFinder
from namesake.ranker.corrections.carry_over import CERTAIN, Answer, ContextReader, Located, Place, Precedents
from namesake.ranker.corrections.edits import Edit
from namesake.ranker.corrections.occurrences import is_written_as, occurrences

Active = list[tuple[Edit, Profile | None]]
"""Edits that are not dormant, each with its entity."""


class NameRule:
    def __init__(self, read_context: ContextReader, active: Callable[[Sequence[Edit]], Active]) -> None:
        self._read_context, self._active = read_context, active
        self.is_fixed = False
        """A pin or a block has set the dictionary aside."""
        self.given: dict[str, str] = {}
        """For the title of each entity that a pin or an alias gives the name, the editor's spelling."""
        self._corrections: list[Edit] = []

    def add(self, edit: Edit, entity: Profile | None) -> None:
        """A pin or a block ends all earlier edits. A later correction is an exception to it; a later alias lifts it."""
        if edit.kind == "correction":
            self._corrections.append(edit)
            return
        if edit.kind != "alias":
            self.is_fixed, self.given, self._corrections = True, {}, []
        elif entity and entity.title not in self.given:
            self.is_fixed = False
        if entity:
            self.given[entity.title] = edit.name

    @cached_property
    def corrected(self) -> Active:
        """There may be very many corrections, so their entities are fetched when their name first comes up."""
        return self._active(self._corrections)

    def standing(self, mention: Located, bearers: Sequence[str]) -> dict[Answer, float]:
        """The log-odds of the answer in any context: a block's, a pin's, or that of an alias that is not shared.

        `bearers` are the titles of all entities that have the name.
        """
        if self.is_fixed:
            return {next(iter(self.given), None): CERTAIN}
        is_sole = len(bearers) == 1 and bearers[0] in self.given
        return {bearers[0]: CERTAIN} if is_sole and self.is_given_as(mention.text[mention.start : mention.end]) else {}

    def is_given_as(self, written: str) -> bool:
        """Whether a pin or an alias gives the name in this spelling. One for "Apple" does not give "apple"."""
        return any(is_written_as(spelling, written) for spelling in self.given.values())

    def carried(self, mention: Located, least: float) -> dict[Answer, float]:
        """The log-odds of each answer that the corrections give, if they are above `least`."""
        verdict = self._precedents.verdict(self._read_context(mention)) if self.corrected else {}
        return {answer: log_odds for answer, log_odds in verdict.items() if log_odds > least}

    def spans(self, finder: NameFinder) -> list[tuple[bool, tuple[int, int]]]:
        """Where the edits link the name in a text, each span after whether that very mention was corrected."""
        spellings = {*self.given.values(), *(edit.name for edit in self._corrections)}
        found = []
        for span in {span for spelling in spellings for span in occurrences(spelling, finder)}:
            odds = self.carried(Place(finder.text, *span), least=0)
            is_corrected = CERTAIN in odds.values()
            if is_corrected or self.given or any(odds):
                found.append((is_corrected, span))
        return found

    @cached_property
    def _precedents(self) -> Precedents:
        contexts = [self._read_context(edit) for edit, _ in self.corrected]
        return Precedents(contexts, [entity.title if entity else None for _, entity in self.corrected])
