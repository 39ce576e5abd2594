"""The calls that write entities into documents."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from namesake.api.connection import Connection
from namesake.cluster.results import MIN_CONFIDENCE, Tagged
from namesake.indexer.progress import Progress, silent
from namesake.indexer.store.connection import Json
from namesake.ranker.hits.reading import Fields
from namesake.ranker.kb.filters import Choices, EntityFilter

if TYPE_CHECKING:  # Most programs never tag, and start sooner without these modules.
    from namesake.cluster.tags import Tagger


class Tagging(Connection):
    def tag(
        self,
        docs: str,
        *,
        fields: Sequence[str],
        into: str = "entities",
        types: Choices = None,
        categories: Choices = None,
        min_confidence: float = MIN_CONFIDENCE,
        workers: int | None = None,
        scheduler: str | None = None,
        client: Any = None,
        progress: Progress = silent,
    ) -> Tagged:
        """Write into each document of the index `docs` the entities that it names. Run again, it does what is left.

        It runs in so many `workers`, by default one for each core, or on the Dask cluster of `scheduler`.
        """
        from namesake.cluster.tagging import tag_index

        tagger = self._tagger(fields, into, types, categories, min_confidence)
        return tag_index(self._live, self._documents(docs, client), tagger, progress, workers, scheduler)

    def tag_records(
        self,
        records: Iterable[Json],
        *,
        fields: Fields = None,
        into: str = "entities",
        types: Choices = None,
        categories: Choices = None,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> Iterator[Json]:
        """Copies of the records, each with the entities that it names."""
        from namesake.cluster.tagging import tag_records

        return tag_records(self._live, records, self._tagger(fields, into, types, categories, min_confidence))

    def _tagger(
        self, fields: Fields, into: str, types: Choices, categories: Choices, min_confidence: float
    ) -> "Tagger":
        from namesake.cluster.tags import Tagger

        wanted = self._live.run(lambda knowledge: EntityFilter.of(knowledge, types, categories, min_confidence))
        return Tagger(fields, into, wanted)
