"""What each kind of edit does to the answers."""

import pytest

from namesake import InputError, demo
from namesake.ranker.model.weights import Model

PLANET, ELEMENT, GOD = "Mercury (planet)", "Mercury (element)", "Mercury (mythology)"
COMPOSER, WRESTLER, SOLDIER = "John Williams (composer)", "John Williams (wrestler)", "John Williams (VC)"
SHIPMENT = "The shipment of Mercury was delayed at the Rotterdam customs office."


def found(linker, text):
    return {text[each.start : each.end]: each.entity.title for each in linker.link(text) if each.entity}


def meaning(linker, text, name):
    [mention] = linker.link(text, [(text.index(name), text.index(name) + len(name))])
    return mention.entity and mention.entity.title


def titles(entities):
    return [each.title for each in entities]


def grouped(linker, query, hits):
    return {
        place: group.entity and group.entity.title for group in linker.group(query, hits) for place in group.positions
    }


def tags(linker, text):
    [record] = linker.tag_records([{"text": text}])
    return record["entities"]["titles"]


def test_a_correction_fixes_its_text_and_similar_ones_and_nothing_else(linker):
    others = ["Venus is the second planet from the Sun.", "John Williams wrestled in death matches."]
    before = linker.link_batch(others)
    assert meaning(linker, SHIPMENT, "Mercury") != GOD
    linker.correct(SHIPMENT, (16, 23), GOD)
    assert found(linker, SHIPMENT)["Mercury"] == GOD
    assert GOD in tags(linker, SHIPMENT)
    assert meaning(linker, "Customs officials in Rotterdam held up a cargo of Mercury.", "Mercury") == GOD
    assert meaning(linker, "Mercury is the smallest planet and orbits the Sun.", "Mercury") == PLANET
    assert linker.link_batch(others) == before


def test_a_correction_overrules_a_sure_model_and_explains_itself(linker):
    text = "Mercury is the smallest planet and orbits the Sun."
    linker.correct(text, "Mercury", ELEMENT)
    [mention] = linker.link(text, [(0, 7)], explain=True)
    assert mention.entity.title == mention.explanation.winner.entity.title == ELEMENT
    assert mention.confidence > 0.99
    assert mention.explanation.winner.signals["edits"] > 0
    linker.correct(text, "Mercury", None)
    assert meaning(linker, text, "Mercury") is None


def test_a_correction_carries_to_each_mention_of_a_batch_as_it_does_to_one(linker):
    linker.correct(SHIPMENT, "Mercury", GOD)
    linker.correct("Mercury rose.", "Mercury", None)
    texts = ["Mercury", "Mercury is a planet.", "Mercury was held by Rotterdam customs.", "Mercury rose again."]
    alone = [linker.link(text, [(0, 7)])[0].confidence for text in texts]
    assert [each.confidence for [each] in linker.link_batch(texts, [[(0, 7)]] * 4)] == pytest.approx(alone, abs=1e-4)


def test_a_correction_teaches_a_name_that_the_kb_lacks(linker):
    text = "Last night the old maestro took a bow in Boston."
    linker.correct(text, "old maestro", COMPOSER)
    assert found(linker, text)["old maestro"] == COMPOSER
    assert "old maestro" not in linker.show(COMPOSER).names


def test_two_mentions_in_one_text_are_corrected_apart(linker):
    text = "Mercury was named after Mercury."
    linker.correct(text, (0, 7), PLANET)
    linker.correct(text, (24, 31), GOD)
    assert [each.entity.title for each in linker.link(text)] == [PLANET, GOD]


def test_a_correction_in_a_long_text_holds_there_and_keeps_little_of_it(linker):
    text = "Filler words go here. " * 100 + SHIPMENT + " More filler follows. " * 100
    assert len(linker.correct(text, "Mercury", GOD).text) == 607
    assert linker.link(text, [(2216, 2223)])[0].confidence > 0.999


def test_a_corrected_hit_changes_its_group(linker):
    hits = [document["text"] for document in demo.documents() if document["text"].count("John Williams") == 1]
    before = grouped(linker, "John Williams", hits)
    place = next(place for place, title in before.items() if title == COMPOSER)
    linker.correct(hits[place], "John Williams", SOLDIER)
    assert grouped(linker, "John Williams", hits)[place] == SOLDIER


@pytest.mark.parametrize(
    ("hit", "name"),
    [
        ("A first aid course, led by J. Williams", "J. Williams"),
        ("Williams, John: the policy on expenses", "Williams, John"),
        ("<b>John Williams</b> &amp; his <em>orchestra</em>", "John Williams"),
    ],
)
def test_a_correction_holds_in_a_list_however_the_hit_writes_the_name(linker, williams, hit, name):
    linker.correct(hit, name, SOLDIER)
    assert grouped(linker, "John Williams", [hit, *williams])[0] == SOLDIER


