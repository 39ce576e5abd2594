"""Fit the classifiers of query parsing, grouping and reranking, and write them into the package.

python -m fitting.search DATA WORK

DATA holds `ambient`, `semeval`, `people`, `enwiki-sample` and `wikis`. KBs are built in WORK, unless they are there.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fitting import result_lists
from fitting.classifier import Choices, fit, to_json
from fitting.result_lists import UNKNOWN, Label, ResultList, built
from fitting.searches import Typed, intents, typed_for_articles, typed_for_lists
from fitting.wikis import read_articles
from namesake.indexer.store import open_store
from namesake.indexer.text.analysis import name_key
from namesake.ranker.features.contexts import Span
from namesake.ranker.grouping.classifier import Classifier
from namesake.ranker.grouping.mentions import find_mentions
from namesake.ranker.grouping.model import WEIGHTS, ListModel, SearchModel
from namesake.ranker.grouping.resolution import Evidence, Resolution
from namesake.ranker.hits.search import Search
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.kb.live import LiveKnowledgeBase
from namesake.ranker.query.parsing import QueryName, completed
from namesake.ranker.query.phrases import phrase_features, phrases
from namesake.ranker.reranking.intent import intent_features, on_a_namesake, other_terms
from namesake.ranker.word_vectors import word_vectors

SHARES = {
    "ambient": 2,
    "semeval": 2,
    "people": 2,
    "ambient on a wiki": 1,
    "semeval on a wiki": 1,
    "web in a small catalogue": 1.5,
    "web in no KB": 0.7,
    "links": 2,
    "links of one sense": 0.5,
    "articles": 1,
    "surnames": 0.7,
    "people in no KB": 1,
    "people in a catalogue": 1,
    "first words": 0.4,
    "among others": 1.5,
    "short": 3,
}
"""What each kind of list counts in the fit."""

_STAGES = {"pair_by_text": (8, ""), "entity_by_text": (8, "linker"), "pair": (6, "text"), "entity": (4, "first_answer")}
"""In order, each with its hidden units and the feature that it corrects."""
_UNLABELLED_PAIR = 0.2
"""What a pair with an unlabelled hit counts: such a hit is often about a listed sense all the same."""
_PAIRS_A_LIST = 500
_SEARCHES = 60
"""For each share of a kind."""


class Example(NamedTuple):
    """A list, read. `labels` go with the rows of its texts."""

    listed: ResultList
    evidence: Evidence
    labels: list[Label]
    meant: str = ""


class Examples(NamedTuple):
    lists: list[Example]
    searches: list[Example]


@cache
def knowledge_at(kb: str) -> KnowledgeBase:
    return LiveKnowledgeBase(open_store(kb)).run(lambda knowledge: knowledge)


def make_lists(data: Path, work: Path) -> tuple[list[ResultList], list[Typed]]:
    """The wiki's fourth part gives lists, and so is left out of its KB."""
    work.mkdir(parents=True, exist_ok=True)
    parts, chance = sorted((data / "enwiki-sample").iterdir()), random.Random(0)
    unseen, known = read_articles([str(parts.pop(3))])[1], read_articles(list(map(str, parts)))[1]
    wiki, titles = built(work, "wiki", parts), {page.title for page in known}
    stranger = built(work, "stranger", list((data / "wikis").glob("gameofthrones*")))
    web = [
        each
        for source in ("ambient", "semeval")
        for each in result_lists.web_lists(data, source, built(work, source, [data / source / "entities.jsonl"]))
    ]
    public = [*web, *result_lists.on_the_wiki(web, wiki, titles), *result_lists.web_lists(data, "people", stranger)]
    public += result_lists.in_no_kb(web, stranger)
    public += result_lists.in_small_catalogues(web, data, work, chance)
    made = [
        *result_lists.link_lists(unseen, wiki, titles, chance),
        *result_lists.people_lists(known + unseen, stranger, work, chance),
    ]
    short = list(result_lists.shorter(3 * public + chance.sample(made, 300), chance))
    diluted = list(result_lists.among_others(chance.sample(public, 80) + chance.sample(made, 220), chance))
    typed = [
        *typed_for_lists(public + chance.sample(made + short, 300), chance),
        *typed_for_articles(unseen, [wiki, wiki, stranger], chance, 2_000),
    ]
    return public + made + short + diluted, typed


def read_examples(lists: Sequence[ResultList]) -> Examples:
    chance, sizes = random.Random(0), Counter(each.kind for each in lists)
    searches = [
        _example(kept, words)._replace(meant=meant)
        for each in lists
        for words, kept, meant in intents(
            each, chance, int(chance.random() + _SEARCHES * SHARES[each.kind] / sizes[each.kind])
        )
    ]
    # A few short lists are in another language, and so get no vectors.
    parts = [_example(each, "") for each in lists], searches
    return Examples(*([each for each in part if each.evidence.terms.vectors] for part in parts))


def without_vectors(examples: Examples) -> Examples:
    """As if English had no word vectors."""

    def stripped(example: Example) -> Example:
        name, texts, mentions, *_ = example.evidence
        return example._replace(evidence=Evidence.gather(knowledge_at(example.listed.kb), None, name, texts, mentions))

    return Examples(*(list(map(stripped, part)) for part in examples))


