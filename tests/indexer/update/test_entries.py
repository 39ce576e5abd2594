"""Catalogues through `index` and `update`, without the training."""

import random

import pytest

import namesake.building
from namesake.building import index, status, update
from namesake.indexer.errors import InputError
from namesake.indexer.store import open_store
from namesake.indexer.store.records import Field, decode_profile, id_key
from namesake.indexer.store.versions import live_index
from tests.indexer.build.kbs import profile_of, titles_under
from tests.indexer.sources.dumps import dump, page, revision, write
from tests.wikis import write_dump

STAFF = b"id,title,text,Team\n1,Jo Penn,A pilot.,Ferries\n2,Jo Penn,A lawyer.,Legal\n3,Al Gull,A cook.,Ferries\n"
PORTS = {"Orvale": "A port of [[Kent]].\n\nIt has a quay.[[Category:Ports]]", "Kent": "A county with [[Orvale]]."}


@pytest.fixture(autouse=True)
def no_training(monkeypatch):
    monkeypatch.setattr(namesake.building, "_learn", lambda *arguments: None)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "kb"


def live(kb):
    return live_index(open_store(kb))


def entities(kb, ids="123456"):
    profiles = map(decode_profile, live(kb).lookup(list(map(id_key, ids))))
    return {each.id: (each.title, each.description) for each in profiles}


def revised(path, year, **texts):
    return write(path, dump(*(page(title, extra=revision(text, year)) for title, text in texts.items())))


def test_namesakes_get_titles_and_keep_their_ids_through_a_rename(kb, tmp_path):
    index(write(tmp_path / "staff.csv", STAFF), kb)
    assert entities(kb, "12") == {"1": ("Jo Penn (Ferries)", "A pilot."), "2": ("Jo Penn (Legal)", "A lawyer.")}
    assert profile_of(live(kb), "Al Gull").attributes == {"Team": "Ferries"}
    done = update([{"id": 2, "title": "Al Gull"}], kb, deleted=[1])
    assert (done.pages, done.deleted) == (1, 1)
    assert entities(kb) == {"2": ("Al Gull (Legal)", "A lawyer."), "3": ("Al Gull (Ferries)", "A cook.")}
    assert titles_under(live(kb), "jo penn") == []
    with pytest.raises(InputError, match="several entities called 'Al Gull'"):
        update([{"title": "Al Gull", "text": "Who?"}], kb)


def test_a_rebuild_remembers_the_columns(folder):
    rows = [{"No": 1, "Name": "Jo Penn", "Role": "A pilot."}]
    index(rows, folder, columns={"id": "No", "text": "Role"})
    for fresh, expected in [(False, {"1": ("Jo Penn", "A pilot.")})] * 2 + [(True, {})]:
        index(rows, folder, fresh=fresh)
        assert entities(folder) == expected


@pytest.mark.parametrize(("last", "expected"), [("A clerk.", "person"), ("A town.", "other")])
def test_an_entry_of_unknown_type_has_that_of_nearly_all_others(folder, last, expected):
    texts = ["Payroll.", "A pilot.", "A lawyer.", "A singer.", "A writer.", last]
    index([{"title": f"Jo {letter}", "text": text} for letter, text in zip("ABCDEF", texts, strict=True)], folder)
    update([{"title": "Jo G", "text": "Payroll."}], folder)
    assert [profile_of(live(folder), title).type for title in ("Jo A", "Jo G")] == [expected] * 2


def test_random_updates_lose_no_entry_and_outlast_a_rebuild(folder):
    rng = random.Random(0)

    def rows(ids):
        titles = ["Tern", "Gull", "Tern (Ships)"]
        return [
            {
                "id": id,
                "title": rng.choice(titles),
                "text": f"No {rng.random():.3f}",
                "categories": rng.choice(["Ships", "Bands"]),
            }
            for id in ids
        ]

    index(first := rows("1234"), folder)
    expected = {row["id"]: row["text"] for row in first}
    for _ in range(4):
        changed, gone = rows(rng.sample("123456", 3)), rng.choice("123456")
        update(changed, folder, deleted=gone)
        expected |= {row["id"]: row["text"] for row in changed}
        expected.pop(gone, None)
        assert {id: text for id, (_, text) in entities(folder).items()} == expected
    assert index(first, folder).counts["articles"] == len(expected)
    assert {id: text for id, (_, text) in entities(folder).items()} == expected


def test_a_rebuild_keeps_updates_until_the_catalogue_changes_that_entry(kb, tmp_path):
    index(staff := write(tmp_path / "staff.csv", STAFF), kb)
    update(write(tmp_path / "new.csv", b"id,title,text\n3,Al Gull,A chef.\n4,Bo Tern,A clerk."), kb, deleted="2")
    assert index(staff, kb).counts["changes kept from updates"] == 3
    assert [text for _, (_, text) in sorted(entities(kb).items())] == ["A pilot.", "A chef.", "A clerk."]
    assert [(each.pages, each.deleted) for each in status(kb)[0].updates] == [(2, 1)]
    index(write(staff, STAFF.replace(b"A cook", b"A baker")), kb)
    assert [text for _, (_, text) in sorted(entities(kb).items())] == ["A pilot.", "A baker.", "A clerk."]
    index(staff, kb, fresh=True)
    assert (sorted(entities(kb)), status(kb)[0].updates) == (["1", "2", "3"], [])


