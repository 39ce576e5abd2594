"""Which hits are about the namesake that a query means, judged by its other words."""

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import WORD, Terms
from namesake.ranker.arrays.embedding import unit
from namesake.ranker.grouping.classifier import Features, softmax_with_none
from namesake.ranker.grouping.entity_features import pooled
from namesake.ranker.grouping.resolution import Resolution


def other_terms(resolution: Resolution) -> Terms:
    """The query's informative terms beside the name and its initials. Sorted."""
    words = WORD.findall(" ".join(resolution.evidence.name.span.sides()))
    terms = np.unique(
        resolution.knowledge.analyzer.terms(" ".join(w for w in words if not (len(w) == 1 and w.isascii())))
    )
    return terms[resolution.evidence.terms.weighting.rarity(terms) > 0]


def on_a_namesake(resolution: Resolution, query: Terms) -> NDArray[np.bool_]:
    """(hits,): False for a hit that was found for the other words alone, since it holds them and lacks the name."""
    lacks_words: NDArray[np.bool_] = resolution.evidence.terms.of(query).sum(axis=1) == 0
    return resolution.evidence.holds_name | lacks_words


def intent_features(resolution: Resolution, query: Terms) -> Features:
    """Each (hits,). The engine's scores play no part, since their scale differs from engine to engine."""
    _, _, mentions, terms, entity_terms = resolution.evidence
    same, size, holds = resolution.same, terms.size, terms.of(query) * resolution.evidence.holds_name[:, None]
    held = np.sign(holds)
    weights = terms.weighting.rarity(query) * np.log((size + 3) / (held.sum(axis=0) + 1)) / np.log(size + 3)
    share = held @ weights / weights.sum()
    # As in BM25, a word counts less in a long hit.
    match = holds / (holds + 0.25 + 0.75 * (terms.lengths[:, None] + 1) / (terms.lengths.mean() + 1)) @ weights
    best_match = match / max(match.max(), 1e-6)

    # Each hit that holds the words votes for those that are probably about its namesake.
    alike = same + np.eye(size, dtype=np.float32)
    votes = alike @ best_match**3 / max((best_match**3).sum(), 1e-6)
    density = pooled(same, share[:, None])[:, 0]
    of_entities = np.sqrt(weights @ entity_terms.over(query) / np.linalg.norm(weights))
    features = {
        "share_of_words": share,
        "match": best_match,
        "any_match": float(match.any()),
        "matches": np.log1p(best_match.sum()),
        "votes": votes,
        "log_votes": np.log(votes + 0.02),
        "votes_below_best": votes - votes.max(),
        "like_best_match": (alike * best_match**2).max(axis=1),
        "density": density,
        "density_of_best": density / max(density.max(), 1e-6),
        "words_in_namesake": np.minimum(same**2 @ held + held, 1) @ weights / weights.sum(),
        "neighbours": np.log1p(same.sum(axis=1)) - np.log(size),
        "linker": resolution.entities @ softmax_with_none(mentions.query) * mentions.has_linker,
        "linker_over_prior": resolution.entities @ (mentions.query - mentions.prior).clip(-5, 5),
        "words_in_article": resolution.entities @ of_entities,
        "words_in_best_article": of_entities.max(initial=0),
    }
    if terms.vectors and terms.weighting.vectors:
        meaning = terms.weighting.vectors.embed_one(query)
        shared = unit(pooled(same, terms.vectors.whole)) @ meaning
        features |= {
            "meaning": terms.vectors.whole @ meaning,
            "pooled_meaning": shared,
            "pooled_meaning_below_best": shared - shared.max(),
            "meaning_of_description": resolution.entities @ (entity_terms.descriptions @ meaning),
        }
    return features
