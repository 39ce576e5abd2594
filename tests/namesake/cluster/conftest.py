import json

import pytest

import namesake


@pytest.fixture(scope="package")
def tagger(folder_kb):
    return namesake.load(folder_kb)


@pytest.fixture
def tag(tagger, client):
    return lambda index, **options: tagger.tag(index, client=client, **{"fields": ["text"], **options})


@pytest.fixture
def make(cluster, index_name):
    """Makes an index of documents, whose ids count from 1."""

    def make(*documents, name=index_name, **definition):
        cluster.request("PUT", f"/{name}", definition)
        actions = [({"index": {"_id": str(number)}}, each) for number, each in enumerate(documents, 1)]
        cluster.bulk(name, actions, params={"refresh": True})
        return name

    return make


@pytest.fixture
def stored(cluster):
    """The sources of an index by id, with their numbers as text."""

    def stored(index):
        cluster.request("POST", f"/{index}/_refresh")
        [response] = cluster.search(index, [{"size": 5_000}], decode=lambda body: json.loads(body, parse_float=str))
        return {hit["_id"]: hit["_source"] for hit in response["hits"]["hits"]}

    return stored
