import os
from base64 import b64encode
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namesake.indexer.errors import InputError, NamesakeError
from namesake.indexer.store import open_store
from namesake.indexer.store.connection.address import locate, redact, split_url


@pytest.mark.parametrize(
    ("url", "nodes", "name"),
    [
        ("http://localhost:9200/wiki/", ["http://localhost:9200"], "wiki"),
        ("HTTPS://me:p/a@ss@localhost/search/wiki", ["https://localhost/search"], "wiki"),
        ("http://127.0.0.1:1,[::1]:2/news-*", ["http://127.0.0.1:1", "http://[::1]:2"], "news-*"),
    ],
)
def test_a_url_names_nodes_and_an_index(url, nodes, name):
    cluster, index = split_url(url)
    assert (locate(cluster, "KB").nodes, index) == (nodes, name)


@pytest.mark.parametrize(
    "url",
    [
        "http://me:secret@localhost:9200",
        "http://me:12/secret@localhost:9200",
        "ftp://me:secret@localhost/wiki",
        "http://localhost:9200/wiki?api_key=secret",
        "http://me:secret@localhost:99999/wiki",
        "http://me:secret@localhost:9200/*",
        "http://me:secret@localhost:9200/_all",
        "http://me:secret@localhost:9200/a,b",
        "http://me:secret@localhost:9200/Wiki",
        "cloud://wiki",
    ],
)
def test_a_bad_url_is_refused_without_its_secret(url):
    with pytest.raises(InputError) as error:
        open_store(url)
    assert "secret" not in str(error.value)


@settings(max_examples=25)
@given(st.text(), st.text())
def test_no_password_shows_in_a_message(before, after):
    url = f"http://me:{before}SECRET{after}@localhost:1/wiki"
    assert redact(url) == "http://localhost:1/wiki"
    try:
        shown = open_store(url).location
    except NamesakeError as error:
        shown = str(error)
    assert "SECRET" not in shown


def test_credentials_belong_to_one_role():
    with patch.dict(os.environ, NAMESAKE_KB_API_KEY="a2V5\n"):
        assert locate("https://localhost", "KB").authorization == "ApiKey a2V5"
        assert locate("https://localhost", "DOCS").authorization is None
        assert locate("https://me:p%40ss@localhost", "KB").authorization == "Basic " + b64encode(b"me:p@ss").decode()
        assert "a2V5" not in repr(locate("https://localhost", "KB"))


@pytest.mark.parametrize("name", ["API_KEY", "CA_CERTS", "TIMEOUT"])
def test_a_bad_setting_is_named(monkeypatch, name):
    monkeypatch.setenv(f"NAMESAKE_KB_{name}", "no: good")
    with pytest.raises(InputError, match=f"NAMESAKE_KB_{name}"):
        open_store("https://localhost:1/wiki")
