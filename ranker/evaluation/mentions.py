"""Users' own labelled mentions, as examples to measure on."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from msgspec import Struct

from namesake.indexer.errors import InputError
from namesake.indexer.sources.cells import Row
from namesake.indexer.store.passages import Label, Passage
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.lookup import profile
from namesake.ranker.label_files import convert
from namesake.ranker.training.examples import Example, examples_of


class _Mention(Struct):
    text: str
    start: int
    end: int
    entity: str | int | None

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end <= len(self.text):
            raise ValueError(f"{self.start}-{self.end} is no span of a text of {len(self.text)} characters")


def mention_examples(corpus: Corpus, rows: Sequence[Row]) -> list[Example]:
    """An entity that the KB lacks is an answer that no ranker can give."""

    @cache
    def title(entity: str) -> str:
        with suppress(InputError):
            return profile(corpus, entity).title
        return entity

    passages = []
    for where, values in rows:
        each = convert(where, values, _Mention)
        entity = None if each.entity is None else title(str(each.entity))
        passages.append(Passage("", 0.0, each.text, [Label(each.start, each.end, entity, namesake=True)]))
    return list(examples_of(passages))
