"""The commands with which an editor overrules the model."""

import sys
from typing import TYPE_CHECKING, Annotated

import namesake
from namesake.cli.inputs import text_of
from namesake.cli.options import DEFAULT_KB, Json, Kb, Title, span_of
from namesake.cli.parameters import Argument, Option
from namesake.cli.terminal import View, counted, output, styled, table
from namesake.indexer.errors import InputError
from namesake.indexer.files import STDIN

if TYPE_CHECKING:
    from namesake.ranker.corrections.edits import Edit

_SHOWN = 40
"""Characters of a correction's text on each side of its name."""

Name = Annotated[str, Argument(help="With the capitals that texts give it. The edit holds in any case.")]


def correct(
    name: Annotated[str, Argument(help="The name as the text writes it, or its span START:END as `link` prints it.")],
    entity: Annotated[str | None, Argument(help="The title or id of the entity that it means.")] = None,
    text: Annotated[str | None, Option("--text", help="The text that holds the name. Default: standard input.")] = None,
    no_entity: Annotated[bool, Option("--no-entity", help="Here the name means no entity of the KB.")] = False,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Say what a name means in a text, and in texts like it.

    For example: namesake correct Mercury "Mercury (planet)" --text "Mercury rose at dawn."
    """
    if (entity is None) != no_entity:
        raise InputError("Give either the entity that the name means, or --no-entity.")
    linker, text = namesake.load(kb), text_of(None) if text is None else text
    is_span = name not in text and name.replace(":", "", 1).isdecimal() and ":" in name
    _report(linker.correct(text, span_of(name) if is_span else name, entity), as_json)


def pin(name: Name, entity: Title, kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """Make a name mean one entity in every text."""
    _report(namesake.load(kb).pin(name, entity), as_json)


def block(name: Name, kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """Make a name mean no entity."""
    _report(namesake.load(kb).block(name), as_json)


def alias(name: Name, entity: Title, kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """Give an entity one more name."""
    _report(namesake.load(kb).alias(name, entity), as_json)


def hide(entity: Title, kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """Keep an entity out of every result."""
    _report(namesake.load(kb).hide(entity), as_json)


def edits(
    export: Annotated[str | None, Option(metavar="FILE", help="Write them as JSON Lines; - prints them.")] = None,
    imported: Annotated[
        str | None, Option("--import", metavar="FILE", help="Add those of such a file, or of a spreadsheet.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="With --import: keep no others.")] = False,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """List, export or import the KB's edits.

    Edits are corrections, pins, blocks, aliases and hidden entities.
    """
    if export and imported:
        raise InputError("Give --export or --import, not both.")
    if replace and not imported:
        raise InputError("--replace needs --import FILE.")
    linker = namesake.load(kb)
    if imported:
        found = linker.import_edits(imported, replace=replace)
        dormant = [edit for edit in found if edit.dormant]
        output(found, [styled(f"Imported {counted(len(found), 'edit')}."), *_edits_view(dormant)], as_json)
    elif export == STDIN:
        from namesake.ranker.corrections.checking import as_line

        sys.stdout.buffer.writelines(map(as_line, linker.edits()))
    elif export:
        found = linker.export_edits(export)
        output(found, [styled(f"Wrote {counted(len(found), 'edit')} to {export}.")], as_json)
    else:
        found = linker.edits()
        output(found, _edits_view(found) if found else [styled("The KB has no edits.")], as_json)


def undo(
    ids: Annotated[list[str] | None, Argument(help="As `edits` lists them. Default: the latest edit.")] = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Take back an edit."""
    removed = namesake.load(kb).undo(*ids or [])
    output(removed, [styled(f"Undone: {_sentence(edit)}") for edit in removed], as_json)


def _report(edit: "Edit", as_json: bool) -> None:
    output(edit, [styled(_sentence(edit), "bold"), styled(f"`namesake undo {edit.id}` takes it back.")], as_json)


def _edits_view(found: list["Edit"]) -> View:
    note = " Dormant: the entity is deleted or hidden."
    rows = [(edit.id, edit.kind, _sentence(edit) + note * edit.dormant) for edit in found]
    if rows:
        yield table(["Id", "Kind", "Edit"], rows)


def _sentence(edit: "Edit") -> str:
    name, entity = f'"{edit.name}"', edit.entity or "no entity"
    first, last = max(edit.start - _SHOWN, 0), edit.end + _SHOWN
    excerpt = "…" * (first > 0) + edit.text[first:last] + "…" * (last < len(edit.text))
    return {
        "correction": f'{name} means {entity} in texts like "{excerpt}"',
        "pin": f"{name} always means {entity}.",
        "block": f"{name} means no entity.",
        "alias": f"{name} is a name of {entity}.",
        "hide": f"{entity} is hidden.",
    }[edit.kind]
