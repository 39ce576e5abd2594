"""A hit's fields, read as plain text."""

import re
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, NamedTuple

from namesake.indexer.errors import InputError
from namesake.ranker.hits.markup import plain
from namesake.ranker.hits.shapes import as_record

_NO_TEXT = re.compile(r"(?:.*[._])?(?:id|ID|uuid)|[_@].*|.*[a-z]Id")
"""The paths of ids and of the engine's own fields."""
_URL = re.compile(r"https?://\S+")
_ENVELOPE = {"_index", "_id", "_score", "_source", "_explanation", "fields", "highlight", "sort", "inner_hits"}
_ENVELOPE |= {"matched_queries", "ignored_field_values"}

Fields = Sequence[str] | None


class Hit(NamedTuple):
    values: list[str]
    """Each text value apart, so that no name is read across two."""
    url: str


def read(hit: Any, fields: Fields = None) -> Hit:
    """The text of `fields`, or of all but ids and tags. A highlight stands in for a field that the hit lacks."""
    patterns = field_names(fields) if fields and not isinstance(hit, str) else None
    values, url = [], ""
    for path, value in _texts(as_record(hit)):
        if value and _is_wanted(path, patterns):
            if value.startswith("http") and _URL.fullmatch(value):
                url = url or value
            else:
                values.append(plain(value))
    return Hit(values, url)


def check_fields(hits: Sequence[Any], fields: Fields) -> None:
    """Refuse `fields` if no hit has any of them, which is likely a typo."""
    paths = {path for hit in hits for path, _ in _texts(as_record(hit))} - {""}
    if fields and paths and not any(_is_wanted(path, field_names(fields)) for path in paths):
        raise InputError(
            f"No hit has the field {' or '.join(field_names(fields))}. They have: {', '.join(sorted(paths)[:20])}."
        )


def field_names(fields: Sequence[str]) -> tuple[str, ...]:
    """Without their boosts."""
    return tuple([field.partition("^")[0] for field in ([fields] if isinstance(fields, str) else fields)])


def _texts(hit: Mapping[str, Any] | str) -> list[tuple[str, str]]:
    if isinstance(hit, str) or not ("_source" in hit or "_index" in hit or "highlight" in hit):
        return _without_tags(_leaves(hit, ""))
    own = {key: value for key, value in hit.items() if key not in _ENVELOPE}
    texts: list[tuple[str, str]] = []
    for part in (own, hit.get("_source"), hit.get("fields"), hit.get("highlight")):
        if part:
            # A multi-field, such as `title.keyword`, repeats its parent.
            seen = dict(texts)
            texts += [leaf for leaf in _leaves(part, "") if leaf[0] not in seen and not seen.get(_parent(leaf[0]))]
    return _without_tags(texts)


def _leaves(value: Any, path: str) -> list[tuple[str, str]]:
    """Each value under its dotted path; one that is no text, as an empty one."""
    if isinstance(value, str):
        return [(path, value)]
    leaves = []
    if isinstance(value, (list, tuple)):
        for item in value:
            leaves += _leaves(item, path)
    elif hasattr(value, "items"):
        for key, item in value.items():
            inner = f"{path}.{key}" if path else str(key)
            leaves += [(inner, item)] if isinstance(item, str) else _leaves(item, inner)
    return leaves or [(path, "")]


def _without_tags(leaves: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Our own tags would vouch for themselves. Under any name, they are an object with `titles` and `version`."""
    tagged = [_parent(path) for path, _ in leaves if path.endswith(".titles")]
    if not tagged:
        return leaves
    paths = dict(leaves)
    prefixes = tuple({f"{name}." for name in tagged if name == "entities" or f"{name}.version" in paths})
    return [leaf for leaf in leaves if not leaf[0].startswith(prefixes)]


def _parent(path: str) -> str:
    return path.rpartition(".")[0]


@lru_cache(4096)
def _is_wanted(path: str, patterns: tuple[str, ...] | None) -> bool:
    """A value has no children, so a pattern that names one means a multi-field of it, such as `text.english`."""
    if patterns is None:
        return not _NO_TEXT.fullmatch(path)
    return any(fnmatchcase(path, name) or fnmatchcase(path, f"{name}.*") or path == _parent(name) for name in patterns)
