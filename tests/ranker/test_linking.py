import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import namesake
from namesake import InputError
from tests.ranker.catalogue import linked

PAGES = {
    "Orvale": "Orvale is a town. People like Orvale, and it is near the [[West Orvale|west]] of the music hall.",
    "West Orvale": "West Orvale is a village to the west of a town, and it has music.",
    "José Martí": "José Martí was a poet from Cuba.",
    "John Williams (composer)": "John Williams is a composer of film scores for orchestra.",
    "John Williams (soldier)": "John Williams was a soldier who fought in a regiment.",
    "Williams (firm)": "Williams is a firm that builds racing cars. People like Williams.",
    "Music": "Music is sound. All music is heard, and music is played.",
    "It (novel)": "It is a novel.",
}


def named(trained, text):
    return [(text[each.start : each.end], each.entity and each.entity.title) for each in trained.link(text)]


def cases(wiki, count):
    entities = wiki.entities[:count]
    texts = [wiki.sentence(each) for each in entities]
    spans = [[(text.index(e.name), text.index(e.name) + len(e.name))] for text, e in zip(texts, entities, strict=True)]
    return entities, texts, spans


@pytest.mark.parametrize(("ranker", "least"), [("default", 0.95), ("paper", 0.9), ("cosine", 0.4)])
def test_fresh_sentences_are_linked(trained, wiki, ranker, least):
    entities, texts, spans = cases(wiki, 300)
    found = trained.link_batch(texts, spans, ranker=ranker)
    assert np.mean([m.candidates[0].entity.title == e.title for [m], e in zip(found, entities, strict=True)]) > least


def test_a_batch_gives_what_single_calls_do(trained, wiki):
    _, texts, spans = cases(wiki, 30)
    for text, own, [together] in zip(texts, spans, trained.link_batch(texts, spans), strict=True):
        [alone] = trained.link(text, own)
        assert (alone.entity, alone.confidence) == (together.entity, pytest.approx(together.confidence, abs=1e-4))


def test_a_namesake_of_another_kind_is_nil(trained, wiki):
    answers = []
    for entity in wiki.entities[:60:3]:
        taken = {each.topic for each in wiki.entities if each.name == entity.name}
        stranger = next(each for each in wiki.entities if each.topic not in taken)
        text = " ".join([entity.name, *(wiki.sentence(stranger, "he") for _ in range(2))])
        answers.append(trained.link(text, [(0, len(entity.name))])[0].entity)
    assert answers.count(None) >= 15


def test_a_name_that_resembles_none_is_nobody_for_sure(trained):
    [mention] = trained.link("Qqqq Xxxx won", [(0, 9)])
    assert (mention.entity, mention.confidence, mention.candidates) == (None, 1.0, [])


@pytest.mark.parametrize("ranker", ["default", "paper", "cosine"])
def test_explanations_add_up_to_the_real_scores(trained, wiki, ranker):
    _, texts, spans = cases(wiki, 12)
    for [mention] in trained.link_batch(texts, spans, ranker=ranker, explain=True):
        winner, runner_up = mention.explanation.winner, mention.explanation.runner_up
        shares = {each.entity: each.score for each in mention.candidates}
        shares[None] = 1 - sum(shares.values())
        assert winner.entity == mention.entity
        assert shares[runner_up.entity] / mention.confidence == pytest.approx(
            np.exp(runner_up.score - winner.score), abs=1e-3
        )
        for reasons in (winner, runner_up):
            assert sum(reasons.signals.values()) == pytest.approx(reasons.score, abs=1e-3)
            assert sum(pair.share for pair in reasons.pairs) == pytest.approx(
                reasons.signals.get("word_category", 0), abs=1e-3
            )
            assert "?" not in {part for pair in reasons.pairs for part in (pair.word, pair.category)}


def test_other_spellings_find_the_same_candidates(linker_of, kb):
    linker = linker_of(PAGES, kb)

    def candidates(name):
        return {each.entity.title for each in linker.link(name, [(0, len(name))])[0].candidates}

    johns = {"John Williams (composer)", "John Williams (soldier)"}
    for spelling in ("john williams", "JOHN WILLIAMS", "John Wiliams", "Jonh Williams"):
        assert candidates(spelling) == johns
    assert candidates("Jose Marti") == candidates("Martí") == {"José Martí"}
    assert candidates("Williams") == johns | {"Williams (firm)"}


