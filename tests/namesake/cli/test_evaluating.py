import json
from pathlib import Path

import pytest

from namesake import demo

WRESTLER = {"2": 1, "7": 1, "9": 1, "13": 1}


def write(*values):
    Path("judged.jsonl").write_text("".join(json.dumps(value) + "\n" for value in values))
    return "judged.jsonl"


def test_judged_queries_show_the_gain_and_the_best_weight(on_folder, williams):
    file = write(
        {"query": "john williams wrestler", "hits": williams, "ratings": WRESTLER},
        {"query": "john williams", "hits": williams, "ratings": {"1": 2, "99": 1}},
    )
    found = on_folder.json("evaluate", file)
    scores = {each["weight"]: each for each in found["scores"]}
    assert (scores[0]["mrr"], scores[0]["won"], scores[0]["lost"]) == (0.75, [], [])
    assert (scores[0.8]["mrr"], scores[0.8]["won"], scores[0.8]["lost"]) == (1, ["john williams wrestler"], [])
    assert scores[0.8]["ndcg"] == pytest.approx((1 + 3 / (3 + 1 / 1.585)) / 2, abs=1e-3)
    assert found["best_weight"] > 0
    printed = on_folder.text("evaluate", file)
    assert "Won: john williams wrestler" in printed
    assert "may be chance (sign test, p = 0.50)" in printed


def test_a_gain_on_many_queries_is_not_called_chance(on_folder, williams):
    file = write(*[{"query": "john williams wrestler", "hits": williams, "ratings": WRESTLER}] * 5)
    assert on_folder.json("evaluate", file)["scores"][-1]["p_value"] == 1 / 32
    assert "chance" not in on_folder.text("evaluate", file)


def test_a_spreadsheet_of_judgements_gives_what_its_json_does(on_folder, server_url, news):
    Path("judged.csv").write_text(
        "Ratings\n\nQuery;Doc ID;Grade\nwilliams zulu;3.0;2\nwilliams zulu;1;\nwilliams zulu ;8;1\n"
    )
    files = "judged.csv", write({"query": "williams zulu", "ratings": {"3": 2, "8": 1}})
    table, lines = (on_folder.json("evaluate", file, "--docs", f"{server_url}/{news}") for file in files)
    assert table == lines
    assert table["queries"] == 1


def test_a_spreadsheet_of_mentions_gives_what_its_json_does(on_folder):
    Path("mentions.csv").write_text("Text,Start,End,Entity\nVenus orbits the Sun,0,5,Venus (planet)\nOrvale won,0,6,\n")
    file = write(
        {"text": "Venus orbits the Sun", "start": 0, "end": 5, "entity": "Venus (planet)"},
        {"text": "Orvale won", "start": 0, "end": 6, "entity": None},
    )
    found = on_folder.json("evaluate", "mentions.csv")
    assert found == on_folder.json("evaluate", file)
    assert found["scores"][-1]["all"]["accuracy"] == 1


@pytest.mark.parametrize("templated", [False, True])
def test_a_rank_eval_request_runs_on_the_users_index(on_folder, server_url, news, templated):
    def body(words):
        return {"query": {"match": {"text": words}}}

    ratings = [{"_index": news, "_id": key, "rating": 1} for key in ("3", "8")]
    words = "john williams zulu"
    request = {"template_id": "t", "params": {"words": words}} if templated else {"request": body(words)}
    templates = [{"id": "t", "template": {"source": body("{{words}}")}}]
    file = write({"requests": [{"id": "a", "ratings": ratings, **request}], "templates": templates, "metric": {}})
    scores = on_folder.json("evaluate", file, "--docs", f"{server_url}/{news}", "--field", "text")["scores"]
    assert scores[0]["ndcg"] < scores[-1]["ndcg"] == 1


def test_labelled_lists_measure_grouping(on_folder):
    gold = {"1": "John Williams (composer)", "6": "John Williams (composer)", "5": "the novelist", "10": "the novelist"}
    found = on_folder.json("evaluate", write({"query": "john williams", "hits": demo.documents()[:13], "gold": gold}))
    assert found == {"lists": 1, "adjusted_rand": 1, "bcubed": 1, "accuracy": 0.5}


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"query": "tern", "ratings": {"1": 1}}, "line 1: it has no `hits`. Give --docs"),
        ({"query": "tern"}, "missing required field `ratings`"),
        ({"query": "tern", "hits": ["a"], "ratings": {}}, "each hit needs an `_id` or an `id`"),
        ({"query": "tern", "hits": [], "ratings": {"1": -1}}, ">= 0.0 - at `$.ratings"),
        ({"query": "tern", "hits": [{"id": 1}], "ratings": {"doc-1": 1}}, "No hit of any query is rated"),
        ({"text": "Tern", "start": 0, "end": 9, "entity": None}, "line 1: 0-9 is no span"),
        ({"requests": [{"request": {"query": {"match_all": {}}}, "ratings": []}]}, "it has no words"),
        ({"query": "tern", "hits": [{"id": 1}], "gold": {"2": "a"}}, "labels '2', and no hit has that id"),
    ],
)
def test_a_bad_file_names_its_fault(on_folder, value, message):
    assert message in on_folder.error("evaluate", write(value))


@pytest.mark.parametrize(
    ("value", "shape"),
    [
        ({"response": {"docs": []}}, "Solr"),
        ({"responses": []}, "_msearch"),
        ({"results": [{"text": "a"}]}, "`results`"),
    ],
)
def test_another_engines_response_is_not_read_as_one_hit(on_folder, value, shape):
    assert shape in on_folder.error("group", "tern", write(value))
