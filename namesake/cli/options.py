"""The arguments and options that several commands share."""

import re
from typing import Annotated

from namesake.cli.parameters import Argument, Option
from namesake.indexer.errors import InputError

DEFAULT_KB = "./kb"

Kb = Annotated[
    str,
    Option(
        "--kb", envvar="NAMESAKE_KB", metavar="KB", help="The knowledge base: a folder or http(s)://host:9200/NAME."
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Title = Annotated[str, Argument(help="An entity's title or id, as `lookup` prints them.")]
Fields = Annotated[
    list[str] | None,
    Option("--field", metavar="NAME", help="A field that holds text; repeat it for more. Default: all text but ids."),
]
Types = Annotated[
    list[str] | None,
    Option(
        "--type",
        metavar="TYPE",
        help="Keep only entities of this type: person, organisation, place, work, product, event, date or other."
        " Repeat it for more.",
    ),
]
Categories = Annotated[
    list[str] | None,
    Option("--category", metavar="NAME", help="Keep only entities in this category or below it. Repeat it for more."),
]
MinConfidence = Annotated[
    float, Option("--min-confidence", metavar="P", help="Keep only answers at least this sure, from 0 to 1.")
]


def span_of(written: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})[-:,](\d{1,9})", written)):
        raise InputError(f"A span is written START:END, such as 0:13, not {written!r}.")
    return int(match[1]), int(match[2])
