"""Other ways to write a name that the dictionary lacks: "Mr. Penn" is "Penn", and "Orvale Corp" is "Orvale"."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from namesake.indexer.store.records import Profile
from namesake.indexer.text.analysis import name_key
from namesake.indexer.wiki.names import short_name
from namesake.ranker.candidates.generation import Candidates, Variation
from namesake.ranker.kb.corpus import Corpus

_LISTS = tomllib.loads(Path(__file__).with_name("affixes.toml").read_text("utf-8"))
ARTICLES, HONORIFICS, LEGAL_FORMS, WEEKDAYS, _CONJUNCTIONS = (
    frozenset(f"{_LISTS[kind]} {_LISTS[kind].upper()}".split())
    for kind in ("articles", "honorifics", "legal_forms", "weekdays", "conjunctions")
)
DESCRIPTIONS: list[str] = _LISTS["descriptions"]
_RESPELLINGS = [
    (re.compile(r" ?& ?"), " and "),
    (re.compile(r" and "), " & "),
    (re.compile(r"['’]s\b"), ""),
    (re.compile(r"\b([^\W\d]+(?=\d)|[DO](?=[A-Z][a-z]))"), r"\1 "),
    (re.compile(r"\bSaint "), "St. "),
    (re.compile(r"\bSt\.? "), "Saint "),
    (re.compile(r"(?<=\b\w)\. ?(?=\w\b)|(?<=\w)[-'’](?=\w)"), ""),
]
_MOST_PERSONAL_WORDS = 4


class Core(NamedTuple):
    """A name without the words that text adds to it."""

    words: Sequence[str]
    type: str
    """What those words show the name to be: "person", "organisation" or ""."""


class Variant(NamedTuple):
    name: str
    type: str = ""
    opening: str = ""
    """What the title must start with, where the variant has lost the given name or its initial."""

    def admits(self, profile: Profile) -> bool:
        """An entity's type can be wrong, so only one that plainly contradicts the name's rules it out."""
        if self.opening:
            return profile.type == "person" and name_key(short_name(profile.title)).startswith(self.opening)
        if self.type == "person":
            return profile.type in ("person", "other")
        return not self.type or (profile.proper and profile.type not in ("person", "place", "date", "event"))


def is_honorific(word: str) -> bool:
    return word.rstrip(".") in HONORIFICS


@lru_cache(10_000)
def core(name: str) -> Core:
    words, type_ = name.split(), ""
    if len(words) > 1 and words[0] in ARTICLES:
        del words[0]
    while len(words) > 1 and ((last := words[-1].replace(".", "")) in LEGAL_FORMS or (type_ and last in _CONJUNCTIONS)):
        words, type_ = [*words[:-2], words[-2].rstrip(",")], "organisation"
    while len(words) > 1 and type_ != "organisation" and is_honorific(words[0]):
        words, type_ = words[1:], "person"
    return Core(words, type_)


def variants(name: str) -> Iterator[Variant]:
    """The closest first."""
    words, type_ = core(name)
    bare = " ".join(words)
    if type_ == "organisation":
        yield from (Variant(f"{bare} {form}") for form in _LISTS["usual_legal_forms"].split())
    yield Variant(bare, type_)
    yield Variant(f"The {bare}", type_)
    yield from (Variant(pattern.sub(other, bare), type_) for pattern, other in _RESPELLINGS if pattern.search(bare))
    if type_ != "organisation" and 1 < len(words) <= _MOST_PERSONAL_WORDS and all(word[0].isupper() for word in words):
        given = name_key(words[0])
        if len(words) > 2:
            yield Variant(f"{words[0]} {words[-1]}", "person", given)
        yield Variant(words[-1], "person", given[:1] if words[0].endswith(".") else f"{given} ")


def written_candidates(corpus: Corpus, names: Sequence[str], pruned: bool = False) -> list[Candidates]:
    """Each name's candidates or, if the dictionary lacks it, those of its closest variant that has any."""
    return corpus.cached("pruned" if pruned else "written", names, partial(_closest, corpus, pruned))


def _closest(corpus: Corpus, pruned: bool, names: Sequence[str]) -> list[Candidates]:
    found = dict(
        zip(names, corpus.retriever.fetch(names, loose=True, pruned=pruned, at_hand=corpus.last_lookup), strict=True)
    )
    options = {
        name: [variant for variant in chain(_with_legal_forms(each), variants(name)) if variant.name != name]
        for name, each in found.items()
        if each.variation
    }
    wanted = [variant.name for own in options.values() for variant in own]
    others = dict(zip(wanted, corpus.candidates(wanted), strict=True))
    for name, own in options.items():
        admitted = (_admitted(others[variant.name], variant) for variant in own if others[variant.name].profiles)
        # Among equals `max` takes the first.
        found[name] = max([found[name], *admitted], key=lambda each: (each.in_dictionary, bool(each.profiles)))
    return [found[name] for name in names]


def _with_legal_forms(candidates: Candidates) -> Iterator[Variant]:
    """A catalogue titles "Orvale Inc." what a text calls "Orvale"."""
    for title in (short_name(profile.title) for profile in candidates.profiles):
        words, type_ = core(title)
        if type_ == "organisation" and name_key(" ".join(words)) == name_key(candidates.name):
            yield Variant(title)


def _admitted(candidates: Candidates, variant: Variant) -> Candidates:
    kept = [place for place, profile in enumerate(candidates.profiles) if variant.admits(profile)]
    admitted = candidates.only(kept)
    if variant.opening:
        return replace(admitted, variation=Variation.PERSONAL)
    return replace(admitted, variation=Variation.AFFIX if admitted.in_dictionary else Variation.PART)
