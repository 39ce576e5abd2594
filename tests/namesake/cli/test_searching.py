import json

import pytest

from namesake import demo

COMPOSER, WRESTLER = "John Williams (composer)", "John Williams (wrestler)"


@pytest.fixture
def docs(server_url, news):
    return f"{server_url}/{news}"


def test_group_returns_each_hit_once(on_demo, hits_file):
    groups = on_demo.json("group", "John Williams", hits_file)
    placed = {
        position: hit for group in groups for position, hit in zip(group["positions"], group["hits"], strict=True)
    }
    assert placed == dict(enumerate(demo.search("John Williams")))
    printed = on_demo.text("group", "John Williams", hits_file)
    assert printed.index(COMPOSER) < printed.index("Star Wars") < printed.index(WRESTLER) < printed.index("Kentucky")


def test_field_picks_the_text(on_folder, tmp_path):
    (tmp_path / "hits").write_text('[{"a": "Mercury, the planet nearest the Sun", "b": "Mercury, a toxic metal"}]')
    labels = [on_folder.json("group", "Mercury", "hits", "--field", field)[0]["label"] for field in "ab"]
    assert labels == ["Mercury (planet)", "Mercury (element)"]


def test_rerank_keeps_the_shape_of_a_list(on_demo, hits_file):
    assert on_demo.json("rerank", "john williams wrestler", hits_file)[0]["id"] in ("2", "9")
    assert on_demo.json("rerank", "john williams", hits_file, "--entity", "John Williams (VC)")[0]["id"] in ("3", "8")
    assert on_demo.json("rerank", "orvale", hits_file) == demo.search("John Williams")


def test_rerank_shows_where_each_hit_came_from(on_folder, hits_file):
    printed = on_folder.text("rerank", "john williams", hits_file, "--entity", WRESTLER)
    assert printed.index("2  Hardcore wrestling") < printed.index("1  The man behind")


def test_group_and_rerank_search_the_users_index(on_demo, docs):
    options = "--docs", docs, "--field", "title", "--field", "text"
    groups = on_demo.json("group", "Jaguar", *options)
    assert {"Jaguar Cars", "Jaguar (animal)"} <= {group["label"] for group in groups}
    response = on_demo.json("rerank", "John Williams", "--entity", WRESTLER, "--size", 20, *options)
    assert response["namesake"]["entity"] == WRESTLER
    assert response["hits"]["hits"][0]["_id"] in ("2", "9")


def test_hits_come_from_one_place(on_folder, hits_file):
    assert "not both" in on_folder.error("group", "Venus", hits_file, "--docs", "http://127.0.0.1:1/articles")


def test_expand_prints_the_query_or_runs_it(on_demo, docs):
    assert "Ian Rotten" in on_demo.text("expand", WRESTLER)
    assert {hit["_id"] for hit in on_demo.json("expand", WRESTLER, "--docs", docs)} == {"7", "13"}
    assert "The end of Bad Breed" in on_demo.text("expand", WRESTLER, "--docs", docs)


def test_tag_prints_the_records_of_a_file(on_demo, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps(first := demo.documents()[0]))
    record = json.loads(on_demo.text("tag", "in.jsonl", "--into", "who"))
    assert COMPOSER in record.pop("who")["titles"]
    assert record == first


def test_tag_writes_an_index_once(on_folder, docs):
    size = len(demo.documents())
    assert on_folder.json("tag", docs, "--field", "text") == {"tagged": size, "skipped": 0, "conflicts": 0, "failed": 0}
    assert f"0 tagged, {size} current already" in on_folder.text("tag", docs, "--field", "text")
