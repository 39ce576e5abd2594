"""The method of Bunescu and Pasca, against its formulas."""

from collections import Counter

import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from namesake.indexer.text.analysis import term_ids
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import Span
from namesake.ranker.features.similarity import paper_cosine
from namesake.ranker.features.word_category import WordCategory, feature_map
from namesake.ranker.training.margins import solve
from tests.wikis import TOPICS


@pytest.fixture(scope="module")
def batch(knowledge, wiki):
    entities = wiki.entities[:12]
    texts = [" ".join(wiki.sentence(each, "it") for _ in range(3)) for each in entities]
    mentions = [
        Span(f"{t} {e.name} {t}", len(t) + 1, len(t) + 1 + len(e.name)) for t, e in zip(texts, entities, strict=True)
    ]
    return Batch(knowledge, mentions, knowledge.candidates([each.name for each in entities], loose=False))


def window(knowledge, mention):
    before, after = (knowledge.analyzer.terms(side) for side in mention.sides())
    assert min(len(before), len(after)) > 27
    return np.concatenate([before[-27:], knowledge.analyzer.terms(mention.name), after[:27]])


def pairs(knowledge, batch):
    for mention, entry in zip(batch.pairs.owner, batch.pair_entry, strict=True):
        yield window(knowledge, batch.contexts.mentions[mention]), knowledge.index.get([batch.profiles[entry].title])[0]


def test_the_cosine_is_of_tf_idf_vectors(knowledge, batch):
    def vector(terms):
        terms = terms[knowledge.idf.is_informative(terms)]
        return {term: tf * knowledge.idf(np.uint32([term]))[0] for term, tf in Counter(terms.tolist()).items()}

    expected = []
    for words, document in pairs(knowledge, batch):
        left, right = vector(words), vector(term_ids(document.text_terms.split()))
        product = sum(weight * right.get(term, 0) for term, weight in left.items())
        expected.append(product / np.linalg.norm(list(left.values())) / np.linalg.norm(list(right.values())))
    assert paper_cosine(batch) == pytest.approx(expected, rel=1e-4)


def test_explicit_weights_equal_the_kernel(knowledge, batch):
    """Weights that are a sum of examples' features score as the same sum of kernel values does."""
    sets = [
        (set(w[knowledge.idf.is_informative(w)].tolist()) - set(w[27:29].tolist()), set(d.ancestors))
        for w, d in pairs(knowledge, batch)
    ]
    kernel = np.array(
        [
            [len(t & u) / np.sqrt(len(t) * len(u)) * len(c & d) / np.sqrt(len(c) * len(d)) for u, d in sets]
            for t, c in sets
        ]
    )
    multipliers = np.random.default_rng(0).normal(size=len(sets))
    owners, keys, values = feature_map(batch)
    distinct, columns = np.unique(keys, return_inverse=True)
    weights = WordCategory(distinct, np.bincount(columns, (multipliers * values)[owners]))

    assert all(len(categories) == 4 for _, categories in sets), "a category and its three ancestors"
    assert weights.score(batch) == pytest.approx(kernel @ multipliers, abs=1e-4)


@pytest.mark.parametrize("slack", [0.1, 3.0])
def test_the_solver_agrees_with_liblinear(slack):
    random = np.random.default_rng(0)
    design = sparse.csr_array(random.random((300, 40)) * (random.random((300, 40)) < 0.2))
    better, worse = random.integers(300, size=(2, 500))
    signs = np.where(np.arange(500) % 2, 1, -1)
    differences = (design[better] - design[worse]).toarray() * signs[:, None]
    peer = LinearSVC(C=slack, fit_intercept=False, dual=True, tol=1e-8, max_iter=100_000).fit(differences, signs)
    assert solve(design, better, worse, slack, tolerance=1e-7) == pytest.approx(peer.coef_[0], abs=1e-4)


def test_a_word_outside_the_article_decides_through_a_category(trained, wiki, knowledge):
    right = []
    for entity in [each for each in wiki.entities if each.topic == "composer"][:100]:
        [document] = knowledge.index.get([entity.title])
        words = [w for w in TOPICS["composer"][1].split() if knowledge.analyzer.stems(w)[0] not in document.text_terms]
        if words:
            [mention] = trained.link(f"{entity.name} {' '.join(words)}", [(0, len(entity.name))], ranker="paper")
            right.append(mention.candidates[0].entity.title == entity.title)
    assert len(right) > 10
    assert np.mean(right) > 0.8


def test_the_papers_dictionary_has_only_named_entities_and_no_display_texts(linker_of):
    linker = linker_of(
        {
            "Tern (ship)": "The Tern is a ship. Men sailed the Tern.",
            "Tern": "A tern is a bird, and the tern flies.",
            "Gull Line": "The Gull Line is a firm.",
            "Orvale": "Orvale is home to [[Gull Line|Tern]].",
        }
    )
    found = {
        ranker: {each.entity.title for each in linker.link("Tern", [(0, 4)], ranker=ranker)[0].candidates}
        for ranker in ("paper", "default")
    }
    assert found == {"paper": {"Tern (ship)"}, "default": {"Tern (ship)", "Tern", "Gull Line"}}
