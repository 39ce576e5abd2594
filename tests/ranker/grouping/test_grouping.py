import itertools
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import namesake
from namesake import demo

SHIP = "The crew of the Tern loaded cargo in the harbour."
BAND = "Tern recorded an album with a new guitarist."


def titles(groups):
    """The title of each hit's entity, in the order of the hits."""
    placed = {position: group.entity and group.entity.title for group in groups for position in group.positions}
    return [placed[position] for position in range(len(placed))]


def ids(groups):
    return {group.label: sorted(int(hit["id"]) for hit in group.hits) for group in groups}


def test_hits_are_grouped_by_namesake_under_any_of_their_names(linker, williams):
    groups = linker.group("John Williams", williams)
    assert list(ids(groups).values()) == [[1, 4, 6, 11], [2, 7, 9, 13], [3, 8, 12], [5, 10]]
    composer, wrestler, soldier, novelist = groups
    assert [g.label for g in (composer, wrestler, soldier)] == [
        f"John Williams ({q})" for q in ("composer", "wrestler", "VC")
    ]
    assert "composer" in composer.description
    assert composer.url == composer.entity.url
    assert composer.hits[0] is williams[0]
    assert 0.5 < composer.confidence <= 1
    assert (novelist.entity, novelist.url) == (None, None)
    assert novelist.label.startswith("John Williams: ")
    assert "novel" in novelist.label


@pytest.mark.parametrize("query", ["john williams", "JOHN WILLIAMS", '"John Williams"', "who is john williams?"])
def test_a_query_may_be_typed_in_any_way(linker, williams, query):
    assert linker.group(query, williams) == linker.group("John Williams", williams)


def test_accents_do_not_matter(catalogue):
    hits = ["The poet Jose Marti was Cuban.", "Flights leave the runway of JOSÉ MARTÍ daily."]
    assert titles(catalogue.group("jose marti", hits)) == ["José Martí", "José Martí (airport)"]


def test_a_script_without_spaces(catalogue):
    assert titles(catalogue.group("東京", ["日本の首都は東京です。"])) == ["東京"]


def test_a_response_its_hits_and_plain_text_give_the_same_groups(linker, williams, response):
    shapes = [response, response["hits"]["hits"], [f"{d['title']}. {d['text']}" for d in williams]]
    for hits in shapes:
        assert titles(linker.group("John Williams", hits)) == titles(linker.group("John Williams", williams))


def test_labels_tell_groups_apart(catalogue):
    assert [group.label for group in catalogue.group("Tern", [SHIP, BAND])] == ["Tern (ship)", "Tern (band)"]


def test_a_hit_under_another_name_joins_its_group(catalogue):
    [group] = catalogue.group("Port Orvale", ["Port Orvale has a new quay.", "Rain fell on Orvale Harbour."])
    assert group.label == "Port Orvale"


def test_odd_fields_lose_no_hit(catalogue):
    hits = [
        {"text": [SHIP, None]},
        {"text": None},
        {"text": 7},
        {"text": {"en": BAND}},
        {},
        {"text": "<b>Tern</b> &amp; crew, hull"},
    ]
    found = titles(catalogue.group("Tern", hits, fields=["text"]))
    assert found == ["Tern (ship)", None, None, "Tern (band)", None, "Tern (ship)"]


def test_a_hit_that_says_too_little_follows_the_hits_that_it_resembles(catalogue):
    vague = "Tern and Mara Quill at Glastonbury"
    hits = [SHIP, f"{BAND} Mara Quill sang at Glastonbury.", "Mara Quill, drummer of the rock band Tern", vague]
    alone, among = (
        catalogue.rank("Tern", each, explain=True, budget=None).explanations[-1] for each in ([vague], hits)
    )
    assert among.label == "Tern (band)"
    assert among.confidence > max(alone.candidates[0].score, 0.5)


@pytest.mark.parametrize("stray", ["Whisk the eggs and bake the sponge for twenty minutes.", "Elton John", ""])
def test_an_off_topic_hit_joins_no_entity(linker, williams, stray):
    assert titles(linker.group("John Williams", [*williams, stray]))[-1] is None


@pytest.mark.parametrize("name", ["Tern", "Zorvex"])
def test_unknown_namesakes_are_split_and_labelled(catalogue, name):
    texts = [
        "{} folding bicycles have small wheels.",
        "{} is a database migration tool for Postgres.",
        "Buy {} bicycles: folding frames, light wheels.",
        "Run a Postgres migration with {} on your database.",
    ]
    bicycles, tool = catalogue.group(name.lower(), [text.format(name) for text in texts])
    assert (bicycles.entity, bicycles.positions, tool.entity, tool.positions) == (None, [0, 2], None, [1, 3])
    assert bicycles.label in (f"{name}: folding bicycles, wheels", f"{name}: bicycles, folding")
    assert "Postgres" in tool.label


def test_a_known_name_inside_an_unknown_one_is_not_taken(linker):
    hits = ["Venus Zorvex opened a bakery.", "Bread and cakes from the bakery of Venus Zorvex."]
    [group] = linker.group("venus zorvex", hits)
    assert (group.name, group.entity) == ("Venus Zorvex", None)


