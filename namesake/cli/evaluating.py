"""The command that measures linking, reranking and grouping."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

import namesake
from namesake.cli import terminal
from namesake.cli.inputs import json_values, text_of
from namesake.cli.options import DEFAULT_KB, MENTIONS, Fields, Json, Kb
from namesake.cli.parameters import Argument, Option
from namesake.cli.searching import Docs, Size
from namesake.cli.terminal import View, output, styled, table
from namesake.indexer.errors import InputError
from namesake.indexer.files import STDIN
from namesake.indexer.store import open_store

if TYPE_CHECKING:
    from namesake.ranker.evaluation.report import Evaluation, Share
    from namesake.ranker.evaluation.searches import RerankingEvaluation

_FILE = (
    f'Mentions: {MENTIONS} Or judged queries: lines of {{"query", "ratings"}}, or the body of a _rank_eval request.'
    ' Or labelled lists: lines of {"query", "hits", "gold"}. Default: the wiki\'s own held-out links.'
)
_LISTED = 10
"""Of the queries won, and of those lost. --json has all."""


def evaluate(
    file: Annotated[str | None, Argument(help=_FILE)] = None,
    docs: Docs = None,
    fields: Fields = None,
    size: Size = 100,
    errors: Annotated[int, Option(min=0, metavar="N", help="List this many of the last ranker's errors.")] = 0,
    scenario: Annotated[
        Literal["S1", "S2", "S3", "S4"] | None, Option(help="Run one of the 2006 paper's experiments instead.")
    ] = None,
    root: Annotated[str | None, Option(metavar="CATEGORY", help="The scenario uses the categories under it.")] = None,
    min_articles: Annotated[
        int | None, Option(min=1, metavar="N", help="The scenario's cut-off for a category. Default: the paper's.")
    ] = None,
    kb: Kb = DEFAULT_KB,
    as_json: Json = False,
) -> None:
    """Measure the rankers on mentions, reranking on judged queries, or grouping on labelled lists."""
    from namesake.ranker.evaluation import measuring, scenarios
    from namesake.ranker.kb.live import LiveKnowledgeBase

    if scenario and file:
        raise InputError("A scenario runs on the wiki's own links, not on a file.")
    if not scenario and (root or min_articles):
        raise InputError("--root and --min-articles need --scenario.")
    if file and (values := _searches_in(file, docs)):
        if "gold" in values[0]:
            _evaluate_grouping(file, values, fields, kb, as_json)
        else:
            _evaluate_reranking(file, values, docs, fields, size, kb, as_json)
        return
    if docs:
        raise InputError("--docs needs a file of judged queries.")
    measure = (
        partial(scenarios.run_scenario, scenario=scenario, root=root, fewest_articles=min_articles)
        if scenario
        else partial(measuring.evaluate, mentions=file)
    )
    with terminal.progress() as progress:
        evaluation = LiveKnowledgeBase(open_store(kb)).run(partial(measure, errors=errors, progress=progress))
    output(evaluation, _view(evaluation), as_json)


def _searches_in(file: str, docs: str | None) -> list[Any]:
    """The values of a file of queries; none of a file of mentions, which may also come on standard input."""
    if file == STDIN and not docs:
        return []
    values = list(json_values(text_of(file), f"The contents of {file}"))
    values = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    keys = values[0].keys() if values and isinstance(values[0], dict) else set()
    return values if keys & {"query", "request", "requests"} and "start" not in keys else []


def _evaluate_reranking(
    file: str, values: list[Any], docs: str | None, fields: list[str] | None, size: int, kb: str, as_json: bool
) -> None:
    from namesake.cli.judgements import judged_searches
    from namesake.cluster.documents import Documents
    from namesake.ranker.evaluation.searches import evaluate_reranking

    linker, documents = namesake.load(kb), Documents(docs) if docs else None
    rank = partial(
        linker.rank, fields=documents.source_fields(fields) if documents else fields, budget=None, groups=False
    )
    searches = list(judged_searches(file, values, documents, fields, size))
    with terminal.progress() as progress:
        found = evaluate_reranking(
            searches, lambda each, weight: rank(each.query, each.hits, weight=weight).order, progress
        )
    output(found, _reranking_view(found), as_json)


def _evaluate_grouping(file: str, values: list[Any], fields: list[str] | None, kb: str, as_json: bool) -> None:
    from namesake.cli.judgements import labelled_lists
    from namesake.ranker.evaluation.searches import evaluate_grouping

    linker, lists = namesake.load(kb), list(labelled_lists(file, values))
    if not lists:
        raise InputError(f"No list of {file} has two labelled hits.")
    with terminal.progress() as progress:
        found = evaluate_grouping(lists, lambda each: linker.group(each.query, each.hits, fields=fields), progress)
    figures = f"{found.lists:,}", f"{found.adjusted_rand:.3f}", f"{found.bcubed:.3f}", f"{found.accuracy:.1%}"
    output(found, [table([">Lists", ">Adjusted Rand", ">B-cubed", ">Right entity"], [figures])], as_json)


def _reranking_view(found: "RerankingEvaluation") -> View:
    names = {0.0: "the engine", found.default_weight: f"weight {found.default_weight:g} (default)"}
    yield table(
        [f"Queries: {found.queries:,}", ">nDCG@10", ">MRR", ">Won", ">Lost"],
        [
            (
                names.get(each.weight, f"weight {each.weight:g}"),
                f"{each.ndcg:.3f}",
                f"{each.mrr:.3f}",
                *map(str, map(len, (each.won, each.lost))),
            )
            for each in found.scores
        ],
    )
    [default] = [each for each in found.scores if each.weight == found.default_weight]
    for outcome, queries in (("Won", default.won), ("Lost", default.lost)):
        yield from (styled(f"{outcome}: {query}") for query in queries[:_LISTED])
    yield styled(f"The best weight is {found.best_weight:g}.", "bold")


def _view(evaluation: "Evaluation") -> View:
    last = evaluation.scores[-1]
    ambiguous, every = (share.queries if share else 0 for share in (last.ambiguous, last.all))
    yield table(
        ["Ranker", f">{ambiguous:,} ambiguous", "95% interval", f">All {every:,}", "95% interval"],
        [(score.ranker, *_cells(score.ambiguous), *_cells(score.all)) for score in evaluation.scores],
    )
    for error in evaluation.errors:
        yield styled("")
        yield styled(f"Expected {error.expected or 'no entity'}, found {error.found or 'no entity'}:", "bold")
        yield styled(f"{error.before}[{error.name}]{error.after}")


def _cells(share: "Share | None") -> tuple[str, str]:
    return (f"{share.accuracy:.1%}", f"{share.low:.1%} to {share.high:.1%}") if share else ("", "")
