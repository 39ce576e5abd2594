"""How well result lists are grouped, beside Carrot2, MiniLM and tf-idf clustering.

python -m benchmarks.grouping DATA WORK

Namesake's weights are fitted again for each figure, without its queries or without its whole set.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np

from benchmarks import groupers
from benchmarks.held_out import SETS, HeldOut, linker_at
from benchmarks.peers import report
from fitting.result_lists import UNKNOWN, ResultList
from namesake.indexer.files import read_jsonl
from namesake.ranker.evaluation.measures import adjusted_rand, bcubed

Row = dict[str, Any]

_CUTS = np.arange(0.01, 0.2, 0.01).tolist()
_PEOPLE = "people in no KB"


def read(path: Path) -> list[Row]:
    return list(read_jsonl(str(path), Row))


def by_name(mentions: Sequence[Row]) -> dict[str, list[Row]]:
    lists = defaultdict(list)
    for row in mentions:
        lists[row["text"][row["start"] : row["end"]]].append(row)
    return lists


def agreement(listed: ResultList, groups: Sequence[Hashable], titles: Sequence[Hashable] = ()) -> dict[str, float]:
    """On the labelled hits. With each hit's title, or None, also the share that are right."""
    labelled = [n for n, label in enumerate(listed.labels) if label.namesake not in ("", UNKNOWN)]
    gold, found = [listed.labels[n].namesake for n in labelled], [groups[n] for n in labelled]
    scores = {"adjusted Rand": adjusted_rand(gold, found), "B-cubed": bcubed(gold, found)} if len(gold) > 1 else {}
    right = [titles[n] == listed.labels[n].entity for n in labelled if titles and listed.labels[n].entity != UNKNOWN]
    return scores | ({"accuracy": mean(right)} if right else {})


def means(scores: Iterable[dict[str, float]]) -> dict[str, float]:
    columns = defaultdict(list)
    for row in scores:
        for key, value in row.items():
            columns[key].append(value)
    return {key: round(mean(values), 3) for key, values in columns.items()}


def ours(lists: Iterable[ResultList]) -> Row:
    """By kind of list. Precision and calibration judge each hit that is given an entity."""
    scores, named = defaultdict(list), defaultdict(list)
    for listed in lists:
        groups = linker_at(listed.kb).group(listed.query, listed.hits)
        placed = [
            group for _, group in sorted(((p, each) for each in groups for p in each.positions), key=lambda x: x[0])
        ]
        titles = [group.entity and group.entity.title for group in placed]
        shown = {"groups but strays": sum(not group.stray for group in groups)}
        scores[listed.kind].append(agreement(listed, [group.label for group in placed], titles) | shown)
        named[listed.kind] += [
            (group.confidence, title == label.entity)
            for group, title, label in zip(placed, titles, listed.labels, strict=True)
            if title and label.entity != UNKNOWN
        ]
    return {kind: {"lists": len(own), **means(own), **_honesty(named[kind])} for kind, own in scores.items()}


def peers(data: Path, kind: str, lists: Sequence[ResultList]) -> Row:
    """tf-idf gets the cut that is best on these very lists."""

    def figures(grouped: Iterable[groupers.Grouped], named: bool = False) -> dict[str, float]:
        pairs = list(zip(lists, grouped, strict=True))
        scores = means(agreement(listed, each.groups, each.groups if named else ()) for listed, each in pairs)
        return scores | {"ms": round(median(each.milliseconds for _, each in pairs), 1)}

    by_cut = zip(*(groupers.tf_idf(listed, _CUTS) for listed in lists), strict=True)
    found = {"tf-idf": max(map(figures, by_cut), key=lambda each: each["adjusted Rand"] + each["B-cubed"])}
    found |= {f"Carrot2 {name}": figures(groupers.carrot2(name, lists)) for name in ("Lingo", "STC")}
    if (senses := data / kind / "entities.jsonl").exists():
        found["MiniLM"] = figures(groupers.nearest_sense(lists, read(senses)), named=True)
    return found


def _honesty(named: Sequence[tuple[float, bool]]) -> dict[str, float]:
    """The calibration error is the expected one, over ten bins."""
    gaps: Counter[int] = Counter()
    for confidence, right in named:
        gaps[min(int(confidence * 10), 9)] += confidence - right
    error = sum(map(abs, gaps.values())) / max(len(named), 1)
    return (
        {"precision": round(mean(right for _, right in named), 3), "calibration error": round(error, 3)}
        if named
        else {}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    held_out = HeldOut(arguments.data, arguments.work)
    lists = [each for each in held_out.lists if each.kind not in ("short", "among others")]
    results = {"queries left out": ours(held_out.by_query(lists)), "set left out": ours(held_out.by_set(lists))}
    for kind in (*SETS, _PEOPLE):
        results[f"peers on {kind}"] = peers(arguments.data, kind, [each for each in lists if each.kind == kind])
    report(results)


if __name__ == "__main__":
    main()