def test_the_name_is_found_deep_in_a_long_document(catalogue):
    padding = "Minutes of the meeting were approved. " * 400
    assert titles(catalogue.group("Tern", [padding + SHIP + padding, BAND])) == ["Tern (ship)", "Tern (band)"]


def test_a_field_that_no_hit_has_is_a_typo(catalogue):
    with pytest.raises(namesake.InputError, match=r"No hit has the field txet\. They have: id, text"):
        catalogue.group("Tern", [{"id": 1, "text": SHIP}], fields=["txet"])
    assert titles(catalogue.group("Tern", [{"title": "Tern", "text": None}], fields=["text"])) == [None]
    assert not catalogue.rank("tern album", [{"text": SHIP}], fields=["txet"]).reranked


def test_a_hit_without_the_name_is_not_labelled_with_it(catalogue):
    [group] = catalogue.group("Tern", ["The garage is closed."])
    assert (group.label, group.stray) == ("garage, closed", True)


def test_the_hits_of_an_or_query_that_lack_the_name_are_strays(linker, williams):
    others = [f"Shares of {firm} rose as quarterly profit beat forecasts." for firm in ("Brill", "Tamsin", "Lomar")]
    others += [f"Rain and strong wind are forecast for {day}." for day in ("Monday", "Friday", "the weekend")]
    groups = linker.group("john williams", [*williams, *others])
    assert all(
        group.stray == (group.positions[0] >= len(williams))
        for group in groups
        if group.entity is None and len(group.hits) > 1
    )
    assert sorted(p for group in groups if group.stray for p in group.positions)[-6:] == [
        len(williams) + n for n in range(6)
    ]


def test_labels_in_another_language_are_content_words(catalogue):
    hits = [
        "Die Firma Zorvex und der Umsatz, die der Markt nicht sah",
        "Der Umsatz von Zorvex und die Zahlen der Firma",
    ]
    labels = " ".join(group.label for group in catalogue.group("Zorvex", hits)).lower().replace(",", "").split()
    assert "umsatz" in labels
    assert not {"die", "der", "und", "von", "nicht"} & set(labels)


def test_no_hits_give_no_groups(linker):
    assert linker.group("John Williams", []) == []


WORDS = st.sampled_from(["Tern", "tern", "crew", "album", "hull", "tour", "bicycle", "the", "é", "東", "&amp;", "<b>"])
TEXT = st.lists(WORDS, max_size=6).map(" ".join) | st.text(max_size=12)
VALUE = st.recursive(TEXT | st.none() | st.floats() | st.just("https://a.example/tern"), st.lists, max_leaves=3)
HITS = st.lists(TEXT | st.dictionaries(st.sampled_from(["title", "text", "_source", "_score"]), VALUE), max_size=12)


@settings(max_examples=150)
@given(TEXT, HITS, st.randoms())
def test_each_hit_is_in_one_group_whatever_the_order(catalogue, query, hits, chance):
    groups = catalogue.group(query, hits)
    assert sorted(position for group in groups for position in group.positions) == list(range(len(hits)))
    assert [g.positions for g in groups] == sorted(sorted(g.positions) for g in groups)
    assert len({group.label for group in groups}) == len(groups)
    assert all(0 <= group.confidence <= 1 for group in groups)

    order = chance.sample(range(len(hits)), len(hits))
    shuffled = catalogue.group(query, [hits[position] for position in order])
    assert {g.label: (g.confidence, sorted(order[p] for p in g.positions)) for g in shuffled} == {
        g.label: (g.confidence, g.positions) for g in groups
    }
    assert sorted(catalogue.rank(query, hits, diversify=True, budget=None).order) == list(range(len(hits)))


def test_threads_share_a_linker(demo_kb, linker):
    names = random.Random(0).choices(demo.NAMES, k=64)
    fresh = namesake.load(demo_kb)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda name: fresh.group(name, demo.search(name)), names))
    assert found == [linker.group(name, demo.search(name)) for name in names]


def test_a_hit_is_explained(linker, williams):
    winner = linker.explain("john williams", williams[0]).explanation.winner
    assert winner.entity.title == "John Williams (composer)"
    assert winner.words


def test_groups_become_json(linker, williams):
    first = json.loads(json.dumps(namesake.to_json(linker.group("John Williams", williams))))[0]
    assert first["entity"]["title"] == first["label"]
    assert first["hits"][0] == williams[0]


def test_a_name_with_very_many_entities_finds_those_that_fit_the_hits(kb):
    words = ["".join(letters) for letters in itertools.product("bcdfgklm", "aeiou", "nprstvz", "aeiou", "x")]
    chance = random.Random(0)
    texts = [" ".join(chance.sample(words, 6)) for _ in range(400)]
    namesake.index([{"title": f"Ana Bo ({n})", "text": f"Ana Bo works on {text}."} for n, text in enumerate(texts)], kb)
    chosen = range(0, 400, 10)
    found = titles(namesake.load(kb).group("Ana Bo", [f"Ana Bo works on {texts[n]}." for n in chosen]))
    assert found == [f"Ana Bo ({n})" for n in chosen]
