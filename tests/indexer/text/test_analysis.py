import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesake.indexer.text.analysis import WORD, Analyzer, name_key, split_words, term_ids
from namesake.indexer.text.bags import Bags, Idf, ranges
from namesake.indexer.wiki.names import is_proper, parts

ANALYZER = Analyzer("en")
TEXTS = st.text(st.characters(), max_size=30)


@pytest.mark.parametrize(
    ("spelling", "proper"),
    [("JOHN  WILLIAMS", "John Williams"), ("jose marti", "José Martí"), ("izmir", "İzmir"), ("St Louis", "St. Louis")],
)
def test_case_accents_and_punctuation_do_not_change_a_key(spelling, proper):
    assert name_key(spelling) == name_key(proper)


def test_a_name_of_symbols_keeps_a_key_of_its_own():
    assert len({name_key("!!!"), name_key("?"), name_key("")}) == 3


def test_stems():
    assert ANALYZER.stems("Martí’s conducted 東京 हिन्दी") == ["marti", "s", "conduct", "東", "京", "हिन्दी"]


@given(st.lists(TEXTS, max_size=5))
def test_pieces_are_analysed_together_as_they_are_alone(pieces):
    _, terms, bounds = ANALYZER.analyse(pieces)
    for piece, start, end in zip(pieces, bounds, bounds[1:], strict=False):
        assert terms[start:end].tolist() == term_ids(ANALYZER.stems(piece)).tolist()
    assert len(bounds) == len(pieces) + 1
    assert [each.tolist() for each in ANALYZER.terms_of(pieces)] == [terms.tolist(), bounds.tolist()]


def test_words_that_start_and_end_alike_keep_their_own_terms_when_cached():
    words = [f"{'a' * 8}{middle}{'b' * size}" for middle in ("", "x", "y", "é", "東") for size in range(12)]
    expected = ANALYZER.terms(" ".join(words)).tolist()
    assert [ANALYZER.terms_of(words)[0].tolist() for _ in range(2)] == [expected] * 2


@given(st.text(st.characters(max_codepoint=0x2130)))
def test_the_quick_pattern_for_latin_text_finds_the_same_words(text):
    assert split_words(text)[1::2] == WORD.findall(text)


@pytest.mark.parametrize(
    ("title", "text", "proper"),
    [
        ("Battle of the Nile", "", True),
        ("John Williams (composer)", "", True),
        ("Black cat", "", False),
        ("NASA", "the nasa", True),
        ("Venus", "Venus is hot. Probes saw Venus, then Venus again, then Venus, and one venus.", True),
        ("Mercury (element)", "Mercury is a metal. Mercury flows. Some mercury, says Mercury.", False),
        ("東京", "", True),
    ],
)
def test_the_three_rules_for_proper_names(title, text, proper):
    assert is_proper(title, text) is proper


def test_parts_are_first_words_last_words_and_initials():
    found = parts(ANALYZER, "Royal Air Force (band)")
    assert found == ["air forc", "forc", "raf", "royal", "royal air", "royal air forc"]


def test_idf_is_the_log_of_rarity_and_least_for_words_in_every_article():
    terms = term_ids(["rare", "everywhere", "unseen"])
    idf = Idf.of(terms[:2], np.array([10, 100_000]), 100_000)
    assert idf(terms) == pytest.approx([np.log(10_000), 0.1, np.log(100_000)], abs=0.06)
    assert idf.is_informative(terms).tolist() == [True, False, True]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 9)), min_size=1), st.integers(1, 4))
def test_heaviest_keeps_the_heaviest_of_each_bag(uses, limit):
    rows, terms = np.array(uses).T
    bags = Bags.of(rows, terms.astype(np.uint32))
    kept = bags.heaviest(bags.counts, limit)
    for row in range(4):
        assert sorted(kept.counts[kept.rows == row]) == sorted(bags.counts[bags.rows == row])[-limit:]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 4))))
def test_ranges(spans):
    starts, sizes = np.array(spans, int).reshape(-1, 2).T
    expected = [(row, at) for row, (start, size) in enumerate(spans) for at in range(start, start + size)]
    assert list(zip(*ranges(starts, starts + sizes), strict=True)) == expected
