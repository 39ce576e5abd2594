"""From what an editor wrote, in a call or in a file, to edits that a KB can keep."""

from collections.abc import Callable
from functools import cache, partial
from numbers import Integral
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from namesake.indexer.errors import InputError
from namesake.indexer.store.records import Profile
from namesake.indexer.text.analysis import name_key
from namesake.indexer.text.matching import NameFinder
from namesake.indexer.wiki.names import LONGEST_NAME
from namesake.ranker.corrections.carry_over import REACH
from namesake.ranker.corrections.edits import Edit, EditKind
from namesake.ranker.corrections.occurrences import cuts_word, occurrences
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.kb.lookup import checked_text, stored_profile
from namesake.ranker.results import Entity, entity_of


class _Line(Struct):
    """An `Edit` as people write it. With no `kind` it is a labelled mention."""

    kind: EditKind = "correction"
    name: str = ""
    entity: str | int | UnsetType | None = UNSET
    entity_id: str | int = ""
    text: str = ""
    start: int = 0
    end: int = 0


def make_edit(kind: EditKind, entity: Entity | None, name: str = "") -> Edit:
    """Any edit but a correction."""
    if entity is None and kind != "block":
        raise InputError(f"An edit of the kind {kind!r} needs an entity.")
    return _complete(Edit(kind, "" if kind == "hide" else _checked_name(name)), None if kind == "block" else entity)


def make_correction(text: str, span: tuple[int, int] | str, entity: Entity | None) -> Edit:
    """`span` may be the name itself, if the text holds it once. The edit keeps only the text around the name."""
    start, end = _span(checked_text(text, "text"), span)
    name = _checked_name(text[start:end])
    start = end - len(text[start:end].lstrip())
    end = start + len(name)
    if cuts_word(text, start) or cuts_word(text, end):
        around = f"{text[max(start - 20, 0) : start]}[{name}]{text[end : end + 20]}"
        raise InputError(f"The span {start}:{end} cuts a word: {around!r}. Spans count code points from 0.")
    first = max(start - REACH, 0)
    kept = _encodable(text[first : end + REACH])
    return _complete(Edit("correction", name, text=kept, start=start - first, end=end - first), entity)


def read_file(corpus: Corpus, path: str | Path, may_be_empty: bool = True) -> list[Edit]:
    """As `as_line` writes them, or a table with those columns. Errors name the line."""
    from namesake.ranker.label_files import convert, read_labels  # Its readers are slow to import.

    resolve = cache(partial(stored_profile, corpus))
    edits = []
    for where, values in read_labels(path, may_be_empty):
        given = {column: value for column, value in values.items() if value is not None or column == "entity"}
        kind = str(given.get("kind", "correction")).strip().lower()
        is_mention = "text" in given and kind not in get_args(EditKind)  # Its `kind` is the file's own, such as PER.
        line = convert(where, given | {"kind": "correction" if is_mention else kind}, _Line)
        try:
            edits.append(_edit_of(line, resolve))
        except InputError as error:
            raise InputError(f"{where}: {error}") from error
    return edits


def as_line(edit: Edit) -> bytes:
    """Without the fields that its kind does not use."""
    always = ("entity", "start") if edit.kind == "correction" else ()
    used = {field: value for field in _Line.__struct_fields__ if (value := getattr(edit, field)) or field in always}
    return msgspec.json.encode(used) + b"\n"


def _edit_of(line: _Line, resolve: Callable[[str], Profile]) -> Edit:
    if line.entity is UNSET and line.kind != "block":
        raise InputError('"entity" is missing. Give a title or an id, or null for no entity.')
    if line.entity is UNSET or line.entity is None:
        entity = None
    elif line.entity_id:  # An exported edit, whose entity may have been renamed or deleted since.
        entity = Entity(str(line.entity), None, "", str(line.entity_id))
    else:
        entity = entity_of(resolve(str(line.entity)))
    if line.kind != "correction":
        return make_edit(line.kind, entity, line.name)
    return make_correction(line.text, (line.start, line.end) if line.end or not line.name else line.name, entity)


def _span(text: str, span: Any) -> tuple[int, int]:
    match span:
        case str():
            found = occurrences(_checked_name(span), NameFinder(text))
            if len(found) != 1:
                places = ", ".join(f"{start}:{end}" for start, end in found[:10])
                problem = f"{len(found)} times. Give one of its spans: {places}" if found else "nowhere"
                raise InputError(f"The text holds {span!r} {problem}.")
            return found[0]
        case (Integral() as start, Integral() as end) if 0 <= int(start) < int(end) <= len(text):
            return int(start), int(end)
    raise InputError(f"{span!r} is no span (start, end) of a text of {len(text):,} characters.")


def _checked_name(name: str) -> str:
    name = _encodable(checked_text(name, "name")).strip()
    if len(name) > LONGEST_NAME:
        raise InputError(f"The name has {len(name):,} characters, and the limit is {LONGEST_NAME}.")
    if not name_key(name):
        raise InputError("The name is empty.")
    return name


def _encodable(text: str) -> str:
    """Half of a surrogate pair becomes "?", which keeps the offsets."""
    return text.encode(errors="replace").decode()


def _complete(edit: Edit, entity: Entity | None) -> Edit:
    return (replace(edit, entity=entity.title, entity_id=entity.id) if entity else edit).identified()
