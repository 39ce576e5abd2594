import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesake import InputError
from namesake.ranker.hits.reading import Hit, read
from namesake.ranker.hits.shapes import MOST_HITS, unwrap
from namesake.ranker.hits.sites import site
from namesake.ranker.hits.texts import Texts


def test_all_text_but_ids_is_read():
    hit = {"id": "a1", "userId": "u", "title": "Tern", "tags": ["ship", None, 3], "by": {"name": "Ana"}, "n": 4.5}
    assert read(hit | {"url": "https://a.example/tern"}) == Hit(["Tern", "ship", "Ana"], "https://a.example/tern")


@pytest.mark.parametrize(
    ("fields", "values"),
    [
        (["title^2"], ["Tern"]),
        ("title", ["Tern"]),
        (["by.name"], ["Ana", "Bo"]),
        (["by"], ["Ana", "Bo"]),
        (["t*"], ["Tern", "A ferry"]),
        (["missing", "year"], []),
    ],
)
def test_fields_pick_the_text(fields, values):
    source = {"title": "Tern", "text": "A ferry", "year": 1891, "by": [{"name": "Ana"}, {"name": "Bo"}]}
    assert read({"_id": "1", "_index": "news", "_source": source}, fields).values == values


def test_a_highlight_stands_in_for_a_field_that_the_source_lacks():
    highlight = {"title": ["<em>Tern</em>"], "body": ["the <em>Tern</em>'s hull", "sank"]}
    hit = {"_source": {"title": "Tern"}, "highlight": highlight, "sort": ["x"]}
    assert read(hit).values == ["Tern", "the Tern's hull", "sank"]


def test_markup_becomes_text():
    assert read("<b>Or</b>vale<br>Ana &amp; Bo &amp;amp; 1 < 2").values == ["Orvale Ana & Bo & 1 < 2"]


@pytest.mark.parametrize("hits", ["Tern", None, 3, {"error": "no"}, {"hits": {"hits": 3}}, [""] * (MOST_HITS + 1)])
def test_what_is_no_result_list_is_refused(hits):
    with pytest.raises(InputError, match="hits"):
        unwrap(hits)


def test_what_is_no_hit_is_refused():
    with pytest.raises(InputError, match="a dict or a string; got 3"):
        read(3)


def found(name, *values):
    [passage], [which] = Texts([name], [Hit(list(values), "")]).passages([name])
    return None if which else passage.text[passage.start : passage.end]


@pytest.mark.parametrize(
    ("name", "text", "written"),
    [
        ("orvale", "🚢 İzmir and ORVALE.", "ORVALE"),
        ("Jose Marti", "by José  Martí, poet", "José  Martí"),
        ("José Martí", "by Jose\u0301 Marti\u0301 and", "Jose\u0301 Marti\u0301"),
        ("st louis", "in St. Louis", "St. Louis"),
        ("Robert", "Julia Roberts", None),
        ("strauss", "by Strauß.", "Strauß"),
        ("C++", "in C or C++ code", "C++"),
        ("東京", "私は東京に住む", "東京"),
        ("Apple", "我爱Apple公司", "Apple"),
        ("tern", "a lantern, eternal", None),
        pytest.param("port orvale", "a port " * 90_000 + "Port Orvale grew", "Port Orvale", id="deep"),
    ],
)
def test_a_name_is_found_as_it_is_written(name, text, written):
    assert found(name, text) == written


def test_no_name_is_read_across_two_values():
    assert found("John Williams", "Elton John", "Williams College") is None


@given(st.text(), st.text())
def test_a_name_is_found_amid_any_text(before, after):
    assert found("Port Orvale", f"{before} Port Orvale {after}") == "Port Orvale"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("if a<b and c>d", "if a<b and c>d"),
        ("a List<String> or Map<K, V>", "a List<String> or Map<K, V>"),
        ("a <em>List</em><String>", "a List<String>"),
        ("<html><style>p {color: red}</style><p>Ana</p><p>B<a href='x'>o</a></p><script>x()</script>", "Ana Bo"),
    ],
)
def test_code_stays_and_style_rules_go(value, text):
    assert read(value).values == [text]


@pytest.mark.parametrize("fields", [None, ["*"]])
def test_tags_under_any_name_are_no_text(fields):
    source = {"text": "Tern", "tags": {"titles": ["Tern (ship)"], "main": "Tern (ship)", "version": "ab12"}}
    assert read({"_source": source}, fields).values == ["Tern"]


@pytest.mark.parametrize("fields", [["text.english"], ["text", "text.english"]])
def test_a_multi_field_reads_its_parent_once(fields):
    assert read({"_source": {"text": "Tern"}, "highlight": {"text.english": ["<em>Tern</em>"]}}, fields).values == [
        "Tern"
    ]


def test_a_site_is_a_host():
    urls = ["https://news.bbc.co.uk/a", "http://www.bbc.co.uk", "https://guardian.co.uk/b", ""]
    assert list(map(site, urls)) == ["news.bbc.co.uk", "bbc.co.uk", "guardian.co.uk", ""]
