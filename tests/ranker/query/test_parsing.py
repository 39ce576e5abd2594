import pytest

from namesake import demo


def labelled(groups):
    return {group.label: group.positions for group in groups}


@pytest.mark.parametrize(
    "query", ["Jhon Williams", "J. Williams", "Williams", "Williams, John", "williams john", "John Wiliams"]
)
def test_a_name_in_any_form_gives_the_groups_of_the_full_name(linker, williams, query):
    assert labelled(linker.group(query, williams)) == labelled(linker.group("John Williams", williams))


@pytest.mark.parametrize(
    ("query", "entity"),
    [
        ("Williams Zulu war", "John Williams (VC)"),
        ("zulu war j. williams", "John Williams (VC)"),
        ("star wars williams", "John Williams (composer)"),
        ("john williams steven spielberg", "John Williams (composer)"),
    ],
)
def test_a_name_among_other_words_and_names(linker, williams, query, entity):
    assert linker.rank(query, williams, budget=None).entity.title == entity


@pytest.mark.parametrize(
    "query", ["president marti funeral", "Marti's funeral", "marti -cuba", 'marti AND NOT "the president"']
)
def test_honorifics_possessives_and_operators_are_no_part_of_a_name(catalogue, query):
    hits = [
        "President Martí's funeral was held in Cuba, and the President spoke.",
        "At President Martí's funeral, The President of Cuba read a poem.",
        "Martí Cuba is a shop. The President never came to it.",
    ]
    assert catalogue.group(query, hits)[0].name == "Martí"


def test_a_name_that_few_hits_of_an_or_query_hold_is_found(linker, williams):
    others = [f"Who is to blame for delay number {number} is not known." for number in range(40)]
    assert linker.rank("who is john williams?", [*williams[:2], *others], budget=None).name == "John Williams"


def test_a_surname_that_many_bear_is_read_in_each_hit(catalogue):
    hits = ["The Cuban poet José Martí wrote essays.", "Rosa Martí sells bread.", "Pere Martí plays tennis."]
    poet, *others = catalogue.group("marti", hits)
    assert (poet.label, poet.positions) == ("José Martí", [0])
    assert [group.entity for group in others] == [None, None]


@pytest.mark.parametrize(
    ("query", "hit", "name"),
    [
        ("C++", "Templates in C++ are compiled.", "C++"),
        ("strauss", "A waltz by Strauß.", "Strauß"),
        ("aesop fables", "The fables of Æsop.", "Æsop"),
        ("lfie on mars", "A review of Life on Mars, the series.", "Life on Mars"),
        ("Robert", "A film with Julia Roberts.", "Robert"),
    ],
)
def test_the_name_is_matched_as_lookup_matches_it(catalogue, query, hit, name):
    assert {group.name for group in catalogue.group(query, [hit, hit + " Read on."])} == {name}


@pytest.mark.parametrize("query", ["best pizza", "quarterly profit", "airport security", "music war"])
def test_common_words_are_no_name(linker, query):
    hits = [
        *demo.documents()[:8],
        "The best pizza in town has a thin crust.",
        "The security at the airport is slow, and the best pizza is past it.",
        "The airport made a quarterly profit from parking.",
    ]
    ranking = linker.rank(query, hits, budget=None)
    assert (ranking.reranked, ranking.name) == (False, None)


def test_a_name_deep_in_a_document_is_confirmed(linker):
    padding = "Minutes of the meeting were approved. " * 400
    hits = [f"{padding}{number}. Ian Rotten wrestled in a death match." for number in range(100)]
    assert linker.confirm("John Williams (wrestler)", hits) == hits
