"""The commands that build a KB and look after it."""

from pathlib import Path
from typing import Annotated

from namesake.cli import terminal
from namesake.cli.options import DEFAULT_KB, Fields, Json, Kb
from namesake.cli.parameters import Argument, Option
from namesake.cli.reports import counts_view, edits_view, manifest_view, model_view, status_view
from namesake.cli.terminal import output, styled
from namesake.indexer.errors import InputError
from namesake.indexer.files import read_text
from namesake.indexer.store import open_store, versions
from namesake.ranker.corrections.edits import count_edits
from namesake.ranker.kb import status as statuses

Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="FIELD=NAME",
        help="The catalogue's column for id, title, text, names, categories, type or url. Repeat it for more.",
    ),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Of a CSV file that is not in Unicode, such as cp1252.")]


def index(
    sources: Annotated[
        list[str],
        Argument(
            help="A MediaWiki dump, its parts or their folder; a URL; a wiki's name, such as simplewiki; a catalogue"
            " in CSV, TSV, XLSX, Parquet, JSON or JSON Lines, or in an index at http(s)://host:9200/NAME;"
            " or - for standard input."
        ),
    ],
    columns: Columns = None,
    documents: Annotated[
        list[str] | None,
        Option(metavar="SOURCE", help="A file or index of documents with entities' ids, to learn from."),
    ] = None,
    label: Annotated[
        str | None, Option(metavar="NAME", help="The documents' field with the ids. Default: entities.")
    ] = None,
    fields: Fields = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="Of the text, such as de. Default: the dump's, or en.")
    ] = None,
    encoding: Encoding = None,
    settings: Annotated[Path | None, Option(metavar="FILE", help="A wiki's own templates, in TOML.")] = None,
    fresh: Annotated[
        bool, Option("--fresh", help="Drop the live KB's updates, even those newer than the sources.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Publish even a build far smaller than the live KB.")] = False,
    scheduler: Annotated[str | None, Option(metavar="URL", help="Read the dumps on this Dask cluster.")] = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Build, train and publish a KB.

    Run again, it builds a new version while the live one keeps answering. An interrupted build resumes.
    """
    from namesake import building

    if (label or fields) and not documents:
        raise InputError("--label and --field describe --documents. For a catalogue's columns, use --column.")
    with terminal.progress() as progress:
        manifest = building.index(
            sources,
            kb,
            columns=_by_field(columns),
            documents=documents or None,
            label=label,
            fields=fields,
            language=language,
            encoding=encoding,
            settings=settings,
            fresh=fresh,
            force=force,
            scheduler=scheduler,
            progress=progress,
        )
    output(manifest, [styled(f"Published at {open_store(kb).location}", "bold"), *manifest_view(manifest)], as_json)


def update(
    sources: Annotated[list[str] | None, Argument(help="Dumps of new and changed pages, or catalogues.")] = None,
    deleted: Annotated[
        str | None, Option(metavar="FILE", help="Titles or catalogue ids to delete, one a line.")
    ] = None,
    columns: Columns = None,
    encoding: Encoding = None,
    force: Annotated[bool, Option("--force", help="Apply even what is older than the KB's copy.")] = False,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Apply new, changed and deleted pages to the live KB.

    It is safe to run again. Corpus statistics and the model wait for the next `index`.
    """
    from namesake import building

    if not sources and not deleted:
        raise InputError("There is nothing to apply. Name a source, or give --deleted.")
    doomed = read_text(deleted).split("\n") if deleted else []
    with terminal.progress() as progress:
        done = building.update(
            sources or [],
            kb,
            deleted=doomed,
            columns=_by_field(columns),
            encoding=encoding,
            force=force,
            progress=progress,
        )
    counts = {
        "pages new or changed": done.pages,
        "of them merged from an entry and a wiki's page": done.merged,
        "pages deleted": done.deleted,
        "documents written": done.written,
    }
    output(done, [styled("The KB is up to date.", "bold"), *counts_view(counts, done.skipped)], as_json)


def train(
    mentions: Annotated[str | None, Argument(help="A file of corrections, with text, start, end and entity.")] = None,
    seed: Annotated[int, Option(min=0, metavar="N", help="The same seed gives the same model.")] = 0,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Train the live KB's model again, without reading the dump."""
    from namesake import building

    with terminal.progress() as progress:
        manifest = building.train(kb, mentions, seed, progress)
    edits = edits_view(count_edits(versions.live_index(open_store(kb))))
    saved = [styled("The corrections hold now, and after each `index`.", "bold")] if mentions else []
    output(manifest, [*saved, *edits, styled("The new model is live.", "bold"), *model_view(manifest)], as_json)


def status(kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """Show a KB's versions, sources, updates, counts and accuracy."""
    found = statuses.status(open_store(kb))
    output(found, status_view(found), as_json)


def rollback(kb: Kb = DEFAULT_KB, as_json: Json = False) -> None:
    """Return to the KB's previous version."""
    version = versions.rollback(open_store(kb))
    output({"live": version}, [styled(f"{version} is live again.")], as_json)


def _by_field(choices: list[str] | None) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    for choice in choices or ():
        field, _, name = choice.partition("=")
        if not name.strip():
            raise InputError(f"--column takes FIELD=NAME, as in title=Surname, not {choice!r}.")
        columns.setdefault(field.strip().lower(), []).append(name)
    return columns
