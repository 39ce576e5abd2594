"""A later run writes only the tags that change, and links only the texts that a change can affect."""

import json

import pytest

import namesake
from namesake import Tagged, building, demo
from namesake.cluster import snapshot, tags
from tests.servers.relay import relay

WRESTLER = "John Williams (wrestler)"
ROTTEN = {"text": "Ian Rotten wrestled."}
SIZE = len(demo.documents())


@pytest.fixture
def run(own_kb, client, monkeypatch):
    """Tags an index, and returns the result with the texts that were linked."""
    link, linked, linker = tags.link, [], namesake.load(own_kb)
    monkeypatch.setattr(tags, "link", lambda kb, texts, wanted: linked.extend(texts) or link(kb, texts, wanted=wanted))

    def run(index, **options):
        linked.clear()
        return linker.tag(index, fields=["text"], client=client, **options), sorted(linked)

    return run


def add_entity(own_kb, title):
    path = own_kb.parent / "new.jsonl"
    path.write_text(json.dumps({"title": title, "text": "A miller who grinds wheat.", "type": "person"}))
    building.update([str(path)], own_kb)


def test_a_second_run_does_what_is_left(run, cluster, stored, news, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(snapshot, "PAGE", 4)
    with pytest.raises(KeyboardInterrupt):
        run(news, progress=interrupt)
    done, linked = run(news)
    assert 0 < done.tagged == len(linked) == SIZE - done.skipped < SIZE
    cluster.request("POST", f"/{news}/_update/1", {"doc": ROTTEN})
    assert run(news) == (Tagged(1, SIZE - 1), [ROTTEN["text"]])
    assert stored(news)["1"]["entities"]["titles"] == [WRESTLER]


def test_a_rebuild_is_checked_once_and_writes_nothing(run, own_kb, news):
    run(news)
    building.index([str(demo.WIKI)], own_kb)
    done, linked = run(news)
    assert (done, len(linked)) == (Tagged(0, SIZE), SIZE)
    assert run(news) == (Tagged(0, SIZE), [])


@pytest.mark.parametrize("analyzer", ["standard", "keyword"])
def test_after_an_update_only_texts_with_its_names_are_linked(run, own_kb, make, stored, analyzer):
    spellings = ["Zoe Strauss", "Zoë Strauß", "ZOE STRAUSS's", "Zo&euml; Strau&szlig;", "Zoe <b>Str</b>auss"]
    documents = [{"text": f"The miller {name} grinds wheat."} for name in spellings]
    mappings = {"properties": {"text": {"type": "text", "analyzer": analyzer}}}
    index = make(*documents, *demo.documents(), mappings=mappings)
    run(index)
    add_entity(own_kb, "Zoe Strauss")
    done, linked = run(index)
    assert (done, len(linked)) == (Tagged(len(spellings), SIZE), len(spellings))
    assert stored(index)["2"]["entities"]["person"] == ["Zoe Strauss"]
    building.update([], own_kb, deleted=["Zoe Strauss"])
    assert run(index)[0] == Tagged(len(spellings), SIZE)
    assert stored(index)["2"]["entities"]["titles"] == []


def test_after_an_update_only_documents_with_its_names_are_read(own_kb, make, server_url):
    def meddle(target, body, forward):
        status, answer = forward(body)
        read.extend(answer["hits"]["hits"] if b'"slice"' in (body or b"") else [])
        return status, answer

    linker, read = namesake.load(own_kb), []
    index = make({"text": "The miller Zoë Stráuss’s wheat."}, *[ROTTEN] * 20)
    with relay(server_url, meddle) as url:
        linker.tag(f"{url}/{index}", fields=["text"])
        add_entity(own_kb, "Zoe Strauss")
        read.clear()
        assert linker.tag(f"{url}/{index}", fields=["text"]) == Tagged(1, 20)
        assert linker.tag(f"{url}/{index}", fields=["text"]) == Tagged(0, 21)
    assert [hit["_id"] for hit in read] == ["1"]


def test_names_are_found_again_in_every_variant_that_the_linker_reads(run, own_kb, make):
    names = ["Quillmart", "The Penn and Orvale Company", "Zoe Oneil"]
    texts = sorted(f"{name} grinds wheat." for name in ["Quill-Mart", "Penn & Orvale", "Zoe B. O'Neil"])
    index = make(*({"text": text} for text in texts), ROTTEN)
    run(index)
    building.update([{"title": "Mill 7", "names": names, "text": "A mill."}], own_kb)
    assert run(index)[1] == texts


def test_a_correction_reaches_the_tags(run, own_kb, make, stored):
    index = make(ROTTEN, {"text": "The planet Venus orbits the Sun."})
    run(index)
    namesake.load(own_kb).block("Ian Rotten")
    assert run(index) == (Tagged(1, 1), [ROTTEN["text"]])
    assert WRESTLER not in stored(index)["1"]["entities"]["titles"]


def test_old_tags_that_are_written_back_are_mended(run, own_kb, make, cluster, stored):
    index = make({"text": "The miller Zoe Strauss grinds wheat."})
    run(index)
    old = stored(index)["1"]
    add_entity(own_kb, "Zoe Strauss")
    run(index)
    cluster.request("PUT", f"/{index}/_doc/1", old)
    assert run(index)[0] == Tagged(1)


def test_a_run_through_a_filtered_alias_vouches_for_nothing_else(run, make, index_name):
    alias = f"{index_name}-some"
    index = make(ROTTEN, ROTTEN, aliases={alias: {"filter": {"ids": {"values": ["1"]}}}})
    assert run(alias)[0] == Tagged(1)
    assert run(index)[0] == Tagged(1, 1)


def test_other_options_change_the_tags(run, make):
    index = make(ROTTEN, {"text": "It rained."})
    run(index)
    assert run(index, types="place")[0] == Tagged(1, 1)


def test_tagged_documents_can_be_copied_into_a_dynamic_index(run, make, stored, index_name):
    run(make(ROTTEN, {"text": "It rained."}))
    copy = make(*stored(index_name).values(), ROTTEN, name=f"{index_name}-copy")
    assert run(copy) == (Tagged(1, 2), [ROTTEN["text"]])


def test_tags_of_the_first_release_gain_ids_and_types(run, make, stored):
    old = {"titles": [WRESTLER], "main": WRESTLER, "version": "0123456789abcdef"}
    mappings = {"properties": {"entities": {"properties": {key: {"type": "keyword"} for key in old}}}}
    index = make({**ROTTEN, "entities": old}, mappings=mappings)
    assert run(index)[0] == Tagged(1)
    assert stored(index)["1"]["entities"].keys() == {*old, "ids", "person"}
