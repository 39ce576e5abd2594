"""Edits are checked, last, and travel in files."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import namesake
from namesake import InputError, building, demo
from namesake.indexer.store import open_store, versions
from namesake.ranker.corrections import training
from namesake.ranker.corrections.occurrences import cuts_word

PLANET, GOD = "Mercury (planet)", "Mercury (mythology)"
STAFF = [
    {"id": "e1", "title": "Priya Patel", "text": "An accountant in Leeds."},
    {"id": "e2", "title": "Tom Reed", "text": "An engineer in Austin."},
    {"id": "e3", "title": "Ana Silva", "text": "A lawyer in Porto."},
]


def write(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def test_edits_follow_their_entities_through_rebuilds_and_rollbacks(kb):
    building.index(STAFF, kb)
    linker = namesake.load(kb)
    linker.alias("PP", "e1")
    linker.correct("Ask the boss about it.", "the boss", "Ana Silva")
    linker.pin("Tommy", "Tom Reed")
    # Priya is renamed, and a namesake takes Tom's place.
    building.index([STAFF[0] | {"title": "Priya Shah"}, STAFF[1] | {"id": "e4"}, STAFF[2]], kb)
    listed = [(edit.entity, edit.dormant) for edit in linker.edits()]
    assert listed == [("Priya Shah", False), ("Ana Silva", False), ("Tom Reed", True)]
    assert [each.entity.id for each in linker.link("PP says: ask the boss about it.")] == ["e1", "e3"]
    assert linker.lookup("Tommy") == []
    linker.hide("e3")
    versions.rollback(open_store(kb))
    assert [each.id for each in namesake.load(kb).lookup("Tommy")] == ["e2"]
    assert namesake.load(kb).lookup("Ana Silva") == []


def test_editors_who_write_at_once_lose_nothing(own_kb):
    names = [f"Name {number}" for number in range(6)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda name: namesake.load(own_kb).block(name), names))
    assert sorted(edit.name for edit in namesake.load(own_kb).edits()) == names


def test_an_exported_file_restores_the_edits(linker, tmp_path):
    linker.correct("Mercury rose. 🚢", (0, 7), None)
    linker.alias("Hermes", GOD)
    linker.block("Venus")
    linker.hide(GOD)
    saved = linker.export_edits(tmp_path / "edits.jsonl")
    linker.undo(saved[1].id)
    linker.pin("Jaguar", PLANET)
    linker.import_edits(tmp_path / "edits.jsonl", replace=True)
    assert linker.edits() == saved
    linker.import_edits(tmp_path / "edits.jsonl")
    assert linker.edits() == saved


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"text": "Mercury rose.", "start": 0, "end": 4, "entity": PLANET}, "cuts a word"),
        ({"text": "Mercury rose.", "start": 0, "end": 40, "entity": PLANET}, "no span"),
        ({"text": "Mercury rose.", "start": 7, "end": 8, "entity": PLANET}, "empty"),
        ({"text": "Mercury rose.", "start": 0, "end": 7}, '"entity" is missing'),
        ({"text": "Mercury, Mercury", "name": "Mercury", "entity": PLANET}, "0:7, 9:16"),
        ({"kind": "pin", "name": "Hg", "entity": "Mercury"}, "Did you mean"),
        ({"kind": "pin", "name": "Hg", "entity": None}, "needs an entity"),
        ({"kind": "block", "name": "x" * 201}, "limit is 200"),
        ({"kind": "ban", "name": "Hg"}, "'ban'"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(linker, tmp_path, line, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        linker.import_edits(write(tmp_path / "edits.jsonl", {"kind": "block", "name": "Venus"}, line))
    assert linker.edits() == []


@pytest.mark.parametrize(
    ("before", "after", "cuts"),
    [
        ("Aus", "tralia", True),
        ("Aus\u00ad", "tralia", True),
        ("Jose", "\u0301", True),
        ("Orvale", "'s", False),
        ("東京", "都", False),
        ("오르발", "은 크다", False),
        ("", "Orvale", False),
    ],
)
def test_a_span_may_end_only_where_a_word_does(before, after, cuts):
    assert cuts_word(before + after, len(before)) == cuts


def test_train_keeps_a_few_mentions_as_corrections_and_changes_no_other_name(linker, own_kb, tmp_path):
    others = [document["text"] for document in demo.documents() if "mercury" not in document["text"].lower()]
    before = linker.link_batch(others)
    texts = [f"Mercury is the smallest planet, says report {number}." for number in range(9)]
    lines = [{"text": text, "start": 0, "end": 7, "entity": GOD} for text in texts]
    building.train(own_kb, write(tmp_path / "mentions.jsonl", *lines * 300))
    assert len(linker.edits()) == 9
    assert {each.entity.title for [each] in linker.link_batch(texts, [[(0, 7)]] * 9)} == {GOD}
    assert linker.link_batch(others) == before


def test_enough_corrections_train_the_model_too(linker, own_kb, monkeypatch):
    monkeypatch.setattr(training, "FEWEST_TO_LEARN_FROM", 4)
    before = linker.manifest().model
    for number in range(4):
        linker.correct(f"Mercury wore winged boots of size {number}.", "Mercury", GOD)
    assert building.train(own_kb).model != before


def test_edits_come_from_a_spreadsheet_too(linker, tmp_path):
    (tmp_path / "edits.csv").write_text(
        "Kind;Name;Entity;Text\nPin;Jag;Jaguar Cars;\nblock;Venus;;\nPER;Mercury;;Mercury is our code name.\n"
    )
    edits = [(each.kind, each.name, each.entity) for each in linker.import_edits(tmp_path / "edits.csv")]
    assert edits == [("pin", "Jag", "Jaguar Cars"), ("block", "Venus", None), ("correction", "Mercury", None)]
    (tmp_path / "none.jsonl").touch()
    assert linker.import_edits(tmp_path / "none.jsonl", replace=True) == linker.edits() == []
