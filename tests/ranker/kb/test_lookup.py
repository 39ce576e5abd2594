"""Lookup, search and suggestions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import namesake
from namesake import InputError
from namesake.ranker.kb.suggestions import completes

COMPOSER, WRESTLER = "John Williams (composer)", "John Williams (wrestler)"


@pytest.fixture(scope="module")
def linker(demo_kb):
    return namesake.load(demo_kb)


def titles(entities):
    return [each.title for each in entities]


@pytest.mark.parametrize("typed", ["ian rot", "ROTT", "rot i", "ian rtoten", "ina rotten", "ian roten", "Ián Rottx"])
def test_suggest_completes_any_word_of_any_name_and_forgives_a_typo(linker, typed):
    assert (WRESTLER, "Ian Rotten") in [(each.title, each.name) for each in linker.suggest(typed)]


@pytest.mark.parametrize(
    "typed", ["", " ", "ina rtoten", "john rotten", "rotten rotten", ".*", "ia(n|x) [r", "x" * 10**6]
)
def test_suggest_offers_nothing_that_no_one_name_fits(linker, typed):
    assert linker.suggest(typed) == []


def test_suggest_puts_the_most_linked_first(linker):
    links = [each.links for each in linker.suggest("j", 100)]
    assert links == sorted(links, reverse=True)
    assert [each.links for each in linker.suggest("j", 3)] == links[:3]


@given(st.text("abc", min_size=3, max_size=5), st.text("abc", min_size=1, max_size=6))
def test_a_typo_is_exactly_one_edit(typed, word):
    cuts = [(typed[:at], typed[at:]) for at in range(len(typed))]
    edits = {left + new + right[dropped:] for left, right in cuts for new in ["", *"abc"] for dropped in (0, 1)}
    swaps = {left + right[1::-1] + right[2:] for left, right in cuts}
    assert completes([typed], word, typo=True) == word.startswith((*edits, *swaps))


def test_filters_take_types_and_categories_with_those_below_them(linker):
    assert titles(linker.lookup("John Williams", categories="Professional wrestlers")) == [WRESTLER]
    assert titles(linker.lookup("Mercury", types=["Place"])) == ["Mercury (planet)"]
    assert linker.lookup("John Williams", types="place", categories="Composers") == []
    assert {each.type for each in linker.suggest("m", types="place")} == {"place"}


@pytest.mark.parametrize("scoring", ["bm25", "tfidf"])
def test_a_filtered_search_fills_its_limit(linker, scoring):
    every = linker.search("planet orbit sun american", 100, scoring)
    people = linker.search("planet orbit sun american", 3, scoring, types="person")
    assert "person" not in {each.type for each in every[:3]}
    assert [each.score for each in people] == pytest.approx([each.score for each in every if each.type == "person"][:3])


@pytest.mark.parametrize("wrong", [{"types": "people"}, {"types": 5}, {"categories": [None]}, {"min_confidence": "1"}])
def test_a_filter_that_cannot_hold_is_refused(linker, wrong):
    with pytest.raises(InputError, match=r"Choose from person|category 'None'|from 0 to 1"):
        linker.link("John Williams", **wrong)


@pytest.mark.parametrize("category", ["Film Score Composers", "Orvale", "", "x" * 100_000], ids=len)
def test_an_unknown_category_is_refused(linker, category):
    with pytest.raises(InputError, match="No entity is in the category"):
        linker.tag_records([], categories=["Composers", category])


def test_suggest_finds_a_model_that_is_typed_without_its_space(linker_of):
    linker = linker_of({"Tern 15": "A phone.", "WH-1000XM5": "Headphones.", "B12": "A vitamin."})
    typed = {"tern15": ["Tern 15"], "wh1000xm": ["WH-1000XM5"], "b12": ["B12"]}
    assert {text: titles(linker.suggest(text)) for text in typed} == typed


def test_an_id_works_as_a_title_does_and_yields_to_an_equal_title(linker_of):
    linker = linker_of({"Orvale": "A port.", "Tern": "A ship.", "1": "A number."})
    assert linker.show("2").title == linker.lookup("2")[0].title == "Tern"
    assert linker.show("1").title == "1"
    assert linker.show("id:1").title == linker.show(1).title == "Orvale"


def test_show_lists_names_and_not_the_wording_of_links(linker_of):
    shown = ["You", "his", "the sailor", "Ana's", "Captain Gull"]
    links = " ".join(f"[[Ana Penn|{text}]]" for text in shown)
    pages = {
        "Ana Penn": "A sailor.",
        "Annie": "#REDIRECT [[Ana Penn]]",
        "A": links,
        "B": links + " [[Ana Penn|Odd One]]",
    }
    linker = linker_of(pages)
    assert linker.show("Annie").names == ["Ana Penn", "Captain Gull", "Annie"]
    assert titles(linker.suggest("gul")) == ["Ana Penn"]
    assert linker.suggest("you") == []
