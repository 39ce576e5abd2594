"""Which names of a text could be short for which others."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from itertools import islice

from namesake.indexer.text.analysis import name_key
from namesake.ranker.candidates.variants import ARTICLES, core
from namesake.ranker.features.contexts import Span

_DEFINITION = re.compile(r"""\.?,? ?\((?:the |or )?["“']?([^\W\d][\w.&]{1,9})["”']?\)""")
_LONGEST_ACRONYM = 6
_CAPITALS = re.compile(rf"[A-Z](?<![\w&.-].)[A-Z]{{1,{_LONGEST_ACRONYM - 1}}}(?![\w&-])")
_REACH = 20_000
_MOST_LONG_FORMS, _MOST_COMPARED = 8, 500


class Relation(StrEnum):
    SAME = "same"
    """But for an honorific, an article or a legal form."""
    LAST = "last"
    FIRST = "first"
    ACRONYM = "acronym"
    LETTERS = "letters"
    """Capitals that stand in the long form in order, as "VW" does in "Volkswagen"."""
    DEFINED = "defined"
    """An acronym in brackets after its long form."""
    ABBREVIATION = "abbreviation"
    """"Mich." after a town whose title ends in ", Michigan"."""


@lru_cache(100_000)
def short_forms(name: str) -> dict[str, Relation]:
    """The keys of the names that could be short for this one. An acronym's is in capitals, as "Us" is none."""
    written = core(name).words
    words = _core_key(name).split()
    forms = {" ".join(words[:size]): Relation.FIRST for size in range(1, len(words))}
    forms |= {" ".join(words[size:]): Relation.LAST for size in range(1, len(words))}
    for each in (written, name.split()):
        parts = [part for word in each for part in word.split("-") if part]
        for initials in ([part[0] for part in parts], [part[0] for part in parts if part[0].isupper()]):
            if len(initials) > 1:
                forms["".join(initials).upper()] = Relation.ACRONYM
    return forms | ({" ".join(words): Relation.SAME} if len(written) < len(name.split()) else {})


def long_forms(spans: Iterable[Span]) -> dict[str, dict[str, Relation]]:
    """For each name among the spans of one text that could be short for others: those, the earliest first."""
    by_key: dict[str, dict[str, Relation]] = defaultdict(dict)
    defined: dict[str, str] = {}
    names: dict[str, None] = {}
    for span in spans:
        if (name := span.name) not in names:
            names[name] = None
            for key, relation in short_forms(name).items():
                if len(by_key[key]) < _MOST_LONG_FORMS:
                    by_key[key][name] = relation
        if (
            (match := _DEFINITION.match(span.text, span.end))
            and not match[1][1:].islower()
            and abbreviates(match[1], name)
        ):
            defined.setdefault(match[1], name)
    found = {
        name: {defined[name]: Relation.DEFINED} if name in defined else _related(name, by_key, names) for name in names
    }
    return {name: forms for name, forms in found.items() if forms}


def with_acronyms(text: str, found: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The spans `found`, and the capitals that could be short for one of them, which no dictionary need have."""
    names, added = {text[start:end] for start, end in found[:_MOST_COMPARED] if end - start > _LONGEST_ACRONYM}, []
    starts, is_short = (
        [start for start, _ in found],
        cache(lambda short: any(abbreviates(short, each) for each in names if short[0] in each)),
    )
    for match in _CAPITALS.finditer(text):
        earlier = bisect_left(starts, match.end())
        if earlier and found[earlier - 1][1] <= match.start() and is_short(match[0]):
            added.append(match.span())
    return sorted([*found, *added])


def words_before(span: Span) -> list[str]:
    """The capitalised words that stand right before earlier uses of the name: "Ada", for a "Penn" after "Ada Penn"."""
    bare = " ".join(core(span.name).words)
    pieces = span.text[max(span.start - _REACH, 0) : span.start].split(f" {bare}")[:-1] if bare[:1].isupper() else []
    return [word for piece in pieces for word in piece[-30:].split()[-1:] if word[0].isupper()]


def abbreviates(short: str, long: str) -> bool:
    """The letters of `short` stand in `long` in order, from its first on (Schwartz and Hearst, 2003)."""
    letters, whole = name_key(short).replace(" ", ""), name_key(long)
    start = whole.find(f" {letters[:1]}") + 1 if long.partition(" ")[0] in ARTICLES else 0
    rest = iter(whole[start:])
    return 1 < len(letters) < len(whole) and letters[0] == whole[start] and all(each in rest for each in letters)


@lru_cache(100_000)
def _core_key(name: str) -> str:
    return name_key(" ".join(core(name).words))


def _related(name: str, by_key: dict[str, dict[str, Relation]], names: Iterable[str]) -> dict[str, Relation]:
    key = _core_key(name)
    found = by_key.get(key, {})
    if name.isupper():
        found = found | by_key.get(key.replace(" ", "").upper(), {})
    if not found and name.isupper() and name.isalpha():
        others = (each for each in islice(names, _MOST_COMPARED) if each[0] == name[0] and abbreviates(name, each))
        found = dict.fromkeys(islice(others, _MOST_LONG_FORMS), Relation.LETTERS)
    return {long: relation for long, relation in found.items() if len(long) > len(name)}
