"""What a stock client sends besides a search, and the limits on it."""

import json

import httpx
import pytest

from tests.servers.relay import relay

WRESTLER = {"query": {"multi_match": {"query": "john williams wrestler", "fields": ["title", "text"]}}}


def ids(response):
    return [hit["_id"] for hit in response["hits"]["hits"]]


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def test_ping_and_info_are_the_clusters(start, server_url, library, client_classes):
    # The stripped server that the tests run has no `GET /`.
    info = {"version": {"number": "9.1.5"}, "tagline": "You Know, for Search"}
    with relay(server_url, lambda target, body, forward: (200, info) if target == "/" else forward(body)) as whole:
        client = client_classes[0](start(docs=[f"{whole}/{library}"]))
        assert dict(client.info()) == info
        assert client.ping()
        client.close()


@pytest.mark.parametrize(
    "call",
    [
        lambda client, index: client.count(index=index),
        lambda client, index: client.count(index=index, body=WRESTLER),
        lambda client, index: client.get(index=index, id="2", _source_includes="title"),
        lambda client, index: client.get_source(index=index, id="2"),
        lambda client, index: bool(client.exists(index=index, id="2")),
        lambda client, index: bool(client.exists(index=index, id="a/../b")),
    ],
)
def test_counts_and_gets_are_the_clusters(stock, client, library, call):
    assert call(stock, library) == call(client, library)


def test_a_get_stays_inside_a_filtered_alias_and_sees_fresh_documents(start, server_url, cluster, news):
    some, every = f"{news}-some", f"{news}-every"
    cluster.request("PUT", f"/{news}/_settings", {"refresh_interval": -1})
    cluster.request("PUT", f"/{news}/_alias/{some}", {"filter": {"ids": {"values": ["1"]}}})
    cluster.request("PUT", f"/{news}/_alias/{every}")
    cluster.request("PUT", f"/{news}/_doc/fresh", {})
    url = start(docs=[f"{server_url}/{some},{every}"])
    paths = [f"{some}/_doc/1", f"{some}/_doc/2", f"{some}/_source/2", f"{every}/_doc/fresh"]
    assert [httpx.get(f"{url}/{path}").status_code for path in paths] == [200, 404, 404, 200]


def test_each_search_of_an_msearch_is_answered_as_it_is_alone(stock, library, search):
    searches = [{}, WRESTLER, {"index": [library]}, {"query": {"mach": {}}}, {"index": "other"}, {}]
    reranked, malformed, unlisted = stock.msearch(index=library, body=searches)["responses"]
    assert (reranked["hits"], reranked["namesake"]) == (search(WRESTLER)["hits"], search(WRESTLER)["namesake"])
    assert [each["status"] for each in (reranked, malformed, unlisted)] == [200, 400, 403]
    [trimmed] = stock.msearch(body=[{"index": library}, WRESTLER], filter_path="responses.hits.hits._id")["responses"]
    assert trimmed == {"hits": {"hits": [{"_id": each} for each in ids(reranked)]}}


def test_a_point_in_time_is_reranked_paged_and_closed(stock, library, search, direct):
    is_elastic = hasattr(stock, "open_point_in_time")
    opened = (stock.open_point_in_time if is_elastic else stock.create_pit)(index=library, keep_alive="1m")
    pit = {"id": opened["id" if is_elastic else "pit_id"]}
    assert ids(stock.search(body={**WRESTLER, "pit": pit})) == ids(search(WRESTLER))
    found, after = [], {}
    while ids(
        page := stock.search(body={**WRESTLER, "pit": pit, "sort": ["_score", "id.keyword"], "size": 6, **after})
    ):
        found += ids(page)
        pit, after = {"id": page["pit_id"]}, {"search_after": page["hits"]["hits"][-1]["sort"]}
    assert sorted(found) == sorted(ids(direct({**WRESTLER, "size": 50})))
    closed = (
        stock.close_point_in_time(**pit) if is_elastic else stock.delete_pit(body={"pit_id": [pit["id"]]})["pits"][0]
    )
    assert closed["succeeded" if is_elastic else "successful"]


def test_a_scroll_runs_to_its_end_in_the_engines_order(stock, search, direct):
    response, found = search({**WRESTLER, "size": 4}, scroll="1m", filter_path="_scroll_id,hits"), []
    while ids(response):
        found += ids(response)
        response = stock.scroll(scroll_id=response["_scroll_id"], scroll="1m")
    assert stock.clear_scroll(scroll_id=response["_scroll_id"])["succeeded"]
    assert found == ids(direct({**WRESTLER, "size": 50}))


def test_only_reads_of_listed_indices_are_forwarded(start, server_url, library, direct):
    forwarded = []
    scroll_id = direct(WRESTLER, scroll="10s")["_scroll_id"]
    lookup = {"query": {"terms": {"id": {"index": "other", "id": "1", "path": "id"}}}}
    with (
        relay(server_url, lambda target, body, forward: forwarded.append(target) or forward(body)) as spied,
        httpx.Client(base_url=start(docs=[f"{spied}/{library}"])) as http,
    ):
        forwarded.clear()
        for method, path, body, status in [
            ("POST", "/other/_search", {}, 403),
            ("POST", f"/{library},other/_search", {}, 403),
            ("POST", f"/{library}*/_search", {}, 403),
            ("POST", f"/{library}/_search", lookup, 403),
            ("POST", f"/{library}/_count", lookup, 403),
            ("POST", f"/{library}/_pit", {"index_filter": lookup["query"]}, 403),
            ("POST", f"/{library}/_search", {"query": {"wrapper": {"query": "YTogYg=="}}}, 400),
            ("POST", "/_search/scroll", {"scroll_id": scroll_id}, 403),
            ("DELETE", "/_search/scroll", {"scroll_id": "_all"}, 403),
            ("POST", "/_search", {}, 403),
            ("POST", "/_search", {"pit": {"id": "foreign"}}, 403),
            ("DELETE", "/_pit", {"id": "foreign"}, 403),
            ("POST", "/other/_pit", {}, 403),
            ("GET", "/other/_count", {}, 403),
            ("GET", "/other/_doc/1", {}, 403),
            ("PUT", f"/{library}/_doc/1", {}, 405),
            ("DELETE", f"/{library}", {}, 404),
            ("POST", f"/{library}/_search", [], 400),
            ("POST", f"/{library}/_search", {"ext": {"namesake": {"entiy": "Venus"}}}, 400),
        ]:
            assert http.request(method, path, json=body).status_code == status, (method, path, body)
        hidden = lines({"indices": "other"}, {}, {"index": library, "indices": "other"}, {}, {}, lookup)
        assert [each["status"] for each in http.post(f"/{library}/_msearch", content=hidden).json()["responses"]] == [
            403
        ] * 3
        assert forwarded == []
        assert http.get(f"/{library}/_search?index=other").status_code == 200
        assert forwarded == [f"/{library}/_search"]
