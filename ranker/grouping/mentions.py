"""Each hit's mention of the name, and what the KB's linker makes of it when it is read alone."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.store.records import Profile
from namesake.indexer.text.analysis import name_key, term_ids
from namesake.indexer.text.bags import Floats, Indices
from namesake.indexer.wiki.names import short_name
from namesake.indexer.wiki.real_names import usual_spelling
from namesake.ranker.candidates.generation import in_dictionary
from namesake.ranker.features.contexts import Span
from namesake.ranker.hits.texts import Texts
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.query.expansion import DECLARED
from namesake.ranker.query.parsing import QueryName
from namesake.ranker.query.variants import word_after, word_before
from namesake.ranker.settings import TITLE


class Mentions(NamedTuple):
    passages: list[Span]
    """For each hit. One that lacks the name has an empty span."""
    entities: list[Profile]
    named: NDArray[np.bool_]
    """(hits,): it holds the name, or another name of a candidate."""
    shortened: NDArray[np.bool_]
    """(hits,): it holds only the name's last word, as in "Williams, J."."""
    leads: NDArray[np.bool_]
    """(hits,): the name is in its title or first words, so the hit is about it and does not name it in passing."""
    lower_case: NDArray[np.bool_]
    """(hits,)."""
    before: Indices
    """(hits,): the id of the capitalised word that the name follows, or 0."""
    after: Indices
    """(hits,): the same for the word that follows the name."""
    own_name: NDArray[np.bool_]
    """(hits, entities): the hit uses a name of this entity's own, such as "Jaguar Cars" for "Jaguar"."""
    full_names: NDArray[np.bool_]
    """(entities,): the name is only the end of its own, as a surname is."""
    in_dictionary: NDArray[np.bool_]
    """(entities,): the name is one of its own, and not only a part of its title."""
    has_linker: bool
    """Without links to learn from, a linker knows nothing that the list's own features lack, and is not run."""
    log_odds: Floats
    """(hits, entities): the linker's, against NIL; or 0."""
    prior: Floats
    """(entities,): the same for the bare name."""
    query: Floats
    """(entities,): the same for the name in its query."""

    @property
    def out_of_place(self) -> Floats:
        """(hits,): 0 if it holds the name. If not, the share of the list that does not either, as after an OR query."""
        lacks = ~(self.named | self.shortened)
        return np.asarray(lacks * lacks.mean(), np.float32)


def find_mentions(knowledge: KnowledgeBase, name: QueryName, texts: Texts) -> Mentions:
    candidates, entities = name.candidates, name.candidates.profiles
    owners = _other_names(name, texts)
    *given_names, surname = name.written.split(" ")
    names = [name.written, *owners, *[surname] * bool(given_names and surname[:1].isupper())]
    passages, which = texts.passages(names)
    own_name = np.zeros((len(texts), len(entities)), bool)
    for number, owned in enumerate(owners.values(), 1):
        own_name[np.flatnonzero(which == number)[:, None], owned] = True

    lower_case = [passage.name.islower() for passage in passages]
    log_odds = np.zeros((len(texts) + 2, len(entities)), np.float32)
    if has_linker := bool(entities) and knowledge.has_linker:
        cased = name.in_lower_case if name.in_lower_case.spelling != candidates.spelling else candidates
        spelt = [cased if lower else candidates for lower in lower_case]
        bare = Span(candidates.name, 0, len(candidates.name))
        flat = knowledge.log_odds([*passages, bare, name.span], [*spelt, candidates, candidates], close_only=True)
        log_odds = flat.reshape(-1, len(entities))
    ending = f" {name_key(name.written)}"
    return Mentions(
        passages,
        entities,
        (which >= 0) & (which <= len(owners)),
        which > len(owners),
        texts.within(name.written, TITLE),
        np.array(lower_case),
        _ids([word_before(text, start) if start < end else "" for text, start, end in passages]),
        _ids([word_after(text, end) if start < end else "" for text, start, end in passages]),
        own_name,
        np.array([name_key(short_name(each.title)).endswith(ending) for each in entities], bool),
        in_dictionary(candidates.facts),
        has_linker,
        log_odds[:-2],
        *log_odds[-2:],
    )


def _other_names(name: QueryName, texts: Texts) -> dict[str, list[int]]:
    """The candidates' declared names that the hits may hold, longest first, each with the candidates that have it."""
    own = f" {name_key(name.written)} "
    owners, spellings, may_hold = defaultdict(list), {}, cache(texts.finder.may_hold)
    for number, profile in enumerate(name.candidates.profiles):
        for key, entry in profile.names.items():
            if entry.origins & DECLARED and f" {key} " not in own and all(map(may_hold, key.split())):
                owners[key].append(number)
                spellings[key] = usual_spelling(key, entry)
    return {spellings[key]: owners[key] for key in sorted(owners, key=len, reverse=True)}


def _ids(words: list[str]) -> Indices:
    return term_ids(map(str.lower, words)).astype(np.intp)