def test_names_are_found_in_running_text(linker_of):
    linker = linker_of(PAGES)
    assert [(each.start, each.end) for each in linker.link("Orvale won. Orvale won.")] == [(0, 6), (12, 18)]
    for text in (
        "🚢 Orvale",
        "İzmir and Orvale",
        "We hear music in Orvale. It is loud.",
        "we like orvale",
        "ORVALE IS IT",
    ):
        assert [title for _, title in named(linker, text)] == ["Orvale"]


def test_a_place_is_not_tied_to_a_longer_name_that_ends_in_it(linker_of):
    linker, text = linker_of(PAGES), "West Orvale is a village. Orvale is a town."
    assert linker.link(text) == linker.link(text, [(0, 11), (26, 32)])


def test_a_surname_is_tied_to_the_full_name_before_it(linker_of):
    linker, composer = linker_of(PAGES), "John Williams (composer)"
    text = "John Williams wrote film scores. Then Williams met Serena Williams and José Martí. Martí left."
    assert [title for _, title in named(linker, text)] == [composer, composer, "José Martí", "José Martí"]
    assert named(linker, "Williams builds racing cars.") == [("Williams", "Williams (firm)")]


def test_signs_tell_names_apart(linker_of):
    linker = linker_of({"C++": "C++ is a language.", "Disney+": "Disney+ streams.", "Disney": "Disney is a firm."})
    assert named(linker, "We use C++ at Disney, not at Disney+.") == [
        (name, name) for name in ("C++", "Disney", "Disney+")
    ]


def test_names_are_found_in_a_script_without_spaces(linker_of):
    linker = linker_of({"東京": "東京は都市である。", "東京大学": "東京大学は[[東京]]の大学である。"}, language="ja")
    assert [name for name, _ in named(linker, "彼は東京大学を出て東京に住む。")] == ["東京大学", "東京"]


@settings(max_examples=60)
@given(st.lists(st.one_of(st.text(st.characters(), max_size=8), st.integers(0, 5)), max_size=8))
def test_found_names_are_in_order_and_probabilities_are_sound(trained, wiki, parts):
    text = " ".join(wiki.entities[part].name if isinstance(part, int) else part for part in parts)
    mentions = trained.link(text) + (trained.link(text, [(0, len(text))]) if text else [])
    offsets = [offset for each in mentions[:-1] for offset in (each.start, each.end)]
    assert offsets == sorted(offsets)
    for mention in mentions:
        assert 0 < mention.confidence <= 1
        assert sum(each.score for each in mention.candidates) <= 1 + 1e-5


@pytest.mark.parametrize("span", [(0, 9), (2, 2), (-1, 2), (0.0, 2), "ab", (1,), 3])
def test_a_bad_span_is_quoted(trained, span):
    with pytest.raises(InputError, match="is no span"):
        trained.link("Tern", [span])


def test_a_text_over_the_limit_is_refused(trained):
    with pytest.raises(InputError, match="limit is 1,000,000"):
        trained.link("a" * 1_000_001)


def test_a_catalogue_gets_default_weights_and_says_so(tmp_path):
    from namesake import building

    (tmp_path / "own.jsonl").write_text(
        '{"title": "Tern (ship)", "text": "A cargo ship."}\n{"title": "Tern (band)", "text": "A rock band."}\n'
    )
    manifest = building.index([str(tmp_path / "own.jsonl")], tmp_path / "kb")
    assert "Default weights" in manifest.notes[0]
    assert named(namesake.load(tmp_path / "kb"), "The band Tern played.") == [("Tern", "Tern (band)")]


def test_filters_keep_only_some_types_and_sure_answers():
    text = "Ada Tolvane moved to Orvale."
    assert linked(text, types="person") == [("Ada Tolvane", "Ada Tolvane")]
    assert linked(text, types=["place", "event"]) == [("Orvale", "Orvale")]
    assert linked(text, min_confidence=1) == []


def test_spans_are_answered_in_the_order_given():
    found = linked("Orvale, AT&T", [(8, 12), (0, 6), (8, 12)])
    assert [title for _, title in found] == ["AT&T", "Orvale", "AT&T"]


def test_among_many_one_line_senses_a_fitting_one_beats_nil(tmp_path):
    from namesake import building

    kinds = [
        "ship",
        "band",
        "town",
        "river",
        "film",
        "novel",
        "bird",
        "firm",
        "game",
        "song",
        "horse",
        "island",
        "poem",
        "bridge",
        "school",
    ]
    rows = [{"title": f"Tern ({kind})", "text": f"A {kind}."} for kind in kinds]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    building.index([str(tmp_path / "own.jsonl")], tmp_path / "kb")
    [mention] = namesake.load(tmp_path / "kb").link("Tern, the band, announce new tour dates and an album.", [(0, 4)])
    assert mention.entity.title == "Tern (band)"
