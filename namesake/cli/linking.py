"""The command that links the names in a text."""

import os
from typing import Annotated

import namesake
from namesake.cli.inputs import text_of
from namesake.cli.options import DEFAULT_KB, Categories, Json, Kb, MinConfidence, Types, span_of
from namesake.cli.parameters import Argument, Option
from namesake.cli.terminal import View, output, styled, table
from namesake.indexer.errors import InputError
from namesake.ranker.results import Entity, Explanation, Mention, Ranker, Reasons

_PAIRS = 3


def link(
    file: Annotated[str | None, Argument(help="UTF-8 text. Default: standard input.")] = None,
    text: Annotated[str | None, Option("--text", help="The text itself, in place of a file.")] = None,
    spans: Annotated[
        list[str] | None, Option("--span", metavar="START:END", help="Link these characters; repeat it for more.")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show why each answer beat the runner-up.")] = False,
    ranker: Annotated[Ranker, Option(help="paper is the 2006 model, and cosine its baseline.")] = "default",
    types: Types = None,
    categories: Categories = None,
    min_confidence: MinConfidence = 0.0,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Say which entity each name in a text means.

    With no --span, it finds the names itself.
    """
    if file and text is not None:
        raise InputError("Give a file or --text, not both.")
    if file and " " in file and not os.path.exists(file):
        raise InputError(f"There is no file {file[:80]!r}. To link that text itself, put --text before it.")
    linker, text = namesake.load(kb), text_of(file) if text is None else text
    mentions = linker.link(
        text,
        list(map(span_of, spans)) if spans else None,
        ranker=ranker,
        explain=explain,
        types=types,
        categories=categories,
        min_confidence=min_confidence,
    )
    output(mentions, _mentions_view(text, mentions, bool(types or categories or min_confidence)), as_json)


def _mentions_view(text: str, mentions: list[Mention], is_filtered: bool) -> View:
    none = "No name passes the filter." if is_filtered else "No names were found."
    rows = [
        (f"{each.start}:{each.end}", text[each.start : each.end], _label(each.entity), f"{each.confidence:.0%}")
        for each in mentions
    ]
    yield table([">Span", "Name", "Entity", ">Confidence"], rows) if rows else styled(none)
    for (span, name, *_), mention in zip(rows, mentions, strict=True):
        if mention.explanation:
            yield styled("")
            yield styled(f"{name} at {span}", "bold")
            yield from _explanation_view(mention.explanation)


def _explanation_view(explanation: Explanation) -> View:
    """The answer and its runner-up side by side, the features that part them most first."""
    sides = [explanation.winner, *filter(None, [explanation.runner_up])]
    features = {name: [side.signals.get(name, 0) for side in sides] for each in sides for name in each.signals}
    ranked = sorted(features.items(), key=lambda row: sum(row[1][1:]) - row[1][0])
    rows = [*(row for row in ranked if any(row[1])), ("score", [side.score for side in sides])]
    headings = ["Feature", *(f">{_label(side.entity)}" for side in sides)]
    yield table(headings, [(name, *(f"{share:+.2f}" for share in shares)) for name, shares in rows])
    for side in sides:
        yield from _evidence_view(side)


def _evidence_view(reasons: Reasons) -> View:
    if pairs := [f"{pair.word} × {pair.category} {pair.share:+.2f}" for pair in reasons.pairs[:_PAIRS]]:
        yield styled(f"For {_label(reasons.entity)}, by category: {', '.join(pairs)}")
    if reasons.words:
        yield styled(f"For {_label(reasons.entity)}, from its article: {', '.join(reasons.words)}")


def _label(entity: Entity | None) -> str:
    return entity.title if entity else "(no entity)"
