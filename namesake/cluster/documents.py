"""The user's own index, on any cluster."""

from collections.abc import Sequence
from urllib.parse import quote

from namesake.cluster.fields import resolve
from namesake.indexer.errors import InputError
from namesake.indexer.store.connection import Cluster, ClusterError, Json, connect, split_url
from namesake.ranker.hits.reading import Fields
from namesake.ranker.hits.shapes import MOST_HITS


class Documents:
    def __init__(self, docs: str, cluster: Cluster | None = None) -> None:
        """`docs` is `http(s)://host:9200/INDEX`, or the name of an index of `cluster`."""
        if "://" in docs or cluster is None:
            url, self.index = split_url(docs)
            self.cluster = connect(url)
        else:
            self.index, self.cluster = docs, cluster
        self.path = f"/{quote(self.index, ',*:')}"

    def search(self, query: str | Json, fields: Fields, size: int = 100) -> Json:
        """The response for a query clause, or for text as a person typed it."""
        if not 0 < size <= MOST_HITS:
            raise InputError(f"The size must be from 1 to {MOST_HITS:,}, not {size}.")
        clause = text_query(query, fields) if isinstance(query, str) else query
        return self.cluster.search(self.index, [{"query": clause, "size": size}])[0]

    def refresh(self) -> None:
        """A user who may not refresh the index gets what it shows."""
        try:
            self.cluster.request("POST", f"{self.path}/_refresh")
        except ClusterError as error:
            if error.status != 403:
                raise

    def describe(self) -> dict[str, Json]:
        """The mappings, flat settings and aliases of each index behind the name."""
        indices = self.cluster.request("GET", self.path, params={"flat_settings": True, "include_defaults": True})
        if not indices:
            raise InputError(f"No index matches {self.index}.")
        return indices

    def source_fields(self, fields: Fields) -> Fields:
        """Where the hits hold the text of `fields`. The fields themselves, if the user may not read the mapping."""
        if not fields:
            return None
        try:
            indices = self.cluster.request("GET", f"{self.path}/_mapping")
        except ClusterError as error:
            if error.status != 403:
                raise
            return fields
        return resolve(self.index, [index["mappings"] for index in indices.values()], fields).paths


def text_query(text: str, fields: Fields, kind: str = "most_fields") -> Json:
    """A clause in which the text is never query syntax. With no fields, the index's default ones are searched."""
    listed = {"fields": [fields] if isinstance(fields, str) else list(fields)} if fields else {}
    return {"multi_match": {"query": text, "type": kind, "lenient": True, **listed}}


def any_name_query(names: Sequence[str], fields: Fields) -> Json:
    clauses = [text_query(name, fields, "phrase") for name in names]
    return {"bool": {"should": clauses, "minimum_should_match": 1}} if clauses else {"match_none": {}}
