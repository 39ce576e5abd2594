from dataclasses import replace

import numpy as np
import pytest

from namesake import StoreError
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import Span
from namesake.ranker.features.table import Table


@pytest.fixture(scope="module")
def mentions(knowledge, wiki):
    names = [each.name for each in wiki.entities[:9]]
    spans = [Span(f"{each.name} {wiki.sentence(each)}", 0, len(each.name)) for each in wiki.entities[:9]]
    return spans, knowledge.candidates(names)


@pytest.fixture(scope="module")
def features(knowledge, mentions):
    return knowledge.model.lexicon.features(Batch(knowledge, *mentions))


def test_a_model_scores_the_same_beside_newer_features_in_any_order(knowledge, features):
    pairs, network = features.pairs, knowledge.model.network
    newer = Table(["newer.one", *pairs.names[::-1]], np.column_stack([pairs.values[:, 0] + 7, pairs.values[:, ::-1]]))
    assert network.logits(features._replace(pairs=newer))[0] == pytest.approx(network.logits(features)[0], abs=1e-5)


def test_a_model_with_an_unknown_feature_is_refused(knowledge, features):
    network = replace(knowledge.model.network, pair_features=np.array(["future.one"]))
    with pytest.raises(StoreError, match=r"'future\.one', which this Namesake lacks"):
        network.logits(features)


def test_log_odds_are_against_nil(knowledge, mentions, features):
    shares, nil = features.runs.softmax(*knowledge.model.network.logits(features))
    assert knowledge.log_odds(*mentions) == pytest.approx(np.log(shares / nil[features.runs.owner]), abs=1e-3)
