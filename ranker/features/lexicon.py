"""The list of features, with what they have learned about words from the wiki's links."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from namesake.ranker.features.affinity import Affinity
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.dictionary import Dictionary
from namesake.ranker.features.feature import Feature
from namesake.ranker.features.meaning import Meaning
from namesake.ranker.features.retired import Retired
from namesake.ranker.features.similarity import Similarity
from namesake.ranker.features.table import Columns, Features, Table
from namesake.ranker.features.titles import TitleWords
from namesake.ranker.features.types import TypeContext
from namesake.ranker.features.word_category import WordCategory
from namesake.ranker.mentions.casing import Casing

FEATURES: tuple[type[Feature], ...] = (
    Dictionary,
    Similarity,
    TitleWords,
    Meaning,
    TypeContext,
    Affinity,
    WordCategory,
    Retired,
)
GROUPS = {group: phrase for feature in FEATURES for group, phrase in feature.GROUPS.items()}


@dataclass(frozen=True)
class Lexicon:
    word_category: WordCategory
    affinity: Affinity
    types: TypeContext
    casing: Casing

    @cached_property
    def extractors(self) -> list[Feature]:
        """One of each of `FEATURES`. Those that learn something are its fields."""
        learned: dict[type[Feature], Feature] = {
            type(part): part for part in (self.word_category, self.affinity, self.types)
        }
        return [learned.get(feature) or feature() for feature in FEATURES]

    def features(self, batch: Batch, groups: Set[str] = GROUPS.keys()) -> Features:
        """At least the columns of `groups`; by default all."""
        pairs: Columns = {}
        mentions: Columns = {}
        for feature in self.extractors:
            if not groups.isdisjoint(feature.GROUPS):
                pairs |= (columns := feature.of_pairs(batch))
                mentions |= feature.of_mentions(batch, columns)
        return Features(Table.of(pairs), Table.of(mentions), batch.pairs)
