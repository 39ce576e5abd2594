import gzip
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from operator import is_not

import pytest

from namesake.indexer.errors import InputError
from namesake.indexer.sources import read, resolve
from namesake.indexer.sources.settings import read_settings
from namesake.indexer.wiki.pages import Kind
from tests.indexer.sources.dumps import PORTS, SITEINFO, dump, page, revision, write


@pytest.fixture
def read_xml(read_all, tmp_path):
    return lambda xml, **options: read_all(write(tmp_path / "wiki.xml", xml), **options)


def source_of(tmp_path, xml):
    return resolve([str(write(tmp_path / "wiki.xml", xml))], tmp_path)[0]


def test_every_schema_gives_the_same_pages(read_xml):
    def wiki(old, **options):
        return dump(
            page("Orvale: The Return", "A [[film]].[[Category:Films]]", None if old else 0),
            page("It: Part Two", "Its sequel.", None if old else 0),
            page("Return", "#REDIRECT [[Orvale: The Return#Plot]]", None if old else 0, extra="" if old else redirect),
            page("Category:Films", "[[Category:Works]]", None if old else 14),
            page("Talk:Orvale", "Hello.", None if old else 1),
            **options,
        )

    redirect = '<redirect title="Orvale: The Return"/>'
    pages, skipped = newest = read_xml(wiki(False))
    assert [page.kind for page in pages.values()] == [Kind.ARTICLE, Kind.ARTICLE, Kind.REDIRECT, Kind.CATEGORY]
    assert pages["Return"].to_section and pages["Films"].categories == ["Works"]
    assert skipped == {"other namespace": 1}
    assert read_xml(wiki(False, schema="0.10")) == read_xml(wiki(True, schema="0.3")) == newest
    for article in pages.values():
        article.url = None  # Only the header tells the address.
    assert read_xml(wiki(False, siteinfo="")) == read_xml(wiki(True, schema="0.3", siteinfo="")) == newest


def test_unusable_pages_are_counted_and_the_next_is_whole(read_xml):
    pages, skipped = read_xml(
        dump(
            page("Empty", extra='<revision><text bytes="0"/></revision>'),
            page("Deleted", extra='<revision><text deleted="deleted"/></revision>'),
            page("No revision"),
            page("Data", extra=revision("{}", extra="<model>json</model>")),
            page("Deep", "{{a|" * 4000),
            page("Long", "word " * 1_700_000),
            page("é" * 128, "Text."),
            page("Tags", '<a b="' * 4000),
            page("Slots", extra=revision("Main.", extra="<content><model>json</model><text>{}</text></content>")),
        )
    )
    assert skipped == {"empty": 3, "not wikitext": 1, "nested too deeply": 1, "too long": 1, "bad title": 1}
    assert list(pages) == ["Tags", "Slots"] and pages["Slots"].text == "Main."


def test_only_a_page_that_was_emptied_counts_as_blanked(tmp_path):
    texts = {"A": "<text/>", "B": '<text bytes="0"/>', "C": '<text deleted="deleted"/>', "D": '<text bytes="9"/>'}
    pages = [page(title, extra=f"<revision>{text}</revision>") for title, text in texts.items()]
    (piece,) = source_of(tmp_path, dump(*pages, page("E", "Text."))).pieces()
    assert [blank.title for blank in piece.parse().blanked] == ["A", "B"]


def test_the_header_can_tell_of_a_redirect_in_any_language(read_xml):
    redirect = '<redirect title="Orvale"/>'
    pages, _ = read_xml(dump(page("A", "#PĀRADRESĀCIJA [[Orvale]]", extra=redirect), page("B", "", extra=redirect)))
    assert [(page.kind, page.targets) for page in pages.values()] == [(Kind.REDIRECT, ["Orvale"])] * 2


def test_a_case_sensitive_wiki_has_both_titles(read_xml):
    siteinfo = SITEINFO.replace("first-letter", "case-sensitive")
    pages, _ = read_xml(dump(page("tern", "A bird."), page("Tern", "Named for the [[tern]]."), siteinfo=siteinfo))
    assert list(pages) == ["tern", "Tern"] and pages["Tern"].links[0].target == "tern"


@pytest.mark.parametrize(
    ("base", "url"),
    [
        ("https://ports.example/wiki/Ports/Main", "https://ports.example/wiki/Caf%C3%A9_(a%3F)"),
        ("http://ports.example/w/index.php?title=Main", "http://ports.example/w/index.php?title=Caf%C3%A9_(a%3F)"),
        ("https://ports.example/Main", "https://ports.example/Caf%C3%A9_(a%3F)"),
        ("javascript:alert(1)//", None),
    ],
)
def test_addresses_follow_that_of_the_main_page(tmp_path, base, url):
    source = source_of(tmp_path, dump(siteinfo=f"<siteinfo><base>{base}</base></siteinfo>"))
    assert source.site.url("Café (a?)") == url


@pytest.fixture
def small_pieces(monkeypatch):
    for name in ("PIECE_BYTES", "LONGEST_HEADER", "LONGEST_REVISION"):
        monkeypatch.setattr(f"namesake.indexer.sources.dump.{name}", 1 << (20 if "REVISION" in name else 18))


def peak_mib_of(function):
    tracemalloc.start()
    try:
        return function(), tracemalloc.get_traced_memory()[1] >> 20
    finally:
        tracemalloc.stop()


def test_a_long_history_gives_its_newest_revision_in_flat_memory(read_all, tmp_path, small_pieces):
    old = revision("Old. " * 400, 2010) * 4_000
    path = write(tmp_path / "wiki.xml", dump(page("Orvale", extra=old + revision("New.", 2024) + old), page("B", "B.")))
    (pages, _), peak = peak_mib_of(lambda: read_all(path))
    assert [page.text for page in pages.values()] == ["New.", "B."]
    assert pages["Orvale"].timestamp == "2024-01-01T00:00:00Z"
    assert peak < 6 < path.stat().st_size >> 21