def test_a_replayed_file_undoes_nothing_and_a_new_one_may_go_back(folder, tmp_path):
    index(staff := write(tmp_path / "staff.csv", STAFF), folder)
    update([{"id": 3, "title": "Al Gull", "text": "A chef."}], folder)
    assert update(staff, folder).skipped == {"unchanged entry": 2, "older copy of an entry (--force applies it)": 1}
    assert entities(folder)["3"][1] == "A chef."
    assert update(write(tmp_path / "back.csv", b"id,title,text\n3,Al Gull,A cook."), folder).pages == 1
    assert update(staff, folder, force=True).pages == 1


def test_an_update_takes_the_columns_of_the_build_and_adopts_ids(folder):
    index([{"Who": "Tern", "Bio": "A ship."}], folder, columns={"title": "Who", "text": "Bio"})
    update([{"id": 1, "Who": "Tern", "Bio": "A ferry."}, {"id": 2, "title": "Gull", "text": "A band."}], folder)
    assert entities(folder, ["1", "2", "Tern"]) == {"1": ("Tern", "A ferry."), "2": ("Gull", "A band.")}


def test_a_rebuild_keeps_revisions_until_a_dump_is_newer(folder, tmp_path):
    index(old := revised(tmp_path / "old.xml", 2020, Orvale="A port.", Kent="A county.", Gull="A band."), folder)
    update(revised(tmp_path / "changes.xml", 2022, Orvale="A city.", Tern="A ship."), folder, deleted="Gull")

    def descriptions():
        return [decode_profile(each.profile).description for each in live(folder).get(["Orvale", "Tern", "Gull"])]

    for source in (old, revised(tmp_path / "mid.xml", 2021, Orvale="A town.", Kent="A county.", Gull="A band.")):
        index(source, folder)
        assert descriptions() == ["A city.", "A ship."]
    counts = index(revised(tmp_path / "new.xml", 2099, Orvale="A ruin.", Gull="A bird."), folder).counts
    assert descriptions() == ["A ruin.", "A bird."]
    assert counts["changes from updates that the sources supersede"] == 3


@pytest.mark.parametrize("by_update", [False, True])
def test_an_entry_merges_with_the_article_of_its_title_unless_it_has_another_id(folder, tmp_path, by_update):
    wiki = write_dump(tmp_path / "wiki.xml", PORTS)
    rows = [{"title": "Orvale", "text": "", "names": ["The Quay"]}, {"id": "s1", "title": "Kent", "text": "A cook."}]
    index([wiki] if by_update else [wiki, rows], folder)
    if by_update:
        assert update(rows, folder).merged == 1
    [orvale] = live(folder).get(["Orvale"])
    assert (orvale.categories, orvale.text_terms, orvale.links) == (["Ports"], "kent port quay", 1)
    assert entities(folder, ["1", "s1"]) == {"1": ("Orvale", "A port of Kent."), "s1": ("Kent (s1)", "A cook.")}
    update(write_dump(tmp_path / "edit.xml", {"Orvale": "A city."}), folder)
    assert titles_under(live(folder), "the quay") == ["Orvale"] and entities(folder, "1")["1"][1] == "A city."
    with pytest.raises(InputError, match="so has the wiki's page 'Kent'"):
        (update if by_update else index)([wiki, [{"id": 2, "title": "Tern"}]], folder)


def test_a_new_article_takes_its_title_from_an_entry(folder, tmp_path):
    index([write_dump(tmp_path / "wiki.xml", PORTS), [{"id": "s1", "title": "Tern", "type": "person"}]], folder)
    update(write_dump(tmp_path / "new.xml", {"Tern": "A ship."}), folder)
    assert titles_under(live(folder), "tern") == ["Tern", "Tern (person)"]


def test_a_moved_page_without_text_stays_under_its_old_title(folder, tmp_path):
    index(revised(tmp_path / "old.xml", 2020, Orvale="A port."), folder)
    move = '<revision><comment>moved page [[Orvale]] to [[Port Orvale]]</comment><text bytes="0"/></revision>'
    redirect = page("Orvale", extra=revision("#REDIRECT [[Port Orvale]]", 2030))
    done = update(write(tmp_path / "move.xml", dump(redirect, page("Port Orvale", extra=move))), folder)
    assert done.skipped["redirect to a page without text"] == 1
    assert profile_of(live(folder), "Orvale").description == "A port."


def test_what_documents_taught_follows_an_entity_through_a_rename(folder, tmp_path):
    documents = [{"text": f"Jo Penn steered ferry {n} past the lighthouse.", "staff": "1, 9"} for n in range(12)]
    manifest = index(write(tmp_path / "staff.csv", STAFF), folder, documents=documents, label="staff")
    assert (manifest.counts["labelled documents"], manifest.skipped) == (12, {"label of an unknown entity": 12})
    before = profile_of(live(folder), "Jo Penn (Ferries)")
    update([{"id": 1, "title": "Jo Kent"}], folder)
    after = profile_of(live(folder), "Jo Kent")
    assert after.links == before.links == 12
    assert after.field(Field.CONTEXTS) == before.field(Field.CONTEXTS) != (b"", b"")
    with pytest.raises(InputError, match="--label"):
        index(tmp_path / "staff.csv", folder, documents=documents)
    assert "--documents" in index(tmp_path / "staff.csv", folder).notes[0]
