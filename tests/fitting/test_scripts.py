"""The scripts need data that is not in the repository, so their parts run on the demo."""

import random

import numpy as np

from fitting import result_lists, search
from fitting.classifier import Choices, fit
from fitting.wikis import read_articles
from namesake import demo
from namesake.ranker.grouping.model import search_model
from namesake.ranker.grouping.resolution import Resolution


def test_a_classifier_learns_what_no_linear_model_can():
    first, second = np.random.default_rng(0).standard_normal((2, 2_000, 1))
    features, is_yes = {"first": first, "second": second}, (first * second > 0).ravel()
    fitted = fit([Choices(features, np.where(is_yes, 0, -1), np.ones(2_000))], units=8)
    assert ((fitted.logits(features).ravel() > 0) == is_yes).mean() > 0.9


def test_the_shipped_weights_have_the_features_that_a_refit_would_give_them(folder_kb):
    _, articles = read_articles([str(demo.WIKI)])
    lists = result_lists.link_lists(articles, str(folder_kb), {page.title for page in articles}, random.Random(0))
    example, model = search.read_examples(list(lists)).lists[0], search_model().with_vectors
    resolution = Resolution(search.knowledge_at(example.listed.kb), example.evidence, model)
    for stage in ("pair_by_text", "entity_by_text", "pair", "entity"):
        assert list(getattr(resolution, f"{stage}_features")()) == model[stage].features
