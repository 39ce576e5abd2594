import pytest

from namesake.ranker.document.short_forms import Relation, long_forms
from namesake.ranker.features.contexts import Span
from tests.ranker.catalogue import catalogue, linked


def titles(text):
    return [title for _, title in linked(text)]


def test_a_short_name_follows_its_full_name_unless_its_own_words_say_otherwise():
    assert titles("Ada Tolvane retired. Tolvane said she was tired.") == ["Ada Tolvane", "Ada Tolvane"]
    assert titles("Ada Tolvane flew to Orvale, the capital of Tolvane.") == ["Ada Tolvane", "Orvale", "Tolvane"]


def test_a_short_name_of_an_unknown_person_is_unknown():
    assert titles("The coach Bob Kestrin retired. Kestrin said he was tired.") == []


def test_a_title_is_not_taken_for_the_start_of_a_later_one():
    assert titles("The Lumo lamp is bright, brighter than the Lumo 2.") == ["Lumo", "Lumo 2"]


def test_a_given_span_is_read_with_the_full_name_in_its_text():
    assert linked("Ada Tolvane retired. Tolvane said so.", [(21, 28)]) == [("Tolvane", "Ada Tolvane")]


def test_the_texts_own_definition_of_an_acronym_wins():
    assert titles("The Orvale Mill Company (OMC) grew. OMC hired.") == ["Orvale Mill Company"] * 3
    assert titles("The Old Metal Club (OMC) grew. OMC hired.") == []
    assert titles("OMC played.") == ["OMC"]


def test_an_acronym_that_the_kb_lacks_is_found_after_its_long_form():
    assert linked("The Orvale Street Journal wrote it, and OSJ said so again. XYZ did not.")[1:] == [
        ("OSJ", "The Orvale Street Journal")
    ]


def test_a_town_and_its_abbreviated_region_explain_each_other():
    assert titles("She lives in the town of Dunmar, Kest., by the sea.") == ["Dunmar, Kestrin", "Kestrin"]


def test_a_description_that_the_article_lacks_lowers_the_confidence():
    def belief(text):
        return catalogue().link(text, [(0, 11)])[0].candidates[0].score

    assert belief("Ada Tolvane is a baker here.") < belief("Ada Tolvane saw a baker here.")


def test_an_explanation_shows_what_the_document_added():
    text = "Ada Tolvane retired. Tolvane said she was tired."
    first, second = catalogue().link(text, explain=[(21, 28)])
    winner = second.explanation.winner
    assert first.explanation is None
    assert winner.entity == second.entity
    assert winner.signals["document"] > 0
    assert sum(winner.signals.values()) == pytest.approx(winner.score, abs=1e-3)


@pytest.mark.parametrize(
    ("short", "long", "relation"),
    [
        ("Penn", "Dr. Ada Penn", Relation.LAST),
        ("Al-Rashid", "Omar al-Rashid", Relation.LAST),
        ("Orvale", "Orvale Mills Inc", Relation.FIRST),
        ("Orvale", "Orvale Inc", Relation.SAME),
        ("B.O.", "Bank of Orvale", Relation.ACRONYM),
        ("OV", "Orvale", Relation.LETTERS),
        ("Bo", "Bank of Orvale", None),
    ],
)
def test_short_forms(short, long, relation):
    found = long_forms([Span(name, 0, len(name)) for name in (long, short)])
    assert found == ({short: {long: relation}} if relation else {})