def name_choices(typed: Typed) -> Choices:
    knowledge, texts = knowledge_at(typed.kb), Search.of(typed.query, typed.hits, None).texts
    found = phrases(knowledge, typed.query, texts)
    features = phrase_features(knowledge, found, knowledge.candidates([each.written for each in found]), len(texts))
    keys = [name_key(each.written) for each in found]
    answer = keys.index(name_key(typed.name)) if name_key(typed.name) in keys else -1
    return Choices(features, np.array([answer]), np.array([answer >= 0 or not typed.name]))


def fit_lists(examples: Examples, seed: int = 0) -> ListModel:
    """Each classifier is fitted on the answers of those before it."""
    model, chance = ListModel(), np.random.default_rng(seed)
    lists, searches = (
        [(e, Resolution(knowledge_at(e.listed.kb), e.evidence, model)) for e in part] for part in examples
    )
    for stage, (units, base) in _STAGES.items():
        choices = _balanced(lists, partial(_stage_choices, stage, chance))
        model[stage] = fit(choices, units, base, seed)
    searches = [(example, resolution) for example, resolution in searches if len(other_terms(resolution))]
    model["intent"] = fit(_balanced(searches, _intent_choices), 4, "", seed)
    return model


def fit_query_name(choices: Sequence[Choices]) -> Classifier:
    return fit(choices, 4)


def _example(listed: ResultList, other_words: str) -> Example:
    knowledge, query = knowledge_at(listed.kb), f"{listed.query} {other_words}"
    texts = Search.of(query, listed.hits, None).texts
    phrase = phrases(knowledge, listed.query, texts)[0]
    candidates = knowledge.candidates([phrase.written, phrase.written.lower()])
    name = completed(knowledge, QueryName(phrase.written, Span(query, 0, len(listed.query)), *candidates), texts)
    evidence = Evidence.gather(knowledge, word_vectors("en"), name, texts, find_mentions(knowledge, name, texts))
    return Example(listed, evidence, [listed.labels[p] for p in np.unique(texts.rows, return_index=True)[1]])


def _balanced(
    pairs: Sequence[tuple[Example, Resolution]], make: Callable[[Example, Resolution], Choices]
) -> list[Choices]:
    """Each kind of list gets its share, and each list of a kind about the same."""
    sizes, balanced = Counter(example.listed.kind for example, _ in pairs), []
    for example, resolution in pairs:
        choices, kind = make(example, resolution), example.listed.kind
        balanced.append(
            choices._replace(weights=choices.weights / (choices.weights.sum() + 2) * SHARES[kind] / sizes[kind])
        )
    return balanced


def _stage_choices(stage: str, chance: np.random.Generator, example: Example, resolution: Resolution) -> Choices:
    labels = _pair_labels(example, resolution, chance) if stage.startswith("pair") else _entity_labels(example)
    return Choices(getattr(resolution, f"{stage}_features")(), *labels)


def _pair_labels(
    example: Example, resolution: Resolution, chance: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    namesakes = np.array([label.namesake for label in example.labels])
    first, second = namesakes[resolution.pairs.first], namesakes[resolution.pairs.second]
    unlabelled = (first == "").astype(int) + (second == "")
    weights = np.choose(unlabelled, [1, _UNLABELLED_PAIR, 0]) * ((first != UNKNOWN) & (second != UNKNOWN))
    return np.where(first == second, 0, -1), weights * (chance.random(len(weights)) * weights.sum() < _PAIRS_A_LIST)


def _entity_labels(example: Example) -> tuple[np.ndarray, np.ndarray]:
    places = {entity.title: number for number, entity in enumerate(example.evidence.mentions.entities)}
    answers = [places.get(label.entity, -1) for label in example.labels]
    return np.array(answers), np.array([label.entity != UNKNOWN for label in example.labels])


def _intent_choices(example: Example, resolution: Resolution) -> Choices:
    namesakes = np.array([label.namesake for label in example.labels])
    weights = np.where(namesakes == "", _UNLABELLED_PAIR, namesakes != UNKNOWN) * on_a_namesake(
        resolution, other_terms(resolution)
    )
    return Choices(
        intent_features(resolution, other_terms(resolution)), np.where(namesakes == example.meant, 0, -1), weights
    )


def write(model: SearchModel, path: Path = WEIGHTS) -> None:
    stored = {"query_name": to_json(model.query_name)}
    for name in ("with_vectors", "without_vectors"):
        stored[name] = {stage: to_json(each) for stage, each in getattr(model, name).items()}
    # One line for each feature.
    path.write_text(re.sub(r"\s+(?=[-\d\]])", " ", json.dumps(stored, indent=1)) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    lists, typed = make_lists(arguments.data, arguments.work)
    examples, query_name = read_examples(lists), fit_query_name(list(map(name_choices, typed)))
    write(SearchModel(query_name, fit_lists(examples), fit_lists(without_vectors(examples))))


if __name__ == "__main__":
    main()
