"""The calls that link names in text."""

from collections.abc import Sequence

from namesake.api.connection import Connection
from namesake.ranker import linking
from namesake.ranker.kb.filters import Choices, EntityFilter
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.linking import Explain, Spans
from namesake.ranker.results import Mention, Ranker


class Linking(Connection):
    def link(
        self,
        text: str,
        spans: Spans | None = None,
        *,
        ranker: Ranker = "default",
        explain: Explain = False,
        types: Choices = None,
        categories: Choices = None,
        min_confidence: float = 0.0,
    ) -> list[Mention]:
        """One mention for each span of code points, unless a filter drops it. With no spans, it finds the names."""
        [mentions] = self.link_batch(
            [text],
            None if spans is None else [spans],
            ranker=ranker,
            explain=explain,
            types=types,
            categories=categories,
            min_confidence=min_confidence,
        )
        return mentions

    def link_batch(
        self,
        texts: Sequence[str],
        spans: Sequence[Spans] | None = None,
        *,
        ranker: Ranker = "default",
        explain: Explain = False,
        types: Choices = None,
        categories: Choices = None,
        min_confidence: float = 0.0,
    ) -> list[list[Mention]]:
        """`link` for many texts, much faster than one at a time."""

        def work(knowledge: KnowledgeBase) -> list[list[Mention]]:
            wanted = EntityFilter.of(knowledge, types, categories, min_confidence)
            return linking.link(knowledge, texts, spans, ranker, explain, wanted)

        return self._live.run(work)
