"""The page over a real index, on clusters that are well, locked, failing or silent."""

import threading

import httpx
from playwright.sync_api import expect

from namesake import demo
from namesake.indexer.store.connection import connect
from tests.namesake.service.page.parts import COMPOSER, WRESTLER, button, card
from tests.servers.relay import relay


def test_an_index_is_searched_page_by_page(page, start, server_url, news):
    page.goto(start(docs=[f"{server_url}/{news}"], window=8) + "/?q=John+Williams&view=compare")
    titles = page.get_by_role("list", name="Namesake").get_by_role("heading")
    expect(page.get_by_role("status")).to_contain_text("1–8 of 11 hits")
    seen = titles.all_inner_texts()
    button(page, "Next page").click()
    expect(page.get_by_role("status")).to_contain_text("9–11 of 11 hits")
    expect(button(page, "Next page")).to_have_count(0)
    assert sorted(seen + titles.all_inner_texts()) == sorted(hit["title"] for hit in demo.search("John Williams"))

    page.get_by_role("combobox").fill("jagaur")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_contain_text("Did you mean Jaguar?")
    button(page, "Jaguar").click()
    expect(page.get_by_role("status")).to_contain_text("hits about")


def test_a_protected_cluster_is_searched_with_the_password_of_the_visitor(open_page, start, secure_server, monkeypatch):
    monkeypatch.setenv("NAMESAKE_DOCS_CA_CERTS", secure_server.ca_certs)
    admin = connect(secure_server.url_as("admin"))
    admin.bulk("wiki-page", [({"index": {}}, each) for each in demo.documents()], params={"refresh": "true"})
    # The operator's credentials in the URL must not stand in for a visitor's.
    docs = [f"{secure_server.url_as('admin')}/wiki-page"]
    url = start(docs=docs, fields=["title", "text"]) + "/?q=John+Williams"

    challenge = httpx.get(url.replace("/?", "/page/search?"), timeout=60)  # It makes a browser ask its user.
    assert (challenge.status_code, challenge.headers["www-authenticate"].split()[0]) == (401, "Basic")
    stranger = open_page(http_credentials={"username": "reader", "password": "wrong"})
    stranger.goto(url)
    expect(stranger.get_by_role("alert")).to_contain_text("The cluster needs a user and a password")

    reader = open_page(http_credentials={"username": "reader", "password": secure_server.password})
    reader.goto(url)
    button(card(reader, WRESTLER), "Other names").click()
    expect(card(reader, WRESTLER)).to_contain_text("2 more hits under Ian Rotten")
    reader.goto(start(docs=docs, fields=["txet"]) + "/?q=Venus")
    expect(reader.get_by_role("alert")).to_contain_text("no field 'txet'")
    admin.request("DELETE", "/wiki-page")


def test_a_cluster_that_fails_or_hangs_is_reported_until_it_answers(page, start, server_url, news):
    released = threading.Event()
    failures = [{"error": {"type": "cluster_block_exception", "reason": "state not recovered"}}, b"<h1>Busy</h1>"]

    def meddle(target, body, forward):
        if failures:
            return 503, failures.pop(0)
        released.wait(60)
        return forward(body)

    with relay(server_url, meddle) as url:
        page.clock.install()
        page.goto(start(docs=[f"{url}/{news}"]) + "/?q=John+Williams")
        expect(page.get_by_role("alert")).to_contain_text("The cluster answered 503: state not recovered")
        button(page, "Try again").click()
        expect(page.get_by_role("alert")).to_contain_text("The cluster answered 503.")
        button(page, "Try again").click()
        expect(page.locator("#results")).to_have_attribute("aria-busy", "true")
        page.clock.fast_forward("00:10")
        expect(page.get_by_role("alert")).to_contain_text("No answer yet")
        released.set()
        expect(card(page, COMPOSER)).to_be_visible()
