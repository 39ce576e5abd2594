"""The inverted indices of one version: articles by their words, and all pages by the titles that they refer to."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

import tantivy
from tantivy import Occur, Query

from namesake.indexer.store.protocol import (
    EXACT_WORD_BONUS,
    MOST_TERMS,
    MOST_WORDS,
    SHORTEST_START_WITH_TYPO,
    SHORTEST_WITH_TYPO,
    Document,
    Reference,
    Within,
)
from namesake.indexer.wiki.pages import Kind

_WRITER_BYTES = 160_000_000
_CONTENTS = "meta.json"
_LOCK = ".tantivy-meta.lock"


class TextIndex:
    """Articles have an index of their own, or redirects and categories would skew the statistics of BM25."""

    def __init__(self, folder: Path, new: bool = False) -> None:
        self._folders = folder / "articles", folder / "references"
        if new:
            for path, schema in zip(self._folders, (_article_schema(), _reference_schema()), strict=True):
                path.mkdir()
                tantivy.Index(schema, str(path))
        self._articles, self._references = map(_open, self._folders)
        self._schema = self._articles.schema

    def search(self, terms: Sequence[str], limit: int, within: Within) -> list[tuple[str, float]]:
        return self._matching(terms, self._filters(within), limit)

    def fitting(
        self, words: Sequence[str], contexts: Sequence[Sequence[str]], limit: int
    ) -> list[list[tuple[str, float]]]:
        named = [Query.term_query(self._schema, "name_words", word, "basic") for word in words[:MOST_WORDS]]
        return [self._matching(terms, named, limit) for terms in contexts]

    def completing(self, words: Sequence[str], limit: int, typos: bool, within: Within) -> list[tuple[str, float]]:
        edits = {word: int(typos and len(word) >= SHORTEST_START_WITH_TYPO) for word in words[:MOST_WORDS]}
        starts = [Query.fuzzy_term_query(self._schema, "name_words", word, edits[word], prefix=True) for word in edits]
        clauses = _required([*starts, *self._filters(within)] or [Query.all_query()])
        return self._best(Query.boolean_query(clauses), limit, order_by_field="links")

    def resembling(self, words: Sequence[str], terms: Sequence[str], limit: int) -> list[tuple[str, float]]:
        clauses = self._any_of(terms)
        for word in words[:MOST_WORDS]:
            close = exact = Query.term_query(self._schema, "name_words", word, "basic")
            if len(word) >= SHORTEST_WITH_TYPO:
                close = Query.fuzzy_term_query(self._schema, "name_words", word)
            clauses.append((Occur.Must, Query.const_score_query(close, 1.0)))
            clauses.append((Occur.Should, Query.const_score_query(exact, EXACT_WORD_BONUS)))
        return self._best(Query.boolean_query(clauses), limit, weight_by_field="links")

    def referring(self, field: Reference, titles: Sequence[str]) -> list[str]:
        searcher = self._references.searcher()
        query = Query.term_set_query(self._references.schema, field, list(titles))
        count = searcher.search(query, 1).count  # type: ignore[attr-defined]
        return [searcher.doc(address)["key"][0] for _, address in searcher.search(query, count + 1).hits]

    def stored(self, key: str) -> dict[str, list[Any]]:
        """The stored fields of an article."""
        searcher = self._articles.searcher()
        hits = searcher.search(Query.term_query(self._schema, "key", key, "basic"), 1).hits
        return searcher.doc(hits[0][1]).to_dict() if hits else {}

    @contextmanager
    def writer(self) -> Iterator["TextWriter"]:
        """Commits if the block ends well."""
        writers = self._articles.writer(_WRITER_BYTES, 1), self._references.writer(_WRITER_BYTES, 1)
        try:
            yield TextWriter(*writers)
            for writer in writers:
                writer.commit()
        finally:
            for writer in writers:
                with suppress(ValueError):  # A merge that fails loses nothing, and must not hide why a write failed.
                    writer.wait_merging_threads()
            for folder in self._folders:  # tantivy writes this file for its owner alone, whatever the umask.
                shutil.copymode(folder / _LOCK, folder / _CONTENTS)
        self._articles.reload()
        self._references.reload()

    def _matching(self, terms: Sequence[str], required: list[Query], limit: int) -> list[tuple[str, float]]:
        query = Query.boolean_query(self._any_of(terms))
        return self._best(
            Query.boolean_query([(Occur.Must, query), *_required(required)]) if required else query, limit
        )

    def _filters(self, within: Within) -> list[Query]:
        return [Query.term_set_query(self._schema, field, values) for field, values in within.fields()]

    def _any_of(self, terms: Sequence[str]) -> list[tuple[Occur, Query]]:
        return [
            (Occur.Should, Query.term_query(self._schema, "text_terms", term, "freq")) for term in terms[:MOST_TERMS]
        ]

    def _best(self, query: Query, limit: int, **order: Any) -> list[tuple[str, float]]:
        searcher = self._articles.searcher()
        limit = min(limit, searcher.num_docs)
        hits = searcher.search(query, limit, count=False, **order).hits if limit > 0 else []
        return [(searcher.doc(address)["key"][0], score) for score, address in hits]


class TextWriter:
    def __init__(self, articles: tantivy.IndexWriter, references: tantivy.IndexWriter) -> None:
        self._articles = articles
        self._references = references

    def add(self, key: str, page: Document) -> None:
        if page.kind == Kind.ARTICLE:
            article = tantivy.Document(key=key, name_words=page.name_words, type=page.type, ancestors=page.ancestors)
            article.add_text("text_terms", page.text_terms)  # Twice as fast as a keyword argument.
            article.add_unsigned("links", page.links)
            self._articles.add_document(article)
        if page.categories or page.targets:
            self._references.add_document(tantivy.Document(key=key, categories=page.categories, targets=page.targets))

    def delete(self, key: str) -> None:
        self._articles.delete_documents_by_term("key", key)
        self._references.delete_documents_by_term("key", key)


def _required(queries: list[Query]) -> list[tuple[Occur, Query]]:
    """Clauses that must match, and add nothing to the score."""
    return [(Occur.Must, Query.const_score_query(query, 0.0)) for query in queries]


def _keyed_schema() -> tantivy.SchemaBuilder:
    return tantivy.SchemaBuilder().add_text_field("key", stored=True, tokenizer_name="raw", index_option="basic")


def _article_schema() -> tantivy.Schema:
    builder = _keyed_schema().add_unsigned_field("links", fast=True)
    builder.add_text_field("name_words", tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("text_terms", tokenizer_name="whitespace", index_option="freq")
    for field in ("type", "ancestors"):
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    return builder.build()


def _reference_schema() -> tantivy.Schema:
    builder = _keyed_schema()
    for field in get_args(Reference):
        builder.add_text_field(field, tokenizer_name="raw", index_option="basic")
    return builder.build()


def _open(folder: Path) -> tantivy.Index:
    if os.access(folder, os.W_OK) and os.access(folder / ".managed.json", os.R_OK):
        return _load(folder)
    # tantivy writes a lock file even to read. On a read-only mount, or as another user, it gets a folder of links.
    with TemporaryDirectory() as view:
        shutil.copyfile(folder / _CONTENTS, Path(view, _CONTENTS))
        for file in folder.glob("[0-9a-f]*"):
            Path(view, file.name).symlink_to(file)
        return _load(Path(view))


def _load(folder: Path) -> tantivy.Index:
    index = tantivy.Index.open(str(folder))
    index.config_reader("manual")
    return index
