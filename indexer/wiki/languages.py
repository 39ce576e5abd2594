"""What a dump does not say about its own wikitext. The facts are in `languages.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

import msgspec
import Stemmer
from msgspec import Struct
from msgspec.structs import astuple

EntityType = Literal["person", "organisation", "place", "work", "product", "event", "date", "other"]
TYPES: tuple[str, ...] = get_args(EntityType)


class Conventions(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Names ignore case. In those of templates and categories, `*` stands for any text."""

    disambiguation: tuple[str, ...] = ()
    """Templates that mark a disambiguation page."""
    see_also: tuple[str, ...] = ()
    """Headings under which a disambiguation page lists other names than its own."""
    inline: tuple[tuple[str, str], ...] = ()
    """Templates that are part of a sentence, each with its wikitext; `$1` is the first argument."""
    citations: tuple[str, ...] = ()
    """Templates whose links say nothing about the page."""
    category_redirect: tuple[str, ...] = ()
    hidden_category: tuple[str, ...] = ()
    """Templates that mark a maintenance category."""
    maintenance: tuple[str, ...] = ()
    """Names of maintenance categories."""
    redirect: tuple[str, ...] = ()
    """Keywords, without the `#`."""
    file: tuple[str, ...] = ()
    category: tuple[str, ...] = ()
    other_namespaces: tuple[str, ...] = ()
    articles: tuple[str, ...] = ()
    """Namespaces that hold articles, besides the main one."""
    no_articles: tuple[str, ...] = ()
    """Namespaces that hold none, although their numbers are those of a wiki's own namespaces."""
    interwiki: tuple[str, ...] = ()
    language_links: tuple[str, ...] = ()
    link_trail: tuple[str, ...] = ()
    """Letters, or ranges of them, that join the link before them: `[[mill]]s`."""
    capitals: tuple[tuple[str, str], ...] = ()
    """Letters whose capital is not Unicode's default, each with that capital."""
    types: tuple[tuple[str, EntityType], ...] = ()
    """Nouns of the wiki's own, each with the type of entity that it names."""

    def __add__(self, other: "Conventions") -> "Conventions":
        return Conventions(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


@cache
def _languages() -> dict[str, Conventions]:
    table = tomllib.loads(files(__package__).joinpath("languages.toml").read_text("utf-8"))
    return msgspec.convert(table, dict[str, Conventions])


@cache
def conventions_of(language: str, wikimedia: bool = False) -> Conventions:
    """Those of every wiki, of the language, and of Wikimedia's wikis."""
    tables = [base_language(language), *(["wikimedia"] if wikimedia else [])]
    return sum((_languages().get(table, Conventions()) for table in tables), _languages()["all"])


@cache
def stemmer_of(language: str) -> str | None:
    """Snowball knows its algorithms by their language codes too."""
    code = base_language(language)
    try:
        Stemmer.Stemmer(code)
    except (KeyError, UnicodeEncodeError):
        return None
    return code


def base_language(language: str) -> str:
    """`en` for `en-GB` and for Simple English."""
    code = language.lower().replace("_", "-").partition("-")[0]
    return {"simple": "en", "nb": "no", "nn": "no"}.get(code, code)
