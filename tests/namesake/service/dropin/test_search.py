"""The official client, unchanged, against the service and against the server behind it."""

import re
import socket
import threading
from contextlib import closing

import httpx
import pytest

import namesake
from namesake import building, demo
from namesake.indexer.store.connection import connect
from tests.servers.relay import relay

NAME = {"query": {"multi_match": {"query": "john williams", "fields": ["title", "text"]}}}
WRESTLER = {"query": {"multi_match": {"query": "john williams wrestler", "fields": ["title", "text"]}}}


def ids(response):
    return [hit["_id"] for hit in response["hits"]["hits"]]


def test_the_window_is_reranked_and_grouped_as_in_python(search, direct, linker):
    response, plain = search({**WRESTLER, "size": 8}), direct({**WRESTLER, "size": 8})
    assert response["hits"] == linker.rerank("john williams wrestler", plain, budget=None)["hits"]
    assert ids(response) != ids(plain)
    assert response["namesake"]["entity"] == "John Williams (wrestler)"
    groups = response["namesake"]["groups"]
    assert groups[0]["entity"]["title"] == "John Williams (wrestler)"
    assert groups[0]["hits"][0]["_id"] == ids(response)[0]
    assert sorted(hit["_id"] for group in groups for hit in group["hits"]) == sorted(ids(plain))


@pytest.mark.parametrize("size", [1, 3, 8])
def test_paging_neither_repeats_nor_drops_hits(search, direct, size):
    whole = search({**WRESTLER, "size": 50})
    pages = [ids(search({**WRESTLER, "from": start, "size": size})) for start in range(0, 16, size)]
    assert [found for page in pages for found in page] == ids(whole)
    assert sorted(ids(whole)) == sorted(ids(direct({**WRESTLER, "size": 50})))
    scores = [hit["_score"] for hit in whole["hits"]["hits"]]
    assert len(scores) > 8
    assert scores == sorted(scores, reverse=True)


def test_a_search_in_the_url_is_reranked_and_paged(url, library, search):
    response = httpx.get(f"{url}/{library}/_search?q=text:(john williams wrestler)&from=1&size=2").json()
    assert ids(response) == ids(search({"query": {"match": {"text": "john williams wrestler"}}}))[1:3]
    assert response["namesake"]["reranked"]


def test_aggregations_highlights_and_totals_are_the_engines(search, direct):
    body = {
        **WRESTLER,
        "size": 50,
        "aggs": {"n": {"terms": {"field": "number"}}},
        "highlight": {"fields": {"text": {}}},
    }
    response, plain = search(body), direct(body)
    assert response["namesake"]["reranked"]
    assert response["aggregations"] == plain["aggregations"]
    assert response["hits"]["total"] == plain["hits"]["total"]
    ours = {hit["_id"]: (hit["highlight"], hit["_engine_score"]) for hit in response["hits"]["hits"]}
    assert ours == {hit["_id"]: (hit["highlight"], hit["_score"]) for hit in plain["hits"]["hits"]}


@pytest.mark.parametrize(
    ("body", "params"),
    [
        ({"_source": False}, {}),
        ({"_source": ["title"]}, {}),
        ({"_source": {"excludes": ["notes"]}}, {}),
        ({"stored_fields": ["title"], "fields": ["text"]}, {}),
        ({"sort": ["number"]}, {"_source_excludes": "notes"}),
        ({}, {"_source": "false"}),
    ],
)
def test_a_field_that_is_left_out_has_no_effect_on_the_response(start, server_url, cluster, index_name, body, params):
    indices = {f"{index_name}-a": "John Williams zqsecret wrestler", f"{index_name}-b": "John Williams composer"}
    for index, notes in indices.items():
        documents = [({"index": {"_id": d["id"]}}, {**d, "number": 1, "notes": notes}) for d in demo.documents()[:13]]
        cluster.bulk(index, documents, params={"refresh": True})
    url = start(docs=[f"{server_url}/{','.join(indices)}"])
    first, second = (
        re.sub(
            rf'"took":\d+|{index}', "", httpx.post(f"{url}/{index}/_search", json=WRESTLER | body, params=params).text
        )
        for index in indices
    )
    assert first == second
    assert '"_id":"2"' in first


