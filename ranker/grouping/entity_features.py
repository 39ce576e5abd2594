"""What speaks for a hit being about an entity. Each feature is (hits, entities), or broadcasts to that."""

import numpy as np

from namesake.indexer.text.bags import Floats
from namesake.ranker.arrays.embedding import unit
from namesake.ranker.grouping.classifier import Features, softmax_with_none
from namesake.ranker.grouping.entity_terms import EntityTerms
from namesake.ranker.grouping.hit_terms import HitTerms
from namesake.ranker.grouping.mentions import Mentions

_SUREST = 12
"""Log-odds beyond this say no more."""


def text_features(mentions: Mentions, terms: HitTerms, entities: EntityTerms, same: Floats) -> Features:
    """`same` (hits, hits) lets each hit borrow the evidence of those that are probably about its namesake."""
    log_odds, profiles = mentions.log_odds.clip(-_SUREST, _SUREST), mentions.entities
    shared = terms.dense(terms.unit((terms.counts + 2 * terms.near_counts) * terms.rarity), entities.shared)
    cosines, holds = np.sqrt(shared @ entities.weights), np.sign(shared)
    plain_word = mentions.lower_case | (~mentions.named & (terms.uses > 0))
    features = {
        "linker": log_odds,
        "has_linker": float(mentions.has_linker),
        "linker_probability": softmax_with_none(log_odds) * mentions.has_linker,
        "linker_in_passing": log_odds * (1 - mentions.leads.mean()),
        "pooled_linker": pooled(same, log_odds),
        "in_dictionary": mentions.in_dictionary,
        "own_name": mentions.own_name,
        "pooled_own_name": pooled(same, mentions.own_name.astype(np.float32)),
        "named": mentions.named[:, None],
        "out_of_place": mentions.out_of_place[:, None],
        "leads": mentions.leads[:, None],
        "list_leads": mentions.leads.mean(),
        "uses": np.log1p(terms.uses)[:, None],
        "in_longer_name": (mentions.before != 0)[:, None] & ~mentions.own_name,
        "starts_longer_name": (mentions.after != 0)[:, None] & ~mentions.own_name,
        "in_another_full_name": np.outer(mentions.before != 0, mentions.full_names) & ~mentions.own_name,
        "plain_word": pooled(same, plain_word[:, None].astype(np.float32)),
        "proper_name": np.array([entity.proper for entity in profiles]),
        "article_length": np.log1p([entity.length for entity in profiles]),
        "links": np.log1p([entity.links for entity in profiles]),
        "hit_length": np.log1p(terms.lengths)[:, None],
        "neighbours": np.log1p(same.sum(axis=1, keepdims=True)),
        "entities": np.log1p(len(profiles)),
        "list_size": np.log(len(same)),
        "words": cosines,
        **_ranked("pooled_words", pooled(same, cosines)),
        "coverage": _coverage(holds, entities),
        "pooled_coverage": _coverage(same**2 @ holds + holds, entities),
    }
    if terms.vectors and terms.weighting.vectors:
        near, centroids = terms.vectors.near, unit(pooled(same, terms.vectors.near))
        # A name's own vector is that of its usual meaning, which a short description leaves unsaid.
        name = terms.weighting.vectors.embed_one(terms.weighting.name)
        usual = entities.descriptions @ name
        features |= {
            "article": near @ entities.articles.T,
            "description": near @ entities.descriptions.T,
            "distinct_description": near @ centre(entities.descriptions).T,
            **_ranked("pooled_article", centroids @ entities.articles.T),
            **_ranked("pooled_description", centroids @ entities.descriptions.T),
            "hit_in_usual_meaning": (centroids @ name)[:, None],
            "entity_in_usual_meaning": usual - usual.max(initial=0),
        }
    return features


def joint_features(mentions: Mentions, logits: Floats, same: Floats) -> Features:
    """From first answers for the whole list."""
    answers = softmax_with_none(logits)
    others, sure, nil = answers.sum(axis=0) - answers, answers**2, 1 - answers.sum(axis=1, keepdims=True)
    against = (mentions.log_odds.clip(-_SUREST, _SUREST) - logits) * mentions.has_linker
    return {
        "first_answer": logits,
        "probability": answers,
        "has_linker": float(mentions.has_linker),
        "linker_against_it": against,
        "linker_against_it_in_passing": against * (1 - mentions.leads.mean()),
        "list_leads": mentions.leads.mean(),
        "list_nil": nil.mean(),
        "pooled": np.log(pooled(same, answers) + 0.01),
        "pooled_nil": pooled(same, nil),
        "like_its_hits": same @ sure / (sure.sum(axis=0) - sure + 0.1),
        "its_hits": np.log1p(others),
        "its_share": others / len(same),
        "its_best_hit": answers.max(axis=0),
        "neighbours": np.log1p(same.sum(axis=1, keepdims=True)),
    }


def pooled(same: Floats, values: Floats) -> Floats:
    """Each row's mean over its hit and that hit's neighbours, of which the likely ones count most."""
    means: Floats = (same**2 @ values + values) / (np.vecdot(same, same)[:, None] + 1)
    return means


def centre(vectors: Floats) -> Floats:
    """What sets each row apart from their mean, which is shrunk toward zero if the rows are few."""
    return unit(vectors - vectors.sum(axis=0) / (len(vectors) + 3))


def _coverage(holds: Floats, entities: EntityTerms) -> Floats:
    """How much of each article's weight lies in the terms that each row holds, from 0 to 1."""
    return np.sqrt(np.minimum(holds, 1) @ entities.weights**2)


def _ranked(name: str, values: Floats) -> dict[str, Floats]:
    """An entity that fits other hits far better is probably not this hit's."""
    return {
        name: values,
        f"{name}_below_best_hit": values - values.max(axis=0),
        f"{name}_below_best_entity": values - values.max(axis=1, keepdims=True, initial=0),
    }
