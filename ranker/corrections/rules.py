"""A KB's edits at work: on the candidates of a name, on their scores, and on the names that are found in a text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
from msgspec.structs import replace

from namesake.indexer.store.protocol import Index
from namesake.indexer.store.records import Name, Origin, Profile
from namesake.indexer.text.analysis import Analyzer, name_key
from namesake.indexer.text.bags import Floats, Idf
from namesake.indexer.wiki.site import Site
from namesake.ranker.corrections.carry_over import CLOSE, Answer, ContextReader
from namesake.ranker.corrections.edits import Edit
from namesake.ranker.corrections.name_rule import Active, NameRule, NameRules
from namesake.ranker.features.contexts import Span
from namesake.ranker.kb.references import find_again


class Listed(Protocol):
    """The candidates of one name."""

    @property
    def name(self) -> str: ...
    @property
    def profiles(self) -> Sequence[Profile]: ...


class EditRules:
    """Names are given by their dictionary keys."""

    def __init__(self, index: Index, site: Site, analyzer: Analyzer, idf: Idf, edits: Sequence[Edit] = ()) -> None:
        self._index, self._site, self._edits = index, site, edits
        hiding = self._with_entities([edit for edit in edits if edit.kind == "hide"])
        self.hidden = {entity.title: edit for edit, entity in hiding if entity}
        """By title."""
        active = dict(self._active([edit for edit in edits if edit.kind in ("pin", "block", "alias")]))
        self._rules = NameRules()
        read_context = ContextReader(analyzer, idf, site.stemmer)
        for edit in edits:
            if edit.kind == "correction" or edit in active:
                rule = self._rules.setdefault(name_key(edit.name), NameRule(read_context, self._active))
                rule.add(edit, active.get(edit))
        self._entities = {entity.title: entity for entity in active.values() if entity}
        self._fixed = {key for key, rule in self._rules.items() if rule.is_fixed}
        self.given = [key for key, rule in self._rules.items() if rule.given]
        """The names that a pin or an alias gives."""
        self._given_by_title: dict[str, dict[str, str]] = defaultdict(dict)
        for key, rule in self._rules.items():
            for title, spelling in rule.given.items():
                self._given_by_title[title][key] = spelling

    def listed(self, edits: Sequence[Edit] | None = None) -> list[Edit]:
        """These edits or all, each with its entity's present title and id, or else marked as dormant."""
        return [
            replace(edit, entity=entity.title, entity_id=entity.id or entity.title)
            if entity and (edit.kind == "hide" or entity.title not in self.hidden)
            else replace(edit, dormant=edit.entity is not None)
            for edit, entity in self._with_entities(self._edits if edits is None else edits)
        ]

    def bearers(self, key: str) -> list[Profile]:
        """The entities that a pin or an alias gives the name."""
        return self.visible(self._entities[title] for title in self._rules[key].given) if key in self._rules else []

    def is_blocked(self, key: str) -> bool:
        return key in self._fixed and not self._rules[key].given

    def amended(self, profile: Profile) -> Profile:
        """With the names that editors gave it, and without those that they blocked or pinned elsewhere."""
        given = self._given_by_title.get(profile.title, {})
        if not given and self._fixed.isdisjoint(profile.names):
            return profile
        names = {key: name for key, name in profile.names.items() if key in given or key not in self._fixed}
        for key, spelling in given.items():
            name = names.get(key, Name(0, {}))
            origins = name.origins | Origin.REDIRECT | Origin.GIVEN
            names[key] = replace(name, origins=origins, spellings={spelling: 0} | name.spellings)
        return replace(profile, names=names)

    def visible(self, profiles: Iterable[Profile | None]) -> list[Profile]:
        """Each once and amended, unless it is hidden."""
        distinct = {profile.title: profile for profile in profiles if profile and profile.title not in self.hidden}
        return list(map(self.amended, distinct.values()))

    def candidates(self, key: str, known: list[Profile], loose: list[Profile]) -> tuple[list[Profile], list[Profile]]:
        """`known` are the dictionary's entities for the name, and `loose` its other candidates."""
        if not self._edits:
            return known, loose
        if key in self._fixed:
            known, loose = [], []
        corrected = [entity for _, entity in self._rules[key].corrected] if key in self._rules else []
        return self.visible(known + self.bearers(key)), self.visible([*loose, *corrected])

    def logits(
        self,
        mentions: Sequence[Span],
        candidates: Sequence[Listed],
        logits: Floats,
        nil: Floats,
        close_only: bool = False,
    ) -> tuple[Floats, Floats]:
        """The model's logits, with those of the editors' answers raised.

        `logits` has shape (all mentions' candidates,), and `nil` (mentions,). Each edit adds its odds to the
        probability of its answer, and the probabilities are then scaled to sum to 1. With `close_only`, a correction
        carries over only from `CLOSE` up.
        """
        if not self._rules:
            return logits, nil
        every = np.append(logits, nil)
        starts = np.cumsum([0, *(len(listed.profiles) for listed in candidates)])
        keys = [
            key if (key := name_key(mention.name)) in self._rules else name_key(listed.name)
            for mention, listed in zip(mentions, candidates, strict=True)
        ]
        for row, carried in self._rules.carried(mentions, keys, CLOSE if close_only else -np.inf).items():
            key, profiles = keys[row], candidates[row].profiles
            places: dict[Answer, int] = {each.title: starts[row] + at for at, each in enumerate(profiles)}
            places[None] = len(logits) + row
            standing = self._rules[key].standing(mentions[row], [each.title for each in profiles if key in each.names])
            for odds in filter(None, (standing, carried)):
                total = np.logaddexp.reduce(every[list(places.values())])
                for answer in odds.keys() & places.keys():
                    every[places[answer]] = np.logaddexp(every[places[answer]], total + odds[answer])
        return every[: len(logits)], every[len(logits) :]

    def decided(self, mentions: Sequence[Span]) -> dict[int, Answer]:
        """By their places, the mentions of a result list for which an edit outweighs any model.

        An edit of a longer name wins, as one of "M. Garcia" does for the "Garcia" in it.
        """
        if not self._rules:
            return {}
        named = [
            *enumerate(mentions),
            *((row, longer) for row, each in enumerate(mentions) for longer in self._rules.around(each)),
        ]
        spans = [span for _, span in named]
        keys, found = [name_key(span.name) for span in spans], {}
        for number, carried in sorted(self._rules.carried(spans, keys, CLOSE).items()):
            if odds := carried or self._rules[keys[number]].standing(spans[number], []):
                found[named[number][0]] = max(odds, key=odds.__getitem__)
        return found

    def spans(self, text: str, found: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """The spans that mention detection `found`, less the blocked names, and with the editors' names."""
        if not self._rules:
            return list(found)
        is_cased = not text.islower()
        spans = {(start, end) for start, end in found if self._may_be_found(text[start:end], is_cased)}
        added = self._rules.spans(text)
        owners = {position: span for span in spans for position in range(*span)} if added else {}
        # An editor's name yields to a longer one around it, unless that very mention was corrected.
        for is_corrected, (start, end) in added:
            overlapped = {owners[position] for position in range(start, end) if position in owners} & spans
            if is_corrected or not any(first <= start and end <= last for first, last in overlapped):
                spans -= overlapped
                spans.add((start, end))
                owners |= dict.fromkeys(range(start, end), (start, end))
        return sorted(spans)

    def _may_be_found(self, written: str, is_cased: bool) -> bool:
        """Not a blocked name; nor a pinned one that lacks its capitals, unless the KB writes the entity's name so."""
        key = name_key(written)
        if key not in self._fixed:
            return True
        is_usual = any(written in entity.names[key].spellings for entity in self.bearers(key))
        return is_usual or self._rules[key].is_given_as(written) or not (is_cased or self.is_blocked(key))

    def _with_entities(self, edits: Sequence[Edit]) -> list[tuple[Edit, Profile | None]]:
        entities = find_again(self._index, self._site, [(edit.entity_id, edit.entity) for edit in edits])
        return list(zip(edits, entities, strict=True))

    def _active(self, edits: Sequence[Edit]) -> Active:
        """An edit whose entity is deleted or hidden is dormant: it does nothing until the entity is back."""
        return [
            (edit, entity)
            for edit, entity in self._with_entities(edits)
            if edit.entity is None or (entity and entity.title not in self.hidden)
        ]
