import asyncio
import subprocess
import sys

import pytest

import namesake
from namesake import demo
from namesake.cluster.documents import Documents, text_query
from namesake.indexer.store.connection import Cluster

QUERY = "john williams zulu"
BODY = {"query": text_query("john williams", ["title", "text"]), "highlight": {"fields": {"text": {}}}, "size": 20}


@pytest.fixture
def wiki(server_kb):
    return server_kb.rpartition("/")[2]


def test_a_sync_client_on_its_server(client, wiki, news, monkeypatch):
    linker = namesake.load(wiki, client=client)
    sent, send = [], Cluster.forward
    monkeypatch.setattr(Cluster, "forward", lambda self, *args: sent.append(args[1]) or send(self, *args))
    result = linker.rerank(QUERY, client.search(index=news, body=BODY), budget=None)
    assert {hit["_id"] for hit in result["hits"]["hits"][:2]} == {"3", "8"}
    assert len([target for target in sent if "search" in target]) == 1

    snippets = client.search(index=news, body=BODY | {"_source": False})
    assert linker.rank(QUERY, snippets, budget=None).entity.title == "John Williams (VC)"


def test_an_async_client_on_its_server(client_classes, server_url, wiki, news):
    async def run():
        async with client_classes[1](server_url) as client:
            with pytest.raises(namesake.InputError, match="load_async"):
                namesake.load(wiki, client=client)
            linker = await namesake.load_async(wiki, client=client)
            response = await client.search(index=news, body=BODY)
            rankings = await asyncio.gather(*(linker.rank(QUERY, response, budget=60) for _ in range(20)))
            assert {ranking.entity.title for ranking in rankings} == {"John Williams (VC)"}
            assert [hit["_id"] for hit in await linker.enrich("John Williams (VC)", news)] == ["12"]
            assert (await linker.tag(news, fields=["text"])).tagged == len(demo.documents())
            assert len(await linker.tag_records(demo.documents())) == len(demo.documents())

    asyncio.run(run())


def test_typed_text_is_never_query_syntax_on_the_server(server_url, news):
    response = Documents(f"{server_url}/{news}").search('id:* OR "rotten', ["title", "text"])
    assert {"7", "13"} <= {hit["_id"] for hit in response["hits"]["hits"]}
    assert response["hits"]["total"]["value"] < 6


def test_the_async_linker_has_every_method():
    assert {name for name in dir(namesake.Linker) if name[0] != "_"} <= set(dir(namesake.AsyncLinker))


def test_every_public_name_can_be_imported():
    assert [getattr(namesake, name).__name__ for name in namesake.__all__] == namesake.__all__


def test_importing_is_light():
    code = "import sys, namesake; print(*sys.modules); namesake.Linker; print(*sys.modules)"
    light, loaded = (
        set(line.split()) for line in subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    )
    assert not light & {"numpy", "scipy", "elasticsearch", "tantivy"}
    assert not loaded & {"duckdb", "pyarrow", "lxml", "lightgbm", "sklearn"}


def test_a_missing_kb_fails_at_load(tmp_path):
    with pytest.raises(namesake.StoreError):
        namesake.load(tmp_path / "nothing")
