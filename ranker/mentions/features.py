"""What speaks for a span being a mention: its case, its neighbours, how often it is linked, and its best entity."""

import numpy as np

from namesake.indexer.text.bags import Floats, Indices, ranges
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.features.table import Columns
from namesake.ranker.kb.corpus import Corpus
from namesake.ranker.mentions.dictionary import Statistic
from namesake.ranker.mentions.proposals import Proposals
from namesake.ranker.mentions.usage import Usage
from namesake.ranker.mentions.words import Flags, Gap, Words, after, before

_MOST_ODDS = 6.0
_HONORIFIC_JOINS = -1.0


def span_features(corpus: Corpus, usage: Usage, spans: Proposals) -> Columns:
    """Each column is (spans,). A script without capitals counts as capitalised, so English weights suit it."""
    words, first, last = spans.words, spans.first, spans.last
    lower, joins_next, joins_previous = usage(words.ids)
    # A wiki has "Mr" only inside names, such as "Mr. Bean".
    joins_next = np.where(words.honorific, np.minimum(joins_next, _HONORIFIC_JOINS), joins_next)
    # The "Co" after a name is not the "co" of "co-founder".
    lower = np.where(words.legal_form & before(words.capital), 0, lower)
    sizes, inside = Runs(last - first + 1), ranges(first, last + 1)[1]
    touches = words.gaps < Gap.PAUSE
    joins = np.where(touches, np.minimum(before(joins_next), joins_previous), 0)
    weakest_join = -sizes.max(np.where(inside == first[sizes.owner], -_MOST_ODDS, -joins[inside]))
    # A connector with a capitalised word beyond it, as "of" is for "Orvale" in "Bank of Orvale".
    bridge = touches & after(touches) & ~words.capital & before(words.capital) & after(words.capital)
    strength = np.where(bridge, np.minimum(joins_next, joins_previous), -_MOST_ODDS).clip(-_MOST_ODDS / 2)
    rarity, counts = sizes.max(words.rarity[inside]), corpus.manifest.counts
    return {
        "span.words": np.log(sizes.sizes),
        "span.one_word": first == last,
        "span.characters": np.log(words.ends[last] - words.starts[first]),
        "span.capitals": spans.count(words.capital | words.uncased) / sizes.sizes,
        "span.upper": spans.count(words.upper) / sizes.sizes,
        "span.caseless": words.caseless[first],
        "span.lower_share": spans.count(lower) / sizes.sizes,
        "span.rarity": rarity,
        "span.connectors": spans.count(words.function_word & ~words.capital),
        "span.pauses": spans.count(words.gaps == Gap.PAUSE, inner=True),
        "span.tight": spans.count((words.gaps == Gap.TIGHT) & ~words.uncased, inner=True) > 0,
        "span.weakest_join": np.where(first == last, 0, weakest_join),
        "span.honorifics": spans.count(words.honorific) > 0,
        "span.legal_form": words.legal_form[last],
        "span.opens_sentence": words.opens_sentence[first],
        "span.capitalised_elsewhere": _elsewhere(words, words.capital & ~words.opens_sentence)[first],
        "span.ends_another": _elsewhere(words, words.capital & touches & before(words.capital & (lower < 0.5)))[last],
        **_word("first", words, first, lower, joins_next),
        **_word("last", words, last, lower, joins_previous),
        **_neighbour("before", words, first - 1, words.gaps[first], lower, joins_next),
        **_neighbour("after", words, (last + 1) % max(len(words), 1), after(words.gaps)[last], lower, joins_previous),
        "before.bridge": before(strength)[first],
        "after.bridge": after(strength)[last],
        "before.opens_sentence": touches[first] & words.opens_sentence[first - 1],
        "before.joins_first": np.where(touches[first] & words.capital[first - 1], joins_previous[first], 0),
        "after.joins_last": np.where(after(touches & words.capital)[last], joins_next[last], 0),
        **_dictionary(spans, rarity * corpus.idf.largest, counts["articles"] if counts.get("links") else 0),
    }


def choice_features(columns: Columns, odds: Floats, kept: Indices, best_odds: Floats) -> Columns:
    """Of the spans `kept`. `best_odds` are those of their best candidates against NIL, or -inf for none."""
    return {
        **{name: columns[name][kept] for name in ("span.one_word", "span.capitals", "dictionary.known")},
        "shortlist.odds": odds[kept],
        "fit.odds": best_odds.clip(-_MOST_ODDS, _MOST_ODDS),
        "fit.has_candidates": np.isfinite(best_odds),
    }


def _word(name: str, words: Words, at: Indices, lower: Floats, joins: Floats) -> Columns:
    return {
        f"{name}.capital": words.capital[at] | words.uncased[at],
        f"{name}.digit": words.digit[at],
        f"{name}.function_word": words.function_word[at],
        f"{name}.honorific": words.honorific[at],
        f"{name}.lower_share": lower[at],
        f"{name}.rarity": words.rarity[at],
        f"{name}.joins": joins[at],
    }


def _neighbour(name: str, words: Words, at: Indices, gaps: Indices, lower: Floats, joins: Floats) -> Columns:
    """A capitalised neighbour may be the rest of the name, so those get all the features of a word."""
    touches = gaps < Gap.PAUSE
    capital = touches & words.capital[at]
    return {
        **{feature: column * capital for feature, column in _word(name, words, at, lower, joins).items()},
        f"{name}.digit": touches & words.digit[at],
        f"{name}.touches": touches,
        f"{name}.tight": (gaps == Gap.TIGHT) & ~words.uncased[at],
        f"{name}.connector": touches & ~words.capital[at] & words.function_word[at],
        f"{name}.particle": touches & words.particle[at],
    }


def _dictionary(spans: Proposals, idf: Floats, articles: int) -> Columns:
    """`articles` are those that could have linked a name."""
    statistics, known = spans.statistics.T, spans.known
    # The articles with a phrase's rarest word stand in for those with the phrase.
    links, holders = statistics[Statistic.LINKS], articles * np.exp(-idf)
    others = (statistic for statistic in Statistic if Statistic.TITLE <= statistic < Statistic.QUALIFIED)
    return {
        "dictionary.known": known,
        "dictionary.links": np.log1p(links),
        "dictionary.spelling_links": np.log1p(statistics[Statistic.SPELLING_LINKS]),
        "dictionary.missing_links": np.log1p(statistics[Statistic.MISSING_LINKS]) * known,
        "dictionary.link_probability": np.sqrt(link_probability(links, holders)),
        "dictionary.holders": np.log1p(holders),
        "dictionary.inside_another": _inside_another(spans),
        **{f"dictionary.{each.name.lower()}": statistics[each].clip(max=1) * known for each in others},
    }


def link_probability(links: Floats, holders: Floats) -> Floats:
    """The share of the articles with a phrase that link it: the keyphraseness of Mihalcea and Csomai (2007)."""
    probability: Floats = links / (np.maximum(holders, links) + 1)
    return probability


def _inside_another(spans: Proposals) -> Flags:
    """Whether a longer name of the dictionary holds the span."""
    reach = np.full(len(spans.words) + 1, -1)
    np.maximum.at(reach, spans.first[spans.known] + 1, spans.last[spans.known])
    inside: Flags = (reach[spans.first + 1] > spans.last) | (np.maximum.accumulate(reach)[spans.first] >= spans.last)
    return inside


def _elsewhere(words: Words, flags: Flags) -> Flags:
    """For each word, whether another use of it in its text has the flag."""
    _, which = np.unique(words.text_of << 32 | words.ids, return_inverse=True)
    found: Flags = np.bincount(which, flags)[which] > flags
    return found
