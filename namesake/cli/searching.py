"""The commands that work on search results."""

from collections.abc import Iterable
from typing import Annotated, Any

import namesake
from namesake.cli import terminal
from namesake.cli.inputs import hits_of
from namesake.cli.options import DEFAULT_KB, Fields, Json, Kb, Title
from namesake.cli.parameters import Argument, Option
from namesake.cli.terminal import View, counted, line, output, styled
from namesake.indexer.errors import InputError
from namesake.ranker.hits.reading import read
from namesake.ranker.hits.results import Group, Ranking
from namesake.ranker.hits.shapes import MOST_HITS, unwrap

Query = Annotated[str, Argument(help='What was searched for, such as "john williams star wars".')]
HitFile = Annotated[
    str | None, Argument(help="The hits: a search response, a JSON list or JSON Lines. Default: standard input.")
]
Docs = Annotated[
    str | None, Option("--docs", metavar="URL", help="Search your own index, http(s)://host:9200/INDEX, for the hits.")
]
Size = Annotated[int, Option(min=1, max=MOST_HITS, metavar="N", help="How many hits to get from --docs.")]


def group(
    query: Query,
    file: HitFile = None,
    docs: Docs = None,
    fields: Fields = None,
    size: Size = 100,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Group search hits by the entity that each is about."""
    linker, (hits, fields) = namesake.load(kb), _hits(query, file, docs, fields, size)
    groups = linker.group(query, hits, fields=fields)
    output(groups, groups_view(groups, fields), as_json)


def rerank(
    query: Query,
    file: HitFile = None,
    entity: Annotated[str | None, Option(metavar="TITLE", help="The entity that the searcher picked.")] = None,
    diversify: Annotated[bool, Option("--diversify", help="For a bare name, show each entity early.")] = False,
    weight: Annotated[
        float | None,
        Option(metavar="W", help="The share of its score that a hit on another namesake loses, from 0 to 1."),
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Say why each hit is in its group, and why it moved.")] = False,
    docs: Docs = None,
    fields: Fields = None,
    size: Size = 100,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Reorder search hits toward the entity that the query means.

    With --json, the hits come back in the shape in which they came; with --explain too, the whole ranking is printed.
    """
    linker, (hits, fields) = namesake.load(kb), _hits(query, file, docs, fields, size)
    ranking = linker.rank(
        query,
        hits,
        entity=entity,
        fields=fields,
        diversify=diversify,
        weight=weight,
        explain=explain,
        budget=None,
        groups=False,
    )
    output(ranking if explain else ranking.apply(hits), _ranking_view(ranking, unwrap(hits), fields), as_json)


def expand(
    title: Title, docs: Docs = None, fields: Fields = None, size: Size = 100, kb: Kb = DEFAULT_KB, as_json: Json = False
) -> None:
    """Search for an entity under its other names.

    Prints the Elasticsearch query. With --docs, runs it and prints the hits that are about the entity.
    """
    linker = namesake.load(kb)
    if docs is None:
        terminal.show_json(linker.expand(title, fields=fields))
    else:
        hits = linker.enrich(title, docs, fields=fields, size=size)
        output(hits, [styled(counted(len(hits), "hit")), *hits_view(enumerate(hits), fields)], as_json)


def _hits(query: str, file: str | None, docs: str | None, fields: list[str] | None, size: int) -> tuple[Any, Any]:
    """The hits, and the fields in which they hold the text."""
    from namesake.cluster.documents import Documents

    if file and docs:
        raise InputError("Give a file of hits or --docs, not both.")
    if not docs:
        return hits_of(file), fields
    documents = Documents(docs)
    return documents.search(query, fields, size), documents.source_fields(fields)


def groups_view(groups: list[Group], fields: list[str] | None = None) -> View:
    if not groups:
        yield styled(f"No hits in the fields {', '.join(fields)}." if fields else "No hits.")
    shown = [each for each in groups if not each.stray]
    for number, found in enumerate(shown):
        if number:
            yield styled("")
        facts = f"  {counted(len(found.hits), 'hit')}, confidence {found.confidence:.0%}"
        yield line(styled(found.label, "bold cyan" if found.entity else "bold"), facts)
        yield line(styled(found.description if found.entity else "Not in the KB.", "italic"))
        yield from hits_view(zip(found.positions, found.hits, strict=True), fields)
    if strays := [(each.positions[n], hit) for each in groups if each.stray for n, hit in enumerate(each.hits)]:
        yield from [styled("")] * bool(shown)
        yield line(
            styled("Other", "bold"),
            f"  {counted(len(strays), 'hit')}, without the name, or like no entity and no other hit",
        )
        yield from hits_view(strays, fields)


def _ranking_view(ranking: Ranking, hits: list[Any], fields: list[str] | None) -> View:
    if ranking.entity:
        yield styled(f"Toward {ranking.entity.title}", "bold cyan")
    yield styled(ranking.reason, "italic")
    for position in ranking.order:
        yield from hits_view([(position, hits[position])], fields)
        for why in ranking.explanations[position : position + 1]:
            yield styled(f"      {why.label}, {why.confidence:.0%}. {why.why_grouped} {why.why_moved}", "dim")


def hits_view(hits: Iterable[tuple[int, Any]], fields: list[str] | None = None) -> View:
    """Each hit with its place in the engine's list."""
    for position, hit in hits:
        first, *rest = [value[:500] for value in read(hit, fields).values] or [""]
        yield line(f"{position + 1:4}  {first}", *(styled(f" | {value}", "dim") for value in rest))
