"""What the edits of each name come to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from namesake.indexer.store.protocol import batched
from namesake.indexer.store.records import Profile
from namesake.indexer.text.analysis import name_key
from namesake.indexer.text.matching import NameFinder
from namesake.ranker.corrections.carry_over import CERTAIN, Answer, ContextReader, Precedents
from namesake.ranker.corrections.edits import Edit
from namesake.ranker.corrections.occurrences import is_written_as, occurrences
from namesake.ranker.features.contexts import Span

Active = list[tuple[Edit, Profile | None]]
"""Edits that are not dormant, each with its entity."""

_MOST_PAIRS = 200_000
"""Of mentions and corrections, compared at once."""
_NEARBY = 50
"""Characters on each side of a mention, in which a longer name around it is looked for."""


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

    def standing(self, mention: Span, bearers: Sequence[str]) -> dict[Answer, float]:
        """The log-odds of the answer in any context: a block's, a pin's, or that of an alias that is not shared.

        `bearers` are the titles of all entities that have the name.
        """
        if self.is_fixed:
            return {next(iter(self.given), None): CERTAIN}
        is_sole = len(bearers) == 1 and bearers[0] in self.given
        return {bearers[0]: CERTAIN} if is_sole and self.is_given_as(mention.name) else {}

    def is_given_as(self, written: str) -> bool:
        """Whether a pin or an alias gives the name in this spelling. One for "Apple" does not give "apple"."""
        return any(is_written_as(spelling, written) for spelling in self.given.values())

    def carried(self, mentions: Sequence[Span], least: float) -> list[dict[Answer, float]]:
        """For each mention, the log-odds of the answers that the corrections give, if they are above `least`."""
        if not self.corrected:
            return [{} for _ in mentions]
        batches = batched(mentions, _MOST_PAIRS // len(self.corrected) + 1)
        return [each for batch in batches for each in self._precedents.verdicts(self._read_context(batch), least)]

    def spans(self, finder: NameFinder) -> list[tuple[bool, tuple[int, int]]]:
        """Where the edits link the name in a text, each span after whether that very mention was corrected."""
        spellings = {*self.given.values(), *(edit.name for edit in self._corrections)}
        spans = list({span for spelling in spellings for span in occurrences(spelling, finder)})
        verdicts = zip(spans, self.carried([Span(finder.text, *span) for span in spans], least=0), strict=True)
        return [
            (CERTAIN in odds.values(), span)
            for span, odds in verdicts
            if self.given or any(odds) or CERTAIN in odds.values()
        ]

    @cached_property
    def _precedents(self) -> Precedents:
        contexts = self._read_context([Span(edit.text, edit.start, edit.end) for edit, _ in self.corrected])
        return Precedents(contexts, [entity.title if entity else None for _, entity in self.corrected])


class NameRules(dict[str, NameRule]):
    """By the name's dictionary key. It is filled before it is asked."""

    def carried(self, mentions: Sequence[Span], keys: list[str], least: float) -> dict[int, dict[Answer, float]]:
        """`NameRule.carried` of the mentions of edited names, by their places."""
        rows, found = defaultdict(list), dict[int, dict[Answer, float]]()
        for row, key in enumerate(keys):
            rows[key].append(row)
        for key in rows.keys() & self.keys():
            found.update(zip(rows[key], self[key].carried([mentions[row] for row in rows[key]], least), strict=True))
        return found

    def spans(self, text: str) -> list[tuple[bool, tuple[int, int]]]:
        """`NameRule.spans` of all names, sorted."""
        return self._spans(self._names_in(text), text)

    def around(self, mention: Span) -> list[Span]:
        """The other edited names that hold the mention."""
        text, start, end = mention
        others = self._names_in(text[max(start - _NEARBY, 0) : end + _NEARBY]) - {name_key(mention.name)}
        return [Span(text, *span) for _, span in self._spans(others, text) if span[0] <= start < end <= span[1]]

    def _spans(self, keys: set[str], text: str) -> list[tuple[bool, tuple[int, int]]]:
        if not keys:
            return []
        finder = NameFinder(text)
        return sorted(span for key in keys for span in self[key].spans(finder))

    def _names_in(self, text: str) -> set[str]:
        """Those that the text may hold."""
        return {key for word in set(name_key(text).split()) for key in self._by_longest_word.get(word, ())}

    @cached_property
    def _by_longest_word(self) -> dict[str, list[str]]:
        keys = defaultdict(list)
        for key in self:
            keys[max(key.split(), key=len)].append(key)
        return keys