def test_many_tiny_pages_come_in_bounded_pieces(tmp_path, small_pieces):
    source = source_of(tmp_path, dump(*(page(f"P{number}", "Tiny. " * 20) for number in range(36_000))))
    positions, peak = peak_mib_of(lambda: [piece.bytes_read for piece in source.pieces()])
    assert positions == sorted(set(positions)) and positions[-1] == source.size
    assert peak < 3 < source.size >> 21


def test_pieces_can_be_read_in_other_processes(tmp_path):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        batches = list(read(source_of(tmp_path, dump(page("Talk:A", "A.", 1), page("B", "B."))), is_not, pool))
    assert [(batch.result, batch.skipped) for batch in batches] == [(True, {"other namespace": 1})]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"<!DOCTYPE html>\n<html><body>404</body></html>", "HTML page"),
        (b"<?xml version='1.0'?><feed></feed>", "starts with <feed>"),
        (b"Some notes on Orvale.", "is no dump, and has no column title"),
        (b'<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + PORTS, "DOCTYPE"),
        (dump(page("Orvale", extra='<revision><text id="7" bytes="90" /></revision>')), "stub dump"),
        (PORTS[:150], "cut off"),
        (PORTS[:-30], "cut off"),
        (PORTS + PORTS[:150], "cut off"),
        (PORTS.replace(b"A ship", b"A &ship;"), "broken XML in the page 'Tern'"),
        (PORTS.replace("é".encode(), b"\xe9"), "broken XML in the page 'Orvale'"),
        (b"7z\xbc\xaf\x27\x1c", "Unpack it with: 7z x"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_errors_name_the_file_and_the_cause(read_xml, content, cause):
    with pytest.raises(InputError, match=rf"wiki\.xml .*{cause}"):
        read_xml(content)


def test_a_revision_has_a_limit(read_xml, small_pieces):
    with pytest.raises(InputError, match="limit of 1 MiB"):
        read_xml(dump(page("Orvale", "a" * (2 << 20))))


PROPERTIES = gzip.compress(
    b"CREATE TABLE `page_props` (...);\nINSERT INTO `page_props` VALUES (1,'disambiguation','',NULL),"
    b"(2,'defaultsort','(2,\\'disambiguation\\',\\'\xff',NULL),(2,'wikibase_item','Q42',NULL);\n"
    b"INSERT INTO `page_props` VALUES\n(3,'hiddencat','',NULL),\n(1,'wikibase_item','Q7',NULL);\n"
)


def test_page_properties_add_what_the_text_lacks(read_all, tmp_path):
    pages = page("Orvale", "* [[Orvale, Kent]]"), page("Tern", "A ship.", 0, 2), page("Category:Todo", "", 14, 3)
    wiki = write(tmp_path / "wiki.xml", dump(*pages))
    pages, _ = read_all(wiki, write(tmp_path / "portwiki-20260101-page_props.sql.gz", PROPERTIES))
    assert [(page.kind, page.wikidata, page.hidden) for page in pages.values()] == [
        (Kind.DISAMBIGUATION, "Q7", False),
        (Kind.ARTICLE, "Q42", False),
        (Kind.CATEGORY, None, True),
    ]
    assert pages["Orvale"].targets == ["Orvale, Kent"]


def test_page_properties_of_another_wiki_are_refused(read_all, tmp_path):
    with pytest.raises(InputError, match="belongs to none of the dumps"):
        read_all(write(tmp_path / "wiki.xml", PORTS), write(tmp_path / "dewiki-latest-page_props.sql.gz", PROPERTIES))


def test_settings_name_a_language_and_templates(read_xml, tmp_path):
    settings = write(tmp_path / "wiki.toml", b'\xef\xbb\xbflanguage = "nl"\r\ndisambiguation = ["Fork"]')
    pages, _ = read_xml(dump(page("A", "{{Fork}}"), page("B", "{{Dp}}")), settings=read_settings(settings))
    assert [page.kind for page in pages.values()] == [Kind.DISAMBIGUATION] * 2


@pytest.mark.parametrize(("toml", "cause"), [(b"disambig = []", "disambig"), (b'link_trail = ["z-a"]', "link_trail")])
def test_wrong_settings_are_named(read_xml, tmp_path, toml, cause):
    with pytest.raises(InputError, match=cause):
        read_xml(PORTS, settings=read_settings(write(tmp_path / "wiki.toml", toml)))


def test_the_fingerprint_follows_all_that_pages_depend_on(tmp_path):
    def fingerprint(xml, *others, **options):
        paths = [write(tmp_path / "wiki.xml", xml), *others]
        return resolve(list(map(str, paths)), tmp_path, **options)[0].fingerprint

    fingerprints = [
        fingerprint(PORTS),
        fingerprint(PORTS.replace(b"ship", b"boat")),
        fingerprint(PORTS, write(tmp_path / "page_props.sql.gz", PROPERTIES)),
        fingerprint(PORTS, settings=read_settings(write(tmp_path / "wiki.toml", b'citations = ["Source"]'))),
    ]
    assert len(set(fingerprints)) == 4 and fingerprint(PORTS) == fingerprints[0]


@pytest.mark.parametrize("language", ["English", "en.", "\uff45\uff4e"])
def test_a_language_that_is_no_code_is_refused(tmp_path, language):
    with pytest.raises(InputError, match="The language is a code"):
        read_settings(write(tmp_path / "wiki.toml", f'language = "{language}"'.encode()))
