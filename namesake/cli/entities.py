"""The commands that find entities: by name, by the start of a name, by title and by words."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import namesake
from namesake.cli.options import DEFAULT_KB, Categories, Json, Kb, Title, Types
from namesake.cli.parameters import Argument, Option
from namesake.cli.terminal import View, output, styled, table
from namesake.ranker.results import Entity

if TYPE_CHECKING:
    from rich.table import Table

    from namesake.ranker.kb.lookup import Named, Shown

E = TypeVar("E", bound=Entity)
Limit = Annotated[int, Option(metavar="N", help="How many entities to list.")]


def lookup(
    name: Annotated[str, Argument(help="In any case.")],
    types: Types = None,
    categories: Categories = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """List the entities that a name can mean."""
    from namesake.indexer.text.analysis import name_key

    linker = namesake.load(kb)
    candidates = linker.lookup(name, types=types, categories=categories)
    view = _candidates_view(name, candidates, bool(types or categories))
    for edit in [] if candidates else linker.edits():
        if edit.kind == "block" and name_key(edit.name) == name_key(name):
            view = [styled(f'"{name}" is blocked. `namesake undo {edit.id}` takes that back.')]
    output(candidates, view, as_json)


def suggest(
    text: Annotated[str, Argument(help="The starts of a name's words, such as 'jon sn'.")],
    limit: Limit = 10,
    types: Types = None,
    categories: Categories = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Complete a name, the most linked entities first.

    It forgives one typo.
    """
    found = namesake.load(kb).suggest(text, limit, types=types, categories=categories)
    view = _entities_table(found, {"Name": lambda each: each.name, ">Links": lambda each: f"{each.links:,}"})
    output(found, [view if found else styled("No name starts like that.")], as_json)


def show(title: Title, kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """Show an entity's opening, names and categories."""
    entity = namesake.load(kb).show(title)
    output(entity, _entity_view(entity), as_json)


def search(
    text: Annotated[str, Argument(help="Words of the entity's article.")],
    limit: Limit = 10,
    scoring: Annotated[Literal["bm25", "tfidf"], Option(help="tfidf reorders BM25's best by cosine.")] = "bm25",
    types: Types = None,
    categories: Categories = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Search the articles of the KB."""
    found = namesake.load(kb).search(text, limit, scoring, types=types, categories=categories)
    view = _entities_table(found, {">Score": lambda each: f"{each.score:.2f}"})
    output(found, [view if found else styled("No article matches.")], as_json)


def _entities_table(entities: Sequence[E], columns: dict[str, Callable[[E], str]]) -> "Table":
    """Where the source has no ids, the title serves as one, and is not repeated."""
    ids: dict[str, Callable[[E], str]] = {"Id": lambda each: each.id}
    columns = {
        "Entity": lambda each: each.title,
        **(ids if any(each.id != each.title for each in entities) else {}),
        "Type": lambda each: each.type,
        **columns,
        "Description": lambda each: each.description,
    }
    return table(list(columns), ([cell(each) for cell in columns.values()] for each in entities))


def _candidates_view(name: str, candidates: list["Named"], is_filtered: bool) -> View:
    if not any(each.known for each in candidates):
        lack = f'The KB has no name "{name}"' + (" of that type or category." if is_filtered else ".")
        yield styled(lack + (" These are close:" if candidates else ""))
    if candidates:
        yield _entities_table(candidates, {">Links": lambda each: f"{each.links:,}"})


def _entity_view(entity: "Shown") -> View:
    yield styled(entity.title, "bold cyan")
    yield from map(styled, [*entity.text.split("\n"), ""])
    facts = {
        "Id": entity.id,
        "Type": entity.type,
        "Names": "; ".join(entity.names),
        "Categories": "; ".join(entity.categories),
        "Ancestors": "; ".join(entity.ancestors),
        "Links to it": f"{entity.links:,}",
        "Wikidata": entity.wikidata,
        "URL": entity.url,
    }
    attributes = [(label, str(value)) for label, value in entity.attributes.items()]
    yield table(["", ""], [(label, fact) for label, fact in facts.items() if fact] + attributes)
