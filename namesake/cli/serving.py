"""The demo and the HTTP service."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from click import BadParameter

import namesake
from namesake.cli import terminal
from namesake.cli.options import DEFAULT_KB, Fields, Json, Kb
from namesake.cli.parameters import Argument, Option
from namesake.cli.searching import groups_view
from namesake.cli.terminal import View, counted, output, styled
from namesake.indexer.errors import NamesakeError
from namesake.ranker.hits.results import Group

DEFAULT_PORT = 8000
MOST_DEFAULT_WORKERS = 4
"""A container may see all of its host's cores and have the use of few, and each worker keeps caches of its own."""


def _port(value: str | int) -> int:
    # Kubernetes sets NAMESAKE_PORT=tcp://... for a service named "namesake". That is no choice of port.
    if "://" in str(value):
        return DEFAULT_PORT
    if not str(value).isdecimal() or int(value) > 65535:
        raise BadParameter(f"A port is a number from 0 to 65535, not {value!r}.")
    return int(value)


Port = Annotated[int, Option(envvar="NAMESAKE_PORT", type=_port, metavar="N", help="0 picks a free port.")]


def demo(
    query: Annotated[str, Argument(help="Also try Venus, Mercury or Jaguar.")] = "John Williams",
    page: Annotated[bool, Option("--serve", help="Serve the search page on this machine.")] = False,
    port: Port = DEFAULT_PORT,
    keep: Annotated[str | None, Option("--kb", metavar="KB", help="Keep the demo's KB here.")] = None,
    as_json: Json = False,
) -> None:
    """Index a small bundled wiki, and group the hits of a search.

    The KB is temporary unless --kb is given. NAMESAKE_KB is not read, so the demo never replaces a KB of yours unasked.
    """
    from namesake import building
    from namesake import demo as bundled

    if page:
        with _extra():
            from namesake import service
    with TemporaryDirectory(prefix="namesake-demo-") as folder:
        kb = keep or str(Path(folder, "kb"))
        with terminal.progress() as progress:
            building.index([str(bundled.WIKI)], kb, progress=progress)
        linker = namesake.load(kb)
        if page:
            service.serve(linker, service.Settings(search=bundled.search, examples=bundled.NAMES), port=port)
        else:
            groups = linker.group(query, bundled.search(query))
            output(groups, _demo_view(query, groups), as_json)


def serve(
    docs: Annotated[
        list[str] | None,
        Option(envvar="NAMESAKE_DOCS", metavar="URL", help="An index that callers may search; repeat it for more."),
    ] = None,
    fields: Fields = None,
    window: Annotated[int, Option(min=1, metavar="N", help="How many of a search's top hits are reranked.")] = 100,
    budget: Annotated[float, Option(min=0, metavar="SECONDS", help="After this a rerank keeps the order.")] = 0.2,
    weight: Annotated[
        float | None, Option(min=0, max=1, metavar="0..1", help="How far a rerank may move hits.")
    ] = None,
    shadow: Annotated[bool, Option("--shadow", help="Report each rerank, and keep the engine's order.")] = False,
    host: Annotated[str, Option(envvar="NAMESAKE_HOST", help="Any but loopback needs an API key.")] = "127.0.0.1",
    port: Port = DEFAULT_PORT,
    workers: Annotated[
        int | None,
        Option(
            envvar="NAMESAKE_WORKERS", min=1, metavar="N", help=f"Default: the cores, up to {MOST_DEFAULT_WORKERS}."
        ),
    ] = None,
    api_key: Annotated[str | None, Option(envvar="NAMESAKE_API_KEY", metavar="KEY", help="What callers send.")] = None,
    origins: Annotated[
        list[str] | None,
        Option("--cors", envvar="NAMESAKE_CORS", metavar="ORIGIN", help="A site whose scripts may call; repeatable."),
    ] = None,
    corrections: Annotated[bool, Option("--corrections", help="Let callers with the key correct the KB.")] = False,
    kb: Kb = DEFAULT_KB,
) -> None:
    """Serve the HTTP API, the drop-in _search and the search page."""
    from namesake.indexer.workers import CORES

    with _extra():
        from namesake import service
    settings = service.Settings(
        docs=docs or (),
        fields=fields or None,
        window=window,
        budget=budget,
        weight=weight,
        shadow=shadow,
        api_key=api_key,
        origins=origins or (),
        corrections=corrections,
        workers=workers or min(CORES, MOST_DEFAULT_WORKERS),
    )
    service.serve(namesake.load(kb), settings, host, port)


@contextmanager
def _extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise NamesakeError(
            f"The service needs {error.name}. In Namesake's folder, run: pip install '.[serve]'"
        ) from error


def _demo_view(query: str, groups: list[Group]) -> View:
    hits = counted(sum(len(group.hits) for group in groups), "hit")
    yield styled(f'A search for "{query}" found {hits}. Namesake groups them:')
    yield styled("")
    yield from groups_view(groups)
