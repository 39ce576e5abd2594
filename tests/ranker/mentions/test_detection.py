import pytest

from tests.ranker.catalogue import linked


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("The Orvale Mill Company aired it.", "Orvale Mill Company", "Orvale Mill Company"),
        ("She moved to New\nOrvale last year.", "New\nOrvale", "New Orvale"),
        ("What is New\n\nOrvale won the cup.", "Orvale", "Orvale"),
        ("They built something new. Orvale paid.", "Orvale", "Orvale"),
        ("They sailed to Or\u00advale.", "Or\u00advale", "Orvale"),
        ("Visit Orvale today.", "Orvale", "Orvale"),
        ("Yesterday Orvale won.", "Orvale", "Orvale"),
        ("We flew from home to orvale.", "orvale", "Orvale"),
        ("ORVALE, March 3 - Prices rose in the town.", "ORVALE", "Orvale"),
        ("Prices Fall Again In Orvale", "Orvale", "Orvale"),
        ("He studied at Orvale A&M University.", "Orvale A&M University", "Orvale A&M University"),
        ("AT&T", "AT&T", "AT&T"),
        ("In the end IT&T was sold.", "IT&T", "IT&T Inc."),
        ("The new KX200B rings.", "KX200B", "KX-200B"),
        ("We flew to St. Orm today.", "St. Orm", "Saint Orm"),
        ("She read the C Primer twice.", "C Primer", "C Primer"),
        ("She read the C++ Primer twice.", "C++ Primer", "C++ Primer"),
        ("They met in Orvale Tuesday to talk.", "Orvale", "Orvale"),
        ("Shares of Orvale Mill Co XQZ rose.", "Orvale Mill Co", "Orvale Mill Company"),
        ("I bought a Wireless mouse.", "Wireless mouse", "Wireless mouse"),
        ("He took ibuprofen for the pain.", "ibuprofen", "ibuprofen"),
        ("오르발은", "오르발", "오르발"),
        ("ターミナルとミナは", "ミナ", "ミナ"),
    ],
)
def test_a_name_is_found_as_it_is_written(text, name, title):
    assert linked(text) == [(name, title)]


@pytest.mark.parametrize(
    "text",
    [
        "ターミナル",
        "The Orvale News Agency said so.",
        "They met at the Bank of Orvale.",
        "It rose. &Orvale; &LR;",
        "",
        " ... ",
    ],
)
def test_a_part_of_a_word_or_of_an_unknown_name_is_no_mention(text):
    assert linked(text) == []


def test_a_large_wiki_learns_its_own_detector(knowledge, wiki, trained):
    assert b"detector.shortlist" in knowledge.asset(knowledge.manifest.model)
    for entity in wiki.entities[:20]:
        text = wiki.sentence(entity)
        assert [text[each.start : each.end] for each in trained.link(text)] == [entity.name]
