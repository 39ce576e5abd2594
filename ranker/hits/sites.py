"""What a hit's address says."""

import re

_SYNTAX = re.compile(r"\.\w{2,4}\b")


def address_words(url: str) -> str:
    return _SYNTAX.sub(" ", _bare(url).replace("/index.", "."))


def site(url: str) -> str:
    """`news.bbc.co.uk` for `https://news.bbc.co.uk/sport`."""
    return _bare(url).partition("/")[0]


def _bare(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.")
