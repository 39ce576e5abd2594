"""Fit the weights by which the mentions of a text inform each other.

python -m fitting.document WIKI_KB NEWS

NEWS is JSON Lines of `text` and `mentions`, each with `start`, `end` and `entity`. Only the documents at even places
are read, so the others can measure. News has few hard cases, so more are made from the wiki's held-out links.
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from math import log
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from fitting.linker import open_kb
from namesake.indexer.files import read_jsonl
from namesake.indexer.text.analysis import name_key
from namesake.indexer.wiki.names import short_name
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.candidates.variants import DESCRIPTIONS
from namesake.ranker.document.coreference import Belief, antecedents
from namesake.ranker.document.evidence import evidence
from namesake.ranker.document.model import WEIGHTS, DocumentModel
from namesake.ranker.document.readings import Reading
from namesake.ranker.document.short_forms import Relation, short_forms
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.linking import readings_of
from namesake.ranker.training.examples import Example, at_most
from namesake.ranker.training.fitting import split
from namesake.ranker.training.spans import shortened

PRIOR_VARIANCE = 2.0
DEFINITION_ODDS = 999
"""That an acronym means what its own text says. Labelled news has too few definitions to tell."""
TYPOS_FOR_EACH_UNKNOWN_NAME = 0.05
"""In edited text."""
LOCAL = {"type_fit", "rival_odds", "rival_links", "rival_title"}
"""What the short name's own words and links say against a long form."""
LINKS = 2_500
"""Of each kind that is made from the wiki."""


class Labelled(NamedTuple):
    text: str
    answers: dict[tuple[int, int], str | None]
    others: Sequence[tuple[int, int]] = ()
    """Mentions without a label."""
    made_up: bool = True


def news(knowledge: KnowledgeBase, path: str) -> Iterator[Labelled]:
    rows = list(read_jsonl(path, dict[str, Any]))[::2]
    for row, found in zip(rows, readings_of(knowledge, [row["text"] for row in rows]), strict=True):
        answers = {(each["start"], each["end"]): each["entity"] for each in row["mentions"]}
        spans = (reading.span[1:] for reading in found)
        others = [(start, end) for start, end in spans if not any(a < end and start < b for a, b in answers)]
        yield Labelled(row["text"], answers, others, made_up=False)


def rewritten(link: Example, name: str, answer: str | None, earlier: str = "") -> Labelled:
    """The link's text with another name in its place, and perhaps an earlier mention."""
    before, after = link.mention.sides()
    before = f"{earlier}. {before}" if earlier else before
    return Labelled(
        before + name + after, {(len(before), len(before + name)): answer}, [(0, len(earlier))] * bool(earlier)
    )


def near_misses(
    links: Sequence[Example], missing: Sequence[Example], random: np.random.Generator
) -> Iterator[Labelled]:
    """Links to missing pages, a few of which resemble a name; and links with two letters swapped."""
    yield from (rewritten(link, link.name, None) for link in missing)
    for link in links[: round(TYPOS_FOR_EACH_UNKNOWN_NAME * len(missing))]:
        at = random.integers(1, max(len(link.name) - 1, 2))
        yield rewritten(link, link.name[:at] + link.name[at : at + 2][::-1] + link.name[at + 2 :], link.label.entity)


def strangers(persons: Sequence[Example]) -> Iterator[Labelled]:
    """Each text that says what a person is, once as it is, and once with a stranger who bears another's name."""
    described = re.compile(f"(?:{'|'.join(DESCRIPTIONS)}) ")
    chosen = [link for link in persons if described.match(link.passage.text, link.label.end)]
    for link, other in zip(chosen, reversed(persons), strict=False):
        yield from (rewritten(link, link.name, link.label.entity), rewritten(link, other.name, None))


def short_names(knowledge: KnowledgeBase, links: Sequence[Example], random: np.random.Generator) -> Iterator[Labelled]:
    """A link cut to one word after its full name; and a link of one word after the name of another entity."""
    for link, candidates in zip(links, knowledge.candidates([link.name for link in links]), strict=True):
        words = link.name.split()
        if len(words) > 1 and (short := words[-1] if random.random() < 0.7 else words[0]).istitle():
            yield rewritten(link, short, link.label.entity, link.name)
        elif len(words) == 1:
            names = [short_name(each.title) for each in candidates.profiles if each.title != link.label.entity]
            if longer := [name for name in names if link.name.lower() in short_forms(name)]:
                yield rewritten(link, link.name, link.label.entity, longer[random.integers(len(longer))])


def read(knowledge: KnowledgeBase, texts: Sequence[Labelled]) -> list[list[Reading]]:
    return readings_of(knowledge, [each.text for each in texts], [[*each.answers, *each.others] for each in texts])


