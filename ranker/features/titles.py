"""Whether the words that a title adds to the name, such as "Texas" in "Paris, Texas", are in the text."""

from typing import ClassVar

import numpy as np

from namesake.indexer.store.records import Field
from namesake.indexer.text.bags import Indices, ranges, unpack
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import WINDOW
from namesake.ranker.features.feature import Feature
from namesake.ranker.features.table import Columns

_REACHES = (1, 3, 10)


class TitleWords(Feature):
    GROUPS: ClassVar = {"title": "the rest of its title near the name"}

    def of_pairs(self, batch: Batch) -> Columns:
        contexts, size = batch.contexts, len(batch.pair_entry)
        entries, title_terms = unpack([profile.field(Field.TITLE)[0] for profile in batch.profiles])
        pairs, positions = ranges(
            entries.searchsorted(batch.pair_entry), entries.searchsorted(batch.pair_entry, "right")
        )
        mentions, terms = batch.pairs.owner[pairs], title_terms[positions]
        wanted = mentions << 32 | terms
        weights = batch.idf(terms)
        in_name = contexts.name.find(wanted)[0]
        weights[in_name] = 0
        total = np.bincount(pairs, weights, size)
        name_sizes = np.bincount(contexts.name.rows, minlength=len(contexts)).clip(1)

        def share(found: Indices) -> np.ndarray:
            return np.bincount(pairs[found], weights[found], size) / (total + 1e-3)

        in_passage = contexts.passage.find(wanted)[0]
        same = contexts.around[mentions[in_passage]] == terms[in_passage, None]
        return {
            "title.passage": share(in_passage),
            **{f"title.{r}": share(in_passage[same[:, WINDOW - r : WINDOW + r].any(axis=1)]) for r in _REACHES},
            "title.rest": np.log1p(total),
            "title.name": np.bincount(pairs[in_name], minlength=size) / name_sizes[batch.pairs.owner],
        }
