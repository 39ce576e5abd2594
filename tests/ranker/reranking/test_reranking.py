import copy
import threading

import pytest

import namesake
from namesake import InputError, StoreError
from namesake.api.budget import Budget
from namesake.ranker.kb.knowledge_base import KnowledgeBase

WRESTLER = "John Williams (wrestler)"


def top(hits, count):
    return {int(hit["id"]) for hit in hits[:count]}


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("john williams star wars", {1, 4, 6, 11}),
        ("star wars john williams", {1, 4, 6, 11}),
        ("john williams wrestler", {2, 7, 9, 13}),
        ("john willaims wrestler", {2, 7, 9, 13}),
        ("John Williams zulu", {3, 8, 12}),
        ("john williams stoner novel", {5, 10}),
    ],
)
def test_the_other_words_pick_the_namesake(linker, williams, query, best):
    assert top(linker.rerank(query, williams, budget=None), len(best)) == best


@pytest.mark.parametrize("query", ["John Williams", "john williams star wars", "famous people"])
@pytest.mark.parametrize("entity", [WRESTLER, "Ian Rotten"])
def test_a_given_entity_comes_first(linker, williams, query, entity):
    assert top(linker.rerank(query, williams, entity=entity, budget=None), 4) == {2, 7, 9, 13}


def test_an_unknown_entity_is_an_error(linker, williams):
    with pytest.raises(InputError, match="Zorvex"):
        linker.rerank("John Williams", williams, entity="Zorvex", budget=60)


@pytest.mark.parametrize("query", ["cheap flights", "", "john williams", "the john williams"])
def test_a_query_that_picks_nobody_leaves_the_order(linker, response, query):
    result = linker.rerank(query, response, budget=None)
    assert result.pop("namesake")["reranked"] is False
    assert result == response


def test_a_word_that_is_also_a_name_leaves_the_order_of_hits_on_no_known_entity(linker):
    recipes = ["Mercury Pizza: a thin crust", "Mercury Pizza delivers pasta", "Pasta and salad at Mercury Pizza"]
    ranking = linker.rank("mercury salad", recipes, budget=None)
    assert [group.entity for group in ranking.groups] == [None] * len(ranking.groups)
    assert (ranking.reranked, ranking.order) == (False, [0, 1, 2])


def test_a_diversified_order_shows_each_namesake_early(linker, williams):
    by_namesake = [hit for group in linker.group("John Williams", williams) for hit in group.hits]
    assert top(linker.rerank("John Williams", by_namesake, diversify=True, budget=None), 4) == {1, 2, 3, 5}


def test_a_response_keeps_its_shape_and_the_original_is_untouched(linker, response):
    original = copy.deepcopy(response)
    result = linker.rerank("John Williams", response, entity=WRESTLER, budget=None)
    assert response == original
    assert (result["took"], result["aggregations"], result["hits"]["total"]) == (3, {"a": 1}, {"value": 13})
    assert result["namesake"] | {"reason": ""} == {
        "reranked": True,
        "reason": "",
        "name": "John Williams",
        "entity": WRESTLER,
    }
    hits = result["hits"]["hits"]
    scores = [hit["_score"] for hit in hits]
    assert scores == sorted(scores, reverse=True)
    assert 0 <= scores[-1] < scores[0] == result["hits"]["max_score"] <= 1
    assert {hit["_id"]: hit["_engine_score"] for hit in hits} == {
        h["_id"]: h["_score"] for h in original["hits"]["hits"]
    }


def test_a_list_comes_back_as_the_same_objects(linker, response):
    hits = response["hits"]["hits"]
    assert sorted(map(id, linker.rerank("john williams zulu", hits, budget=None))) == sorted(map(id, hits))


def test_an_empty_response(linker):
    assert linker.rerank("john williams zulu", {"hits": {"hits": []}})["hits"] == {"hits": []}


def test_a_slow_kb_costs_only_the_budget(linker, response, monkeypatch, caplog):
    released = threading.Event()
    monkeypatch.setattr(KnowledgeBase, "candidates", lambda *_: released.wait())
    result = linker.rerank("john williams zulu", response, budget=0.01)
    released.set()
    assert result["hits"] == response["hits"]
    assert result["namesake"]["reranked"] is False
    assert "budget of 10 ms" in caplog.text


def test_a_kb_that_is_down_leaves_the_hits(demo_kb, response, monkeypatch, caplog):
    def fail(*_):
        raise StoreError("Cannot reach the cluster")

    linker = namesake.load(demo_kb)
    monkeypatch.setattr(KnowledgeBase, "candidates", fail)
    result = linker.rerank("john williams zulu", response, budget=60)
    assert (result["hits"], result["namesake"]["reason"]) == (response["hits"], "The KB failed.")
    assert "Cannot reach the cluster" in caplog.text
    with pytest.raises(StoreError):
        linker.rerank("john williams zulu", response, budget=None)


def test_late_work_does_not_pile_up():
    budget, released, started = Budget(), threading.Event(), threading.active_count()
    for _ in range(200):
        with pytest.raises(TimeoutError):
            budget.run(released.wait, 0)
    assert threading.active_count() - started <= 32
    released.set()
    assert budget.run(lambda: "done", 60) == "done"


@pytest.mark.parametrize(("query", "budget"), [(None, 1), ("x" * 10_001, 1), ("Tern", -1), ("Tern", float("nan"))])
def test_bad_arguments_are_refused(catalogue, query, budget):
    with pytest.raises(InputError):
        catalogue.rerank(query, ["Tern"], budget=budget)
