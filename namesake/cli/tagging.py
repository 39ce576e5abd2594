"""The command that writes entities into the user's documents."""

from typing import Annotated, Any

import namesake
from namesake.cli import terminal
from namesake.cli.options import DEFAULT_KB, Categories, Json, Kb, MinConfidence, Types
from namesake.cli.parameters import Argument, Option
from namesake.cli.terminal import output, styled
from namesake.cluster.results import MIN_CONFIDENCE
from namesake.indexer.errors import InputError, NamesakeError
from namesake.indexer.files import STDIN, read_jsonl


def tag(
    documents: Annotated[
        str, Argument(help="Your index, http(s)://host:9200/INDEX, or JSON Lines. Default: standard input.")
    ] = STDIN,
    fields: Annotated[
        list[str] | None,
        Option("--field", metavar="NAME", help="A field to read; repeatable. For a file, by default all text but ids."),
    ] = None,
    into: Annotated[str, Option(metavar="NAME", help="The field that gets the entities.")] = "entities",
    types: Types = None,
    categories: Categories = None,
    min_confidence: MinConfidence = MIN_CONFIDENCE,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="The processes that tag an index. Default: one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Tag an index on the Dask cluster at tcp://host:8786.")
    ] = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Write into each document the entities that it names.

    Dates and common nouns are left out, unless --type or --category asks for them.
    An index needs --field. It is tagged in place, and a rerun writes only the tags that change.
    A file is left as it is, and its tagged records are printed as JSON Lines.
    """
    from namesake.indexer import exact_json

    linker = namesake.load(kb)
    options: dict[str, Any] = {"into": into, "types": types, "categories": categories, "min_confidence": min_confidence}
    if "://" not in documents:
        if workers or scheduler:
            raise InputError("--workers and --scheduler are for an index. A file is tagged in one process.")
        records = read_jsonl(documents, dict[str, Any], exact_json.loads)
        for record in linker.tag_records(records, fields=fields, **options):
            print(exact_json.as_ascii(record))
        return
    with terminal.progress() as progress:
        done = linker.tag(
            documents, fields=fields or [], workers=workers, scheduler=scheduler, progress=progress, **options
        )
    summary = f"{done.tagged:,} tagged, {done.skipped:,} current already, {done.conflicts:,} edited meanwhile."
    output(done, [styled(summary)], as_json)
    if done.failed:
        raise NamesakeError(f"{terminal.counted(done.failed, 'document')} could not take tags.")
