"""Which hits are one namesake, and which entity that is: cross-document coreference and linking, decided together.

Four classifiers run in turn, and each reads the answers of those before it: two hits by their text, a hit and an entity
by their text, two hits in view of the whole list, and a hit and an entity in view of the whole list.
"""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.deadline import checkpoint
from namesake.ranker.grouping import entity_features, pair_features
from namesake.ranker.grouping.classifier import Features, logistic, softmax_with_none
from namesake.ranker.grouping.clustering import assign, average_link
from namesake.ranker.grouping.entity_terms import EntityTerms
from namesake.ranker.grouping.hit_terms import HitTerms
from namesake.ranker.grouping.mentions import Mentions, find_mentions
from namesake.ranker.grouping.model import ListModel, SearchModel
from namesake.ranker.grouping.pair_features import Pairs
from namesake.ranker.hits.texts import Texts
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.query.parsing import QueryName
from namesake.ranker.results import Entity, entity_of
from namesake.ranker.settings import NIL_WEIGHT, SAME_NAMESAKE, SHORT_LIST
from namesake.ranker.word_vectors import WordVectors, word_vectors


class Evidence(NamedTuple):
    """All that is read from the hits and the KB, before any classifier runs."""

    name: QueryName
    texts: Texts
    mentions: Mentions
    terms: HitTerms
    entity_terms: EntityTerms

    @classmethod
    def gather(
        cls, knowledge: KnowledgeBase, vectors: WordVectors | None, name: QueryName, texts: Texts, mentions: Mentions
    ) -> Self:
        checkpoint()
        terms = HitTerms(knowledge, vectors, name.written, texts)
        return cls(name, texts, mentions, terms, EntityTerms(terms, mentions.entities))

    @property
    def holds_name(self) -> NDArray[np.bool_]:
        """(hits,): in any form."""
        return self.mentions.named | (self.terms.uses > 0)


class Resolution:
    """Its arrays have a row for each row of the evidence's `texts`."""

    def __init__(self, knowledge: KnowledgeBase, evidence: Evidence, model: ListModel) -> None:
        self.knowledge, self.evidence, self.model = knowledge, evidence, model
        self.pairs = Pairs(len(evidence.texts))

    @classmethod
    def of(cls, knowledge: KnowledgeBase, name: QueryName, texts: Texts, model: SearchModel) -> Self:
        mentions = find_mentions(knowledge, name, texts)
        evidence = Evidence.gather(knowledge, word_vectors(knowledge.site.stemmer), name, texts, mentions)
        return cls(knowledge, evidence, model.with_vectors if evidence.terms.vectors else model.without_vectors)

    @cached_property
    def same(self) -> Floats:
        """(hits, hits): the probability that two hits are about one namesake; 0 on the diagonal."""
        return self.pairs.matrix(logistic(self.logits("pair", self.pair_features())))

    @cached_property
    def entities(self) -> Floats:
        """(hits, entities): the probability that a hit is about an entity. The rest is that of NIL."""
        entities, mentions = softmax_with_none(self.logits("entity", self.entity_features())), self.evidence.mentions
        entities += self._left_to_linker[:, None] * (softmax_with_none(mentions.log_odds) - entities)
        # An editor's word stands above the list's.
        for row, title in self.knowledge.edits.decided(mentions.passages).items():
            entities[row] = [entity.title == title for entity in mentions.entities]
        return entities

    @cached_property
    def senses(self) -> Indices:
        """(hits,): the number of its entity, or a higher one that it shares with its unknown namesake's hits."""
        clusters = average_link(self.same, SAME_NAMESAKE if self.pairs.size > SHORT_LIST else 0.5)
        return assign(clusters, self.entities, NIL_WEIGHT, 1 - self._left_to_linker)

    @cached_property
    def confidences(self) -> Floats:
        """(hits,): the probability that the entity of its sense, or NIL, is right."""
        answers = np.column_stack([self.entities, 1 - self.entities.sum(axis=1)]).clip(0, 1)
        confidences: Floats = answers[np.arange(len(answers)), self.senses.clip(max=self.entities.shape[1])]
        return confidences

    def entity(self, sense: int) -> Entity | None:
        known = self.evidence.mentions.entities
        return entity_of(known[sense]) if sense < len(known) else None

    def logits(self, classifier: str, features: Features) -> Floats:
        checkpoint()
        return self.model[classifier].logits(features)

    def pair_by_text_features(self) -> Features:
        return pair_features.text_features(
            self.pairs, self.evidence.terms, self.evidence.mentions, self.evidence.texts.urls
        )

    def entity_by_text_features(self) -> Features:
        _, _, mentions, terms, entity_terms = self.evidence
        return entity_features.text_features(mentions, terms, entity_terms, self._same_by_text)

    def pair_features(self) -> Features:
        by_text = self._pair_logits, self._same_by_text, softmax_with_none(self._entity_logits)
        return pair_features.joint_features(self.pairs, self.evidence.terms, self.evidence.mentions, *by_text)

    def entity_features(self) -> Features:
        return entity_features.joint_features(self.evidence.mentions, self._entity_logits, self.same)

    @cached_property
    def _left_to_linker(self) -> Floats:
        """(hits,), from 0 to 1. Where hits name it in passing, as links do, no fitted correction beat the linker."""
        mentions = self.evidence.mentions
        in_passing = max(1 - 2 * float(mentions.leads.mean()), 0) * self.knowledge.model.has_own_network
        in_longer_name = mentions.own_name.any(axis=1) | ((mentions.before != 0) & mentions.full_names.any())
        return np.asarray((mentions.named & ~in_longer_name) * in_passing, np.float32)

    @cached_property
    def _pair_logits(self) -> Floats:
        return self.logits("pair_by_text", self.pair_by_text_features())

    @cached_property
    def _same_by_text(self) -> Floats:
        return self.pairs.matrix(logistic(self._pair_logits))

    @cached_property
    def _entity_logits(self) -> Floats:
        return self.logits("entity_by_text", self.entity_by_text_features())