def test_a_pin_holds_in_every_call(linker):
    text = "Mercury is the smallest planet."
    linker.pin("Mercury", ELEMENT)
    assert found(linker, text)["Mercury"] == meaning(linker, text.upper(), "MERCURY") == ELEMENT
    assert ELEMENT in tags(linker, text)
    assert titles(linker.lookup("mercury")) == [ELEMENT]
    assert set(grouped(linker, "mercury", [text, "Mercury was a Roman god."]).values()) == {ELEMENT}


def test_a_later_correction_is_an_exception_to_a_pin_and_a_later_pin_ends_it(linker):
    linker.pin("Mercury", ELEMENT)
    linker.correct(SHIPMENT, "Mercury", GOD)
    assert meaning(linker, SHIPMENT, "Mercury") == GOD
    assert meaning(linker, "Mercury is a planet.", "Mercury") == ELEMENT
    linker.pin("Mercury", PLANET)
    assert meaning(linker, SHIPMENT, "Mercury") == PLANET


def test_a_pin_spares_longer_names_everyday_words_and_sentence_ends(linker):
    linker.pin("Williams", WRESTLER)
    linker.pin("Old Boy", SOLDIER)
    assert found(linker, "John Williams composed the score of Jaws.")["John Williams"] == COMPOSER
    assert found(linker, "Then Old\nBoy left.") == {"Old\nBoy": SOLDIER}
    assert SOLDIER not in found(linker, "An old boy grew Old. Boy, he did.").values()


def test_a_blocked_name_means_nothing_and_its_entities_keep_their_other_names(linker):
    text = "Mercury is a toxic liquid metal."
    linker.block("mercury")
    assert meaning(linker, text, "Mercury") is None
    assert not {ELEMENT, PLANET} & {*found(linker, text).values(), *tags(linker, text)}
    assert linker.lookup("Mercury") == []
    assert set(grouped(linker, "Mercury", [text]).values()) == {None}
    assert titles(linker.lookup("Quicksilver")) == [ELEMENT]
    linker.block("Quicksilver")
    assert linker.suggest("quicks") == []


def test_an_alias_adds_a_name_and_loses_nothing(linker):
    before = linker.show(COMPOSER)
    linker.alias("Maestro J!", COMPOSER)
    after = linker.show("maestro j")
    assert (after.text, after.categories) == (before.text, before.categories)
    assert set(after.names) == {*before.names, "Maestro J!"}
    assert found(linker, "We met Maestro J! on Monday") == {"Maestro J!": COMPOSER}
    assert titles(linker.lookup("MAESTRO J")) == titles(linker.suggest("maest")) == [COMPOSER]
    assert "Maestro J!" in linker.other_names(COMPOSER)


def test_an_alias_that_others_have_too_leaves_the_choice_to_the_model(linker):
    linker.alias("Mercury", WRESTLER)
    assert set(titles(linker.lookup("Mercury"))) == {PLANET, ELEMENT, GOD, WRESTLER}
    assert meaning(linker, "Mercury is the smallest planet and orbits the Sun.", "Mercury") == PLANET


def test_a_hidden_entity_is_in_no_result(linker):
    text = "John Williams wrestled in death matches as Ian Rotten."
    alias, hiding = linker.alias("Big Ian", WRESTLER), linker.hide(WRESTLER)
    results = [
        *(linker.link(text), linker.link(text, [(0, 13), (43, 53)]), tags(linker, text)),
        *(linker.lookup(name) for name in ("John Williams", "Ian Rotten", "Ian Roten", "Big Ian")),
        *(linker.suggest("john w"), linker.suggest("big i"), linker.search("wrestler")),
        grouped(linker, "John Williams", [text]),
        linker.rank("john williams wrestler", [text, "John Williams composed."], budget=None).entity,
    ]
    assert WRESTLER not in repr(results)
    with pytest.raises(InputError, match=f"hidden.*{hiding.id}"):
        linker.show(WRESTLER)
    assert [(edit.id, edit.dormant) for edit in linker.edits()] == [(alias.id, True), (hiding.id, False)]


def test_undoing_edits_restores_every_answer(linker):
    texts = [document["text"] for document in demo.documents()]
    before = linker.link_batch(texts)
    edits = [linker.pin("Venus", PLANET), linker.block("Jaguar"), linker.hide(COMPOSER), linker.alias("Sun", GOD)]
    linker.correct(SHIPMENT, "Mercury", GOD)
    assert linker.link_batch(texts) != before
    assert [edit.kind for edit in linker.undo()] == ["correction"]
    assert linker.undo(*(edit.id for edit in edits)) == edits
    assert linker.link_batch(texts) == before


@pytest.mark.parametrize("own_network", [False, True])
def test_only_a_close_correction_carries_against_a_network_of_the_kbs_own(linker, monkeypatch, own_network):
    monkeypatch.setattr(Model, "has_own_network", property(lambda _: own_network))
    far = "Mercury was the name on the shipment."
    before = linker.link(far, [(0, 7)])
    linker.correct(SHIPMENT, "Mercury", GOD)
    assert meaning(linker, SHIPMENT.replace("delayed", "held"), "Mercury") == GOD
    assert (linker.link(far, [(0, 7)]) == before) is own_network
