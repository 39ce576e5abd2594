"""Labels that tell groups apart: an entity's title, or the phrases that set an unknown namesake's hits apart."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from namesake.indexer.text.analysis import split_words
from namesake.indexer.text.bags import Floats, Indices
from namesake.ranker.grouping.hit_terms import HitTerms
from namesake.ranker.grouping.resolution import Resolution

_PHRASES, _PHRASE_WORDS = 2, 3


def labels(resolution: Resolution) -> dict[int, str]:
    """By sense. No two are the same."""
    name, texts, mentions, terms, _ = resolution.evidence
    senses = resolution.senses
    centrality = (resolution.same * (senses[:, None] == senses)).sum(axis=1)
    order = np.lexsort((-centrality, senses))
    typical = order[np.flatnonzero(np.diff(senses[order], prepend=-1))].tolist()
    merits, shared = distinctiveness(terms, senses)
    # A hit that shares words with its group is described by those.
    merits *= shared | (np.bincount(terms.rows, shared, len(texts)) == 0)[terms.rows]
    found: dict[int, str] = {}
    taken: Counter[str] = Counter()
    phrases = key_phrases(terms, texts.texts, [row for row in typical if senses[row] >= len(mentions.entities)], merits)
    for row, sense in zip(typical, senses[typical].tolist(), strict=True):
        if row in phrases:
            label = ", ".join(phrases[row]) or "other"
            label = f"{name.candidates.spelling}: {label}" if name.is_name and mentions.passages[row].name else label
        else:
            label = mentions.entities[sense].title
        taken[label] += 1
        found[sense] = label if taken[label] == 1 else f"{label} ({taken[label]})"
    return found


def distinctiveness(terms: HitTerms, senses: Indices) -> tuple[Floats, NDArray[np.bool_]]:
    """For each entry: its term's weight in its hit's group, times how much more of the group holds it than of the rest.

    Also whether another hit of the group has the word.
    """
    groups = senses[terms.rows]
    _, cells, holders = np.unique(terms.columns << 32 | groups, return_inverse=True, return_counts=True)
    inside, anywhere, sizes = holders[cells], terms.holders[terms.columns], np.bincount(senses)[groups]
    lead = inside / sizes - (anywhere - inside) / (terms.size - sizes + 1)
    weights = np.bincount(cells, (terms.counts + 2 * terms.near_counts) * terms.rarity)[cells]
    return (weights * lead * inside / anywhere).astype(np.float32), inside > 1


def key_phrases(
    terms: HitTerms, texts: list[str], rows: list[int], merits: Floats, count: int = _PHRASES
) -> dict[int, list[str]]:
    """For each of these hits, its phrases around the words of most merit, as it writes them."""
    entries, wanted = terms.entry_of_use, np.zeros(terms.size, bool)
    wanted[rows] = True
    [uses] = ((wanted[terms.rows] & (merits > 0))[entries] & (terms.places >= 0)).nonzero()
    uses = uses[np.lexsort((-merits[entries[uses]], terms.rows[entries[uses]]))]
    starts, ends = (terms.rows[entries[uses]].searchsorted(rows, side).tolist() for side in ("left", "right"))
    places, ids = terms.places[uses].tolist(), entries[uses].tolist()
    return {
        row: _phrases(texts[row], dict(zip(places[start:end], ids[start:end], strict=True)), count)
        for row, start, end in zip(rows, starts, ends, strict=True)
    }


def _phrases(text: str, terms: dict[int, int], count: int) -> list[str]:
    """`terms` has the term of each usable word by its number in the text, best first."""
    parts, found, taken = split_words(text), list[str](), set[int]()
    words, gaps = parts[1::2], parts[2::2]

    def joins(first: int, new: int) -> bool:
        """Whether the word `new` goes with the words `first` and `first + 1`, of which it is one."""
        if new not in terms or terms[new] in taken or first + 1 >= len(words):
            return False
        return gaps[first] in (" ", "-", "") and words[first][0].islower() == words[first + 1][0].islower()

    for seed, term in terms.items():
        if term in taken or seed >= len(words) or words[seed].isdigit():
            continue
        first = last = seed
        while last - first + 1 < _PHRASE_WORDS and joins(last, last + 1):
            last += 1
        while last - first + 1 < _PHRASE_WORDS and joins(first - 1, first - 1):
            first -= 1
        taken.update([terms[place] for place in range(first, last + 1)])
        found.append("".join(parts[2 * first + 1 : 2 * last + 2]))
        if len(found) == count:
            break
    return found