def test_hits_without_their_source_are_reranked_by_their_fields(search):
    response = search({**WRESTLER, "_source": False, "fields": ["title", "text"]})
    assert response["namesake"]["entity"] == "John Williams (wrestler)"
    assert ids(response) == ids(search({**WRESTLER, "_source": ["title", "text"]}))


def test_numbers_pass_as_they_were_written(start, server_url, cluster, news):
    numbers = '"code":1.10,"price":12345678901234567.89'
    cluster.request("PUT", f"/{news}/_mapping", {"properties": {"code": {"type": "keyword"}}})
    document = f'{{{numbers},"text":"The wrestler John Williams"}}'.encode()
    cluster.request("PUT", f"/{news}/_doc/new", document, {"refresh": True})
    body = '{"query":{"bool":{"must":{"match":{"text":"john williams wrestler"}},"filter":{"term":{"code":"1.10"}}}}}'
    url = start(docs=[f"{server_url}/{news}"])
    assert numbers in httpx.post(f"{url}/{news}/_search", content=body).text


@pytest.mark.parametrize(("field", "reranked"), [("alias", True), ("text.keyword", True), ("txet", False)])
def test_the_services_fields_are_resolved_and_a_typo_breaks_no_search(
    start, server_url, cluster, news, field, reranked
):
    cluster.request("PUT", f"/{news}/_mapping", {"properties": {"alias": {"type": "alias", "path": "text"}}})
    url = start(docs=[f"{server_url}/{news}"], fields=[field])
    assert httpx.post(f"{url}/{news}/_search", json=WRESTLER).json()["namesake"]["reranked"] == reranked


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ({"sort": [{"id.keyword": "desc"}]}, "sort"),
        ({"sort": ["id.keyword"], "search_after": ["3"]}, "sort"),
        ({"collapse": {"field": "number"}}, "collapse"),
        ({"size": 0}, "no hits"),
        ({"query": {"match_all": {}}}, "no full-text query"),
        ({"query": {"match": {"text": "qqq"}}}, "no hits"),
        ({"stored_fields": "_none_"}, "no ids"),
    ],
)
def test_some_requests_keep_their_order(search, direct, more, reason):
    response = search({**WRESTLER, **more})
    assert response["hits"] == direct({**WRESTLER, **more})["hits"]
    assert not response["namesake"]["reranked"]
    assert reason in response["namesake"]["reason"]


def test_a_sorted_page_still_has_groups(search):
    response = search({**NAME, "sort": ["id.keyword"], "size": 5})
    grouped = [hit["_id"] for group in response["namesake"]["groups"] for hit in group["hits"]]
    assert sorted(grouped) == ids(response)


def test_filter_path_leaves_reranking_on(search):
    sources = [{"_source": hit["_source"]} for hit in search(WRESTLER)["hits"]["hits"]]
    assert dict(search(WRESTLER, filter_path="hits.hits._source")) == {"hits": {"hits": sources}}
    assert search(WRESTLER, filter_path="hits.hits._source,namesake")["namesake"]["groups"]


@pytest.mark.parametrize("filter_path", ["hits.hits._id,namesake", "-**.notes"])
def test_no_group_tells_of_what_filter_path_leaves_out(search, filter_path):
    response = search(WRESTLER, filter_path=filter_path)
    assert ids(response) == ids(search(WRESTLER))
    assert not response["namesake"].get("groups")
    assert "zqsecret" not in str(response)


def test_the_caller_may_pick_the_entity(search):
    response = search({**NAME, "ext": {"namesake": {"entity": "John Williams (VC)"}}})
    assert response["namesake"]["groups"][0]["label"] == "John Williams (VC)"
    assert ids(response)[0] in ("3", "8", "12")


