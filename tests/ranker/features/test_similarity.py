import numpy as np
import pytest

from namesake.indexer.store.records import Field
from namesake.ranker.features.batch import Batch
from namesake.ranker.features.contexts import Span


@pytest.fixture(scope="module")
def mentions(knowledge, wiki):
    """In one text, which is longer than a passage."""
    text, places = "", []
    for entity in wiki.entities[:30]:
        places.append((len(text), len(text) + len(entity.name)))
        text += f"{entity.name} {wiki.sentence(entity)} "
    spans = [Span(text, *place) for place in places]
    return spans, knowledge.candidates([span.name for span in spans])


def test_a_mention_has_the_same_features_alone_and_among_others(knowledge, mentions):
    features = knowledge.model.lexicon.features
    alone = [features(Batch(knowledge, [span], [own])).pairs.values for span, own in zip(*mentions, strict=True)]
    assert features(Batch(knowledge, *mentions)).pairs.values == pytest.approx(np.vstack(alone), abs=1e-4)


def test_the_join_gives_the_cosine_of_each_passage_and_article(knowledge, mentions):
    def vector(terms, counts):
        return dict(zip(terms.tolist(), (1 + np.log(counts)) * knowledge.idf(terms), strict=True))

    batch, expected = Batch(knowledge, *mentions), []
    for mention, entry in zip(batch.pairs.owner, batch.pair_entry, strict=True):
        passage, profile = batch.contexts.passage, batch.profiles[entry]
        left, right = vector(*passage.select(passage.rows == mention)[1:]), vector(*profile.bag(Field.ARTICLE))
        product = sum(weight * right.get(term, 0) for term, weight in left.items())
        expected.append(product / np.linalg.norm(list(left.values())) / profile.norms[Field.ARTICLE])
    assert max(expected) > 0
    found = knowledge.model.lexicon.features(batch).pairs.column("article.passage") ** 2
    assert found == pytest.approx(expected, abs=1e-5)
