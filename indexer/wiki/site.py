"""The facts about one wiki that reading it, and linking to it, depend on."""

import re
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import force_setattr

from namesake.indexer.wiki import titles
from namesake.indexer.wiki.languages import Conventions, conventions_of, stemmer_of

ARTICLES, FILES, CATEGORIES = 0, 6, 14
"""MediaWiki's namespace numbers."""

_OWN_NAMESPACES = (range(100, 200, 2), range(3000, 5000, 2))
"""The numbers that MediaWiki leaves to each wiki. The odd ones are talk pages."""
_WIKIMEDIA = re.compile(
    r"https?://[^/]*\b(?:wik(?:ipedia|tionary|ibooks|inews|iquote|isource|iversity|ivoyage|imedia|idata)|mediawiki)\.org/"
)


class Site(Struct, frozen=True):
    name: str = ""
    language: str = "en"
    article_path: str | None = None
    """What a title follows in the address of its page."""
    capitalised: bool = True
    """Whether `tern` and `Tern` are one title."""
    is_wiki: bool = True
    """A catalogue is none: its titles, such as `C#` or `snake_case`, stay as they are."""
    namespaces: tuple[tuple[str, int], ...] = ()
    own: Conventions = Conventions()
    """What the wiki's settings add to the conventions of its language."""
    stemmer: str | None = ""
    """The Snowball algorithm, or None. By default the language's. A KB keeps it, as a later Snowball may know more."""

    def __post_init__(self) -> None:
        if self.stemmer == "":
            force_setattr(self, "stemmer", stemmer_of(self.language))

    @property
    def is_wikimedia(self) -> bool:
        return bool(_WIKIMEDIA.match(self.article_path or ""))

    @property
    def conventions(self) -> Conventions:
        return conventions_of(self.language, self.is_wikimedia or not self.namespaces) + self.own

    @property
    def article_namespaces(self) -> list[str]:
        """Besides the main one. No dump says which they are, so unless the settings do, they are the wiki's own.

        Wikimedia's wikis use theirs for portals and drafts.
        """
        if self.own.articles or self.is_wikimedia:
            return [name for name in self.own.articles if name]
        excluded = {name.lower() for name in self.conventions.no_articles}
        own = [name for name, number in self.namespaces if any(number in numbers for numbers in _OWN_NAMESPACES)]
        return [name for name in own if name.lower() not in excluded]

    def normalise(self, title: str) -> str:
        if not self.is_wiki:
            return titles.tidy(title)
        title = titles.normalise(title)
        return titles.upper_first(title, conventions_of(self.language).capitals) if self.capitalised else title

    def url(self, title: str) -> str | None:
        return self.article_path and self.article_path + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
