"""The command that measures linking, reranking and grouping."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import namesake
from namesake.cli import terminal
from namesake.cli.options import DEFAULT_KB, Fields, Json, Kb
from namesake.cli.parameters import Argument, Option
from namesake.cli.searching import Docs, Size
from namesake.cli.terminal import View, output, styled, table
from namesake.indexer.errors import InputError
from namesake.indexer.store import open_store

if TYPE_CHECKING:
    from namesake.indexer.sources.cells import Row
    from namesake.ranker.evaluation.report import Evaluation, Share
    from namesake.ranker.evaluation.searches import RerankingEvaluation

_FILE = (
    "Mentions, with text, start, end and entity; judged queries, with query, id and rating, or the body of a"
    " _rank_eval request; or labelled lists, with query, hits and gold. Default: the wiki's own held-out links."
)
_SIGNIFICANT = 0.05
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
    """Measure linking, reranking or grouping on your own labels."""
    from namesake.ranker.evaluation import measuring, scenarios
    from namesake.ranker.kb.live import LiveKnowledgeBase
    from namesake.ranker.label_files import read_labels

    if scenario and file:
        raise InputError("A scenario runs on the wiki's own links, not on a file.")
    if not scenario and (root or min_articles):
        raise InputError("--root and --min-articles need --scenario.")
    rows = read_labels(file) if file else []
    columns = rows[0].values.keys() if rows else set()
    if "gold" in columns:
        _evaluate_grouping(rows, fields, kb, as_json)
    elif columns & {"query", "rating", "ratings", "requests"} and "start" not in columns:
        _evaluate_reranking(rows, docs, fields, size, kb, as_json)
    elif docs:
        raise InputError("--docs needs a file of judged queries.")
    else:
        measure = (
            partial(scenarios.run_scenario, scenario=scenario, root=root, fewest_articles=min_articles)
            if scenario
            else partial(measuring.evaluate, mentions=rows)
        )
        with terminal.progress() as progress:
            evaluation = LiveKnowledgeBase(open_store(kb)).run(partial(measure, errors=errors, progress=progress))
        output(evaluation, _linking_view(evaluation), as_json)


def _evaluate_reranking(
    rows: list["Row"], docs: str | None, fields: list[str] | None, size: int, kb: str, as_json: bool
) -> None:
    from namesake.cli.judgements import judged_searches
    from namesake.cluster.documents import Documents
    from namesake.ranker.evaluation.searches import evaluate_reranking

    linker, documents = namesake.load(kb), Documents(docs) if docs else None
    rank = partial(
        linker.rank, fields=documents.source_fields(fields) if documents else fields, budget=None, groups=False
    )
    searches = list(judged_searches(rows, documents, fields, size))
    with terminal.progress() as progress:
        found = evaluate_reranking(searches, lambda each, weight: rank(each.query, each.hits, weight=weight), progress)
    output(found, _reranking_view(found), as_json)


def _evaluate_grouping(rows: list["Row"], fields: list[str] | None, kb: str, as_json: bool) -> None:
    from namesake.cli.judgements import labelled_lists
    from namesake.ranker.evaluation.searches import evaluate_grouping

    linker, lists = namesake.load(kb), list(labelled_lists(rows))
    if not lists:
        raise InputError("No list has two labelled hits.")
    with terminal.progress() as progress:
        found = evaluate_grouping(lists, lambda each: linker.group(each.query, each.hits, fields=fields), progress)
    figures = f"{found.lists:,}", f"{found.adjusted_rand:.3f}", f"{found.bcubed:.3f}", f"{found.accuracy:.1%}"
    output(found, [table([">Lists", ">Adjusted Rand", ">B-cubed", ">Right entity"], [figures])], as_json)


def _reranking_view(found: "RerankingEvaluation") -> View:
    names = {0.0: "the engine", found.default_weight: f"weight {found.default_weight:g} (default)"}
    scores = {each.weight: each for each in found.scores}
    rows = (
        (
            names.get(weight, f"weight {weight:g}"),
            f"{each.ndcg:.3f}",
            f"{each.mrr:.3f}",
            f"{len(each.won)}",
            f"{len(each.lost)}",
        )
        for weight, each in scores.items()
    )
    yield table([f"Queries: {found.queries:,}", ">nDCG@10", ">MRR", ">Won", ">Lost"], rows)
    default, best = scores[found.default_weight], scores[found.best_weight]
    for outcome, queries in (("Won", default.won), ("Lost", default.lost)):
        yield from (styled(f"{outcome}: {query}") for query in queries[:_LISTED])
    yield styled(f"The best weight is {best.weight:g}." if best.weight else "No weight beats the engine.", "bold")
    if best.weight and best.p_value > _SIGNIFICANT:
        yield styled(f"Its gain may be chance (sign test, p = {best.p_value:.2f}). Judge more queries.")


def _linking_view(evaluation: "Evaluation") -> View:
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
