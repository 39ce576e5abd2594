"""Finding the name in a query as people type it: in lower case, misspelt, shortened, among other words."""

from collections import Counter
from itertools import chain, zip_longest
from typing import NamedTuple

from namesake.indexer.store.records import Profile
from namesake.indexer.wiki.names import short_name
from namesake.ranker.candidates.generation import Candidates
from namesake.ranker.candidates.retrieval import MOST
from namesake.ranker.candidates.variants import is_honorific
from namesake.ranker.features.contexts import Span
from namesake.ranker.grouping.classifier import Classifier
from namesake.ranker.hits.search import Search
from namesake.ranker.hits.texts import Texts
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.query.expansion import place
from namesake.ranker.query.phrases import most_held_name, not_names, phrase_features, phrases, without_exclusions
from namesake.ranker.query.variants import full_name, longer_names, respell
from namesake.ranker.settings import MOST_FITTING, MOST_LONGER_NAMES


class QueryName(NamedTuple):
    """The name that a query is about. It has no candidates if the KB does not know it."""

    written: str
    """As the hits write it."""
    span: Span
    """In the query."""
    candidates: Candidates
    in_lower_case: Candidates
    """The same entities, for hits that write "jaguar" and not "Jaguar"."""
    is_name: bool = True
    """False for a query of common words, such as "best pizza"."""

    def including(self, entities: list[Profile]) -> "QueryName":
        return self._replace(
            candidates=self.candidates.including(entities), in_lower_case=self.in_lower_case.including(entities)
        )


def parse(knowledge: KnowledgeBase, search: Search, classifier: Classifier, entity: Profile | None = None) -> QueryName:
    """With `entity`, the query's name for it, or else its own."""
    texts = search.texts
    query = respell(without_exclusions(search.query), texts)
    found = phrases(knowledge, query, texts)
    both = knowledge.candidates([spelling for each in found for spelling in (each.written, each.written.lower())])
    ruled_out = not_names(found, both[::2])
    rivals = [each._replace(holders=0) if out else each for each, out in zip(found, ruled_out, strict=True)]
    logits = classifier.logits(phrase_features(knowledge, rivals, both[::2], len(texts)))
    logits[ruled_out] = -float("inf")
    if entity:
        logits[[place(candidates, entity) is None for candidates in both[::2]]] = -float("inf")
        if logits.max() == -float("inf"):
            short, full = knowledge.candidates([short_name(entity.title), entity.title])
            own = (full if place(short, entity) is None else short).including([entity])
            return QueryName(own.name, Span(own.name, 0, len(own.name)), own, own)
    best = most_held_name(found, logits)
    phrase, candidates, lower = found[best], both[2 * best], both[2 * best + 1]
    name = QueryName(phrase.written, Span(query, phrase.start, phrase.end), candidates, lower)
    if entity:
        return _with_fitting(knowledge, name, texts)
    if logits[best] < 0 or _is_date(candidates):
        # A bare word may still have senses to group by, but a word out of several is no subject.
        whole = found[0]
        return QueryName(whole.written, Span(query, whole.start, whole.end), both[0], both[1], False)
    return _with_fitting(knowledge, completed(knowledge, name, texts), texts)


def completed(knowledge: KnowledgeBase, name: QueryName, texts: Texts) -> QueryName:
    """A name of one word may be a part of the one that the hits use, or the surname of many."""
    if " " in name.written:
        return name
    before, after = longer_names(name.written, texts)
    before = Counter({longer: hits for longer, hits in before.items() if not is_honorific(longer.split()[0])})
    if full := full_name(name.written, before + after, texts):
        candidates, lower = knowledge.candidates([full, full.lower()])
        # "Jaguar Cars" is one of the senses of "Jaguar", and "Mercury Pizza" is none that the KB knows.
        if candidates.profiles or full in before:
            return QueryName(full, name.span, candidates, lower)
    return _with_bearers(knowledge, name, before) if 2 * before.total() > texts.holders(name.written) else name


def _with_bearers(knowledge: KnowledgeBase, name: QueryName, full_names: Counter[str]) -> QueryName:
    found = knowledge.candidates([full for full, _ in full_names.most_common(MOST_LONGER_NAMES)], loose=False)
    return name.including([profile for each in found for profile in each.profiles])


def _with_fitting(knowledge: KnowledgeBase, name: QueryName, texts: Texts) -> QueryName:
    """Of very many namesakes, only the most linked are candidates. The store adds those that fit the hits."""
    if len(name.candidates.profiles) < MOST:
        return name
    passages, _ = texts.passages([name.written])
    found = knowledge.retriever.fitting(name.candidates, [passage.text for passage in passages])
    best_first = {each.title: each for each in chain.from_iterable(zip_longest(*found)) if each}
    return name.including(list(best_first.values())[:MOST_FITTING])


def _is_date(candidates: Candidates) -> bool:
    """Months and weekdays have capitals, but no namesakes that a searcher would mean."""
    return bool(candidates.profiles) and candidates.profiles[int(candidates.links.argmax())].type == "date"
