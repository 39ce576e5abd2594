import json

import pytest

import namesake
from namesake import building
from namesake.ranker.candidates.retrieval import MOST
from tests.ranker.catalogue import catalogue, linked


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Professor Ada Tolvane wrote a novel.", "Ada Tolvane"),
        ("Mr. Tolvane wrote a novel.", "Ada Tolvane"),
        ("The poems of Ada M. Tolvane are short.", "Ada Tolvane"),
        ("The poems of A. Tolvane are short.", "Ada Tolvane"),
        ("Shares of Orvale Mill Co. rose.", "Orvale Mill Company"),
        ("Shares of Orvale Mill, Inc. rose.", "Orvale Mill Company"),
        ("He read the Orvale Street Journal.", "The Orvale Street Journal"),
        ("The boat is by Brill and Sons Ltd.", "Brill & Sons"),
    ],
)
def test_what_text_adds_to_a_name_or_drops_does_not_hide_it(text, title):
    assert [found for _, found in linked(text)] == [title]


@pytest.mark.parametrize("text", ["Shares of Orvale Corp rose.", "The poems of Bob M. Tolvane are short."])
def test_a_variant_does_not_reach_another_kind_of_thing_or_another_person(text):
    assert linked(text) == []


@pytest.mark.parametrize("name", ["Orvalk", "Tolvine", "Kestrix"])
def test_a_near_miss_is_a_candidate_but_no_answer_without_context(name):
    [mention] = catalogue().link(f"They spoke of {name} today.", [(14, 14 + len(name))])
    assert mention.candidates
    assert mention.entity is None


def test_a_found_name_that_is_often_linked_loses_its_unlikely_candidates(linker_of):
    pages = {f"Trip {n}": "We sailed to [[Orvale]] in the spring." for n in range(60)}
    pages |= {title: f"{title} is a place." for title in ("Orvale", "Orvale, Kent", "Orvale Mill")}
    linker, text = linker_of(pages), "We sailed to Orvale in the spring."
    [found], [given] = linker.link(text), linker.link(text, [(13, 19)])
    assert {each.entity.title for each in found.candidates} == {"Orvale", "Orvale, Kent"}
    assert {each.entity.title for each in given.candidates} == {"Orvale", "Orvale, Kent", "Orvale Mill"}


def test_among_very_many_namesakes_those_that_fit_the_text_are_fetched(tmp_path, kb):
    rows = [{"title": f"Ada Penn ({n})", "text": f"A maker of w{n}x and v{n}x."} for n in range(3 * MOST)]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    building.index([str(tmp_path / "own.jsonl")], kb)
    linker = namesake.load(kb)
    [mention] = linker.link("Ada Penn is known for w99x and v99x.", [(0, 8)])
    assert mention.candidates[0].entity.title == "Ada Penn (99)"
    assert len(mention.candidates) < 1.2 * MOST
    assert len(linker.lookup("Ada Penn")) == 3 * MOST
