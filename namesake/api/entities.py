"""The calls that look entities up."""

from typing import Literal

from namesake.api.connection import Connection
from namesake.ranker.kb.filters import Choices, EntityFilter
from namesake.ranker.kb.lookup import Found, Named, Shown, lookup, search, show
from namesake.ranker.kb.suggestions import Suggestion, suggest


class Entities(Connection):
    def lookup(self, name: str, *, types: Choices = None, categories: Choices = None) -> list[Named]:
        """The entities that a name can mean."""
        return self._live.run(lambda kb: lookup(kb, name, EntityFilter.of(kb, types, categories)))

    def suggest(
        self, text: str, limit: int = 10, *, types: Choices = None, categories: Choices = None
    ) -> list[Suggestion]:
        """The entities whose name someone may be typing, most linked first."""
        return self._live.run(lambda kb: suggest(kb, text, limit, EntityFilter.of(kb, types, categories)))

    def show(self, title: str | int) -> Shown:
        """All that the KB holds on the entity with this title or id."""
        return self._live.run(lambda kb: show(kb, title))

    def search(
        self,
        text: str,
        limit: int = 10,
        scoring: Literal["bm25", "tfidf"] = "bm25",
        *,
        types: Choices = None,
        categories: Choices = None,
    ) -> list[Found]:
        """The entities whose articles match the text best."""
        return self._live.run(lambda kb: search(kb, text, limit, scoring, EntityFilter.of(kb, types, categories)))
