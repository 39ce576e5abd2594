import pytest

from namesake.indexer.wiki.languages import Conventions
from namesake.indexer.wiki.pages import Kind
from namesake.indexer.wiki.site import Site
from namesake.indexer.wiki.titles import split_qualifier
from namesake.indexer.wikitext import parse_page


@pytest.mark.parametrize(
    ("wikitext", "targets", "to_section"),
    [
        ("#WEITERLEITUNG [[Orvale]]", ["Orvale"], False),
        ("#redirect[[Orvale#Mill]]\n[[Category:Mills]]", ["Orvale"], True),
        ("\n#перенаправление: [[ port_Orvale |x]]", ["Port Orvale"], False),
        ("#REDIRECT [[Penn&#39;s Mill#]]", ["Penn's Mill"], False),
        ("#REDIRECT [[:Category:Mills]]", [], False),
        ("#REDIRECT [[wikt:tern]]", [], False),
    ],
)
def test_redirects(wikitext, targets, to_section):
    page = parse_page(Site(), "Orwal", wikitext)
    assert (page.kind, page.targets, page.to_section) == (Kind.REDIRECT, targets, to_section)
    assert not page.categories and not page.links


def test_a_numbered_list_is_no_redirect():
    assert parse_page(Site(), "Ports", "#Port [[Orvale]]\n#REDIRECT [[Kent]]").kind is Kind.ARTICLE


def test_a_disambiguation_page_lists_the_bearers_of_its_name():
    page = parse_page(
        Site(),
        "Orvale (disambiguation)",
        "[[Port Orvale]] is a [[port]]. Orvale may also mean:\n"
        "* [[Orvale, Kent]], a town in [[England]]\n"
        "* ''[[Tern (ship)|Tern]]'', once called so\n"
        "* A [[novel]] by Penn, [[Orvale (novel)]]\n"
        '* "Orvale", a song by [[The Gulls]]\n'
        "== See also ==\n* [[Orwell]]\n{{geodis}}",
    )
    assert page.kind is Kind.DISAMBIGUATION
    assert page.targets == ["Port Orvale", "Orvale, Kent", "Tern (ship)", "Orvale (novel)"]


@pytest.mark.parametrize(
    ("language", "mark", "kind"),
    [
        ("en", "__DISAMBIG__", Kind.DISAMBIGUATION),
        ("en", "{{ human name_disambiguation |Penn}}", Kind.DISAMBIGUATION),
        ("en", "{{Surname}}", Kind.DISAMBIGUATION),
        ("de", "{{Begriffsklärung}}", Kind.DISAMBIGUATION),
        ("ja", "{{aimai}}", Kind.DISAMBIGUATION),
        ("nl", "{{dp}}", Kind.DISAMBIGUATION),
        ("en", "{{dp}}", Kind.ARTICLE),
        ("en", "{{Disambiguation needed}} {{About|a|b}} {{Other uses}}", Kind.ARTICLE),
        ("en", "{{Other uses|Orvale (disambiguation)}} {{Italic disambiguation}}", Kind.ARTICLE),
        ("en", "<!-- {{dab}} --> <nowiki>{{dab}} __DISAMBIG__</nowiki>", Kind.ARTICLE),
    ],
)
def test_marks_of_disambiguation(language, mark, kind):
    assert parse_page(Site(language=language), "Orvale", f"* [[Orvale, Kent]]\n{mark}").kind is kind


def test_a_wiki_can_name_its_own_templates():
    site = Site(own=Conventions(disambiguation=("Fork",), inline=(("Who", "[[$1 (crew)|$as]]"),)))
    assert parse_page(site, "Orvale", "{{fork}}").kind is Kind.DISAMBIGUATION
    page = parse_page(site, "Tern", "{{who|Ana|as=the mate}} sails.")
    assert (page.text, page.links) == ("the mate sails.", [("Ana (crew)", 0, 8)])


@pytest.mark.parametrize(
    ("title", "wikitext", "hidden", "targets"),
    [
        ("Mills", "[[Category:Works]]", False, []),
        ("Mills", "__HIDDENCAT__", True, []),
        ("Mills", "{{Tracking category}}", True, []),
        ("Mill stubs", "", True, []),
        ("Mills", "{{Category redirect|Category:water mills}}", False, ["Water mills"]),
        ("Mills", "{{category redirect|1=Mills: Kent}}", False, ["Mills: Kent"]),
        ("Mills", "#REDIRECT [[:Category:Works]]", False, ["Works"]),
    ],
)
def test_category_pages(title, wikitext, hidden, targets):
    page = parse_page(Site(), title, wikitext, Kind.CATEGORY)
    assert (page.kind, page.hidden, page.targets) == (Kind.CATEGORY, hidden, targets)


def test_maintenance_categories_are_known_by_name():
    topical = ["Living people", "Articles of the Constitution", "Ships that went missing"]
    names = [*topical, "Articles lacking sources from June 2009", "Wikipedia:Lesenswert"]
    wikitext = "".join(f"[[Category:{name}]]" for name in names)
    assert parse_page(Site(language="de"), "Tern", wikitext).categories == topical


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("Tern (ship)", ("Tern", "ship")),
        ("Tern (Live) (album)", ("Tern (Live)", "album")),
        ("水星（惑星）", ("水星", "惑星")),
        ("(Tern)", ("(Tern)", "")),
        ("Iron(III)", ("Iron(III)", "")),
    ],
)
def test_qualifiers(title, parts):
    assert split_qualifier(title) == parts


@pytest.mark.parametrize(
    ("language", "stemmer"), [("en-GB", "en"), ("pt_BR", "pt"), ("nb", "no"), ("ja", None), ("pap", None), ("ру", None)]
)
def test_stemmers(language, stemmer):
    assert Site(language=language).stemmer == stemmer