def test_shadow_mode_keeps_the_order_and_names_the_one_that_it_would_give(start, server_url, library, search, direct):
    url = start(docs=[f"{server_url}/{library}"], window=8, shadow=True)
    response = httpx.post(f"{url}/{library}/_search", json=WRESTLER).json()
    assert response["hits"] == direct(WRESTLER)["hits"]
    assert [hit["_id"] for hit in response["namesake"]["shadow"]] == ids(search(WRESTLER))[:8]


def test_a_weight_of_nothing_gives_the_engines_order(search, direct):
    assert (
        ids(search({**WRESTLER, "ext": {"namesake": {"weight": 0.0}}}))
        == ids(direct(WRESTLER))
        != ids(search(WRESTLER))
    )


def test_compressed_requests_are_read(url, client_classes, library, search):
    with closing(client_classes[0](url, http_compress=True)) as client:
        assert ids(client.search(index=library, body={**WRESTLER})) == ids(search(WRESTLER))


def test_a_search_outlives_the_failure_of_the_one_for_its_window(start, server_url, library, direct):
    with relay(server_url, lambda target, body, forward: (429, {}) if b'"size":100' in body else forward(body)) as busy:
        response = httpx.post(f"{start(docs=[f'{busy}/{library}'])}/{library}/_search", json=WRESTLER).json()
    assert response["hits"] == direct(WRESTLER)["hits"]
    assert not response["namesake"]["reranked"]


def test_a_cluster_that_is_down_is_a_bad_gateway(start):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = start(docs=[f"http://127.0.0.1:{closed.getsockname()[1]}/articles"])
        assert httpx.get(f"{url}/articles/_search").status_code == 502


def test_a_kb_that_is_down_leaves_the_search_as_it_was(start, server_url, library, index_name, direct):
    kb, down = index_name, threading.Event()
    building.index([str(demo.WIKI)], f"{server_url}/{kb}")
    with relay(server_url, lambda target, body, forward: (503, {}) if down.is_set() else forward(body)) as flaky:
        url = start(namesake.load(f"{flaky}/{kb}"), docs=[f"{server_url}/{library}"])
        down.set()
        response = httpx.post(f"{url}/{library}/_search", json={**WRESTLER, "from": 2, "size": 3}).json()
    assert response["hits"] == direct({**WRESTLER, "from": 2, "size": 3})["hits"]
    assert (response["namesake"]["reranked"], response["namesake"]["groups"]) == (False, [])


def test_searches_run_under_the_callers_credentials_only(start, secure_server, monkeypatch):
    monkeypatch.setenv("NAMESAKE_DOCS_CA_CERTS", secure_server.ca_certs)
    monkeypatch.setenv("NAMESAKE_DOCS_USER", "admin")
    monkeypatch.setenv("NAMESAKE_DOCS_PASSWORD", secure_server.password)
    admin = secure_server.url_as("admin")
    connect(admin).bulk(
        "private",
        [({"index": {"_id": document["id"]}}, document) for document in demo.documents()],
        params={"refresh": "true"},
    )
    url = start(docs=[f"{admin}/private"], api_key="key")
    with httpx.Client(base_url=url, headers={"X-Namesake-Key": "key"}, timeout=60) as http:
        for path in ["/private/_search?q=venus", "/page/search?q=venus", "/private/_count", "/private/_doc/1"]:
            assert http.get(path, auth=("admin", secure_server.password)).status_code == 200
            anonymous = http.get(path)
            assert (anonymous.status_code, anonymous.headers["www-authenticate"][:5]) == (401, "Basic")
            assert http.get(path, auth=("reader", secure_server.password)).status_code == 403
            as_reader = {"es-security-runas-user": "reader"}
            assert http.get(path, auth=("admin", secure_server.password), headers=as_reader).status_code == 403