def fit_evidence(knowledge: KnowledgeBase, texts: Sequence[Labelled]) -> dict[str, float]:
    """Made-up examples teach only the features that they were made for, and names with a long form none."""
    readings = read(knowledge, texts)
    runs, odds, columns = evidence(knowledge, readings)
    right, nil_right, used, made_up = [], [], [], []
    for text, own, shorts in zip(texts, readings, antecedents(knowledge, readings), strict=True):
        for place, (span, candidates, _) in enumerate(own):
            answer = text.answers.get(span[1:], "")
            right += (matches := [profile.title == answer for profile in candidates.profiles])
            nil_right.append(answer is None)
            is_answerable = answer is None or any(matches)
            used.append(is_answerable and place not in shorts)
            made_up.append(text.made_up)
    taught = [name.startswith(("near_miss", "contradicted", "part.everyday")) for name in columns]
    values = np.array(list(columns.values()), float).T * (~np.array(made_up)[runs.owner, None] | taught)
    used = np.array(used) & (runs.max(np.abs(values).sum(axis=1)) > 0)
    return _maximise(list(columns), values, odds, runs, np.array(right, float), np.array(nil_right, float), used)


def fit_coreference(knowledge: KnowledgeBase, texts: Sequence[Labelled], model: DocumentModel) -> dict[str, float]:
    """Made-up examples share only the `LOCAL` weights with news: how common a relation is among them means nothing."""
    readings = model.with_evidence(knowledge, read(knowledge, texts))
    rows, sizes, right, own_right = [], [], [], []
    for text, own, shorts in zip(texts, readings, antecedents(knowledge, readings), strict=True):
        for place, options in shorts.items():
            if (span := own[place].span[1:]) in text.answers:
                for belief, features in options:
                    rows.append({"#" * (text.made_up and n not in LOCAL) + n: v for n, v in features.items()})
                    right.append(belief.share_of(text.answers[span]))
                sizes.append(len(options))
                own_right.append(Belief.of(own[place]).share_of(text.answers[span]))
    names = sorted(set().union(*rows))
    values, runs = np.array([[row.get(name, 0) for name in names] for row in rows], float), Runs(np.array(sizes))
    weights = _maximise(names, values, np.zeros(len(rows)), runs, np.array(right), np.array(own_right), runs.sizes > 0)
    kept = {name: weight for name, weight in weights.items() if not name.startswith(("#", Relation.DEFINED))}
    return kept | {Relation.DEFINED: round(log(DEFINITION_ODDS), 2)}


def _maximise(
    names: list[str],
    values: np.ndarray,
    offsets: np.ndarray,
    runs: Runs,
    right: np.ndarray,
    right_if_none: np.ndarray,
    used: np.ndarray,
) -> dict[str, float]:
    """The posterior of a softmax over each run's options and none. Each option is `right` with some probability."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp((offsets + values @ weights).clip(-40, 40))
        total = 1 + np.bincount(runs.owner, odds, len(runs))
        hit = right_if_none + np.bincount(runs.owner, odds * (right + _SLIP), len(runs)) + _SLIP
        slopes = odds * (1 / total[runs.owner] - (right + _SLIP) / hit[runs.owner]) * used[runs.owner]
        value = np.log(total / hit) @ used + weights @ weights / (2 * PRIOR_VARIANCE)
        return value, slopes @ values + weights / PRIOR_VARIANCE

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.round(2).tolist(), strict=True))


_SLIP = 1e-3
"""The chance of a wrong label, which keeps one from weighing without bound."""


def fit(knowledge: KnowledgeBase, path: str) -> DocumentModel:
    random, held_out = np.random.default_rng(0), split(knowledge).network
    passages = {id(each.passage): each.passage for each in held_out}.values()
    every = [
        Example(cut.text[label.start : label.end], cut, label)
        for cut in (shortened(passage, random) for passage in passages)
        for label in cut.labels
        if cut.text[label.start].isupper()
    ]
    linked = [each for each in every if each.label.entity]
    links, missing = (at_most(5, own, random, LINKS) for own in (linked, [e for e in every if not e.label.entity]))
    by_key, _ = knowledge.retriever.lookup({name_key(each.name) for each in linked if " " in each.name})
    people = {profile.title for own in by_key.values() for profile in own if profile.type == "person"}
    persons = [link for link in linked if link.label.entity in people and " " in link.name]

    real = list(news(knowledge, path))
    weights = fit_evidence(knowledge, [*real, *near_misses(links, missing, random), *strangers(persons)])
    texts = [*real, *short_names(knowledge, links, random)]
    return DocumentModel(weights, fit_coreference(knowledge, texts, DocumentModel(weights, {})))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb")
    parser.add_argument("news")
    arguments = parser.parse_args()
    WEIGHTS.write_text(json.dumps(asdict(fit(open_kb(arguments.kb), arguments.news)), indent=1) + "\n")
