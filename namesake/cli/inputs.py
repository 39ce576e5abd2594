"""Text and hits, from a file or standard input."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from namesake.indexer.errors import InputError
from namesake.indexer.files import STDIN, read_text
from namesake.ranker.hits.shapes import other_response

_NEXT_VALUE = re.compile(r"\S")


def text_of(file: str | None) -> str:
    if file is None and sys.stdin.isatty():
        raise InputError("There is nothing to read. Name a file, or pipe one in.")
    return read_text(file or STDIN)


def hits_of(file: str | None) -> Any:
    """A search response or a list as it stands; any other run of JSON values as a list."""
    match values := list(_json_values(text_of(file))):
        case []:
            raise InputError("The input is empty. It should hold a search response, a JSON list or JSON Lines.")
        case [{"error": error, "status": int()}]:
            raise InputError(f"The input holds a search engine's error, not hits: {str(error)[:200]}")
        case [list() | {"hits": dict()} as whole]:
            return whole
        case [{"hits": list() as hits}]:
            return hits
        case [dict() as single] if problem := other_response(single):
            raise InputError(problem)
    return values


def _json_values(text: str) -> Iterator[Any]:
    """One value, or a run of them, such as JSON Lines."""
    decoder, end = json.JSONDecoder(), 0
    while start := _NEXT_VALUE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"The hits are not JSON or JSON Lines: {error}.") from error
        yield value
