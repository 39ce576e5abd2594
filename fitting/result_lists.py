"""Labelled result lists of many kinds: public sets of web hits, and lists made from a wiki's unseen articles."""

import json
import random
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from namesake import building
from namesake.indexer.files import read_jsonl
from namesake.indexer.wiki.names import short_name
from namesake.indexer.wiki.pages import Link, Page

UNKNOWN = "?"
"""A label that teaches nothing."""

_SNIPPETS = 80, 170, 300
"""Characters on each side of the name."""
_DOCUMENT = 6_000
_MOST_HITS = 100
_SYLLABLES = ["or", "val", "pen", "tam", "qui", "lom"]
_PERSON = re.compile(r"[^.]{0,80}\([^)]*(?:born|\d{4} ?[–-])")


class Label(NamedTuple):
    namesake: str
    """Hits about one namesake share it. Empty: none of the labelled namesakes."""
    entity: str | None
    """The title in the list's KB; None if the KB lacks it."""


@dataclass(frozen=True)
class ResultList:
    source: str
    """The set whose labels it has."""
    kind: str
    kb: str
    query: str
    hits: list[dict[str, Any]]
    labels: list[Label]

    def only(self, positions: Sequence[int]) -> "ResultList":
        return replace(self, hits=[self.hits[p] for p in positions], labels=[self.labels[p] for p in positions])


class Use(NamedTuple):
    """A link, with its article."""

    page: Page
    link: Link

    @property
    def name(self) -> str:
        return self.page.text[self.link.start : self.link.end]

    def snippet(self, reach: int) -> dict[str, str]:
        before, after = self.page.text[: self.link.start][-reach:], self.page.text[self.link.end :][:reach]
        return {"text": before.rpartition("\n")[2] + self.name + after.partition("\n")[0]}

    def document(self) -> dict[str, str]:
        start = 0 if self.link.end < _DOCUMENT else self.link.start - _DOCUMENT // 2
        return {"title": self.page.title, "text": self.page.text[start : start + _DOCUMENT]}


def built(folder: Path, name: str, sources: Sequence[Path]) -> str:
    """A KB in `folder`, unless it is there already."""
    if not (folder / name).exists():
        building.index(list(map(str, sources)), folder / name)
    return str(folder / name)


def web_lists(data: Path, source: str, kb: str) -> Iterator[ResultList]:
    """AMBIENT and SemEval label every hit of a listed sense. The unlabelled pages of `people` are undecided."""
    for row in read_jsonl(next((data / source).glob("queries.*")), dict[str, Any]):
        gold = [row["gold"].get(hit["id"]) for hit in row["hits"]]
        labels = [Label(each or UNKNOWN, None) if source == "people" else Label(each or "", each) for each in gold]
        yield ResultList(source, source, kb, row["query"], row["hits"], labels)


def on_the_wiki(lists: Sequence[ResultList], kb: str, titles: set[str]) -> Iterator[ResultList]:
    """The same web hits against a wiki, which describes few of their senses."""
    senses = tomllib.loads(Path(__file__).with_name("senses_in_sample.toml").read_text("utf-8"))
    for each in lists:
        if (known := senses[each.source].get(each.query)) is not None:
            sizes, labels = Counter(each.labels), []
            for label in each.labels:
                title = known.get(label.namesake.rpartition(" ")[2].rstrip(")"))
                doubtful = not label.namesake or sizes[label] < 2 or title == UNKNOWN
                labels.append(Label(label.namesake, UNKNOWN if doubtful else title if title in titles else None))
            yield replace(each, kind=f"{each.source} on a wiki", kb=kb, labels=labels)


def in_no_kb(lists: Sequence[ResultList], stranger: str) -> Iterator[ResultList]:
    """The same web hits against a KB that lacks their names."""
    for each in lists:
        labels = [label._replace(entity=None) for label in each.labels]
        yield replace(each, kind="web in no KB", kb=stranger, labels=labels)


def in_small_catalogues(
    lists: Sequence[ResultList], data: Path, folder: Path, chance: random.Random
) -> Iterator[ResultList]:
    """The same web hits against a catalogue of a few of their senses, as a user's own would be."""
    for source in sorted({each.source for each in lists}):
        senses = [
            sense for sense in read_jsonl(data / source / "entities.jsonl", dict[str, Any]) if chance.random() < 0.3
        ]
        kb, titles = _catalogue(folder, f"some-of-{source}", senses), {sense["title"] for sense in senses}
        for each in (each for each in lists if each.source == source):
            labels = [label if label.entity in titles else label._replace(entity=None) for label in each.labels]
            yield replace(each, kind="web in a small catalogue", kb=kb, labels=labels)


def link_lists(articles: Sequence[Page], kb: str, titles: set[str], chance: random.Random) -> Iterator[ResultList]:
    """The links that show one name, as snippets and as whole articles. The KB has seen none of `articles`."""
    by_name: dict[str, dict[tuple[str, str], Use]] = defaultdict(dict)
    by_surname: dict[str, dict[tuple[str, str], Use]] = defaultdict(dict)
    by_first_word: dict[str, dict[tuple[str, str], Use]] = defaultdict(dict)
    for use in _uses(articles):
        target = use.link.target
        # Another missing page could be a missing redirect.
        if target in titles or (target != use.name and short_name(target) == use.name):
            by_name[use.name].setdefault((use.page.title, target), use)
        if re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", use.name) and use.name == target:
            for by_word, word in zip((by_first_word, by_surname), use.name.split(), strict=True):
                by_word[word].setdefault((use.page.title, target), use)

    def lists(
        kind: str, named: dict[str, dict[tuple[str, str], Use]], several: bool, count: int
    ) -> Iterator[ResultList]:
        names = [
            name
            for name, uses in named.items()
            if len(uses) >= 5 and len(name) > 2 and name[0].isalpha() and several == (len({t for _, t in uses}) > 1)
        ]
        for name in chance.sample(names, min(count, len(names))):
            uses = _balanced(list(named[name].values()), chance.choice([8, 20, _MOST_HITS]), chance)
            labels = [Label(use.link.target, use.link.target if use.link.target in titles else None) for use in uses]
            reach = chance.choice(_SNIPPETS)
            hits = [use.document() if kind == "articles" else use.snippet(reach) for use in uses]
            yield ResultList("wiki", kind, kb, name, hits, labels)

    yield from lists("links", by_name, True, 600)
    yield from lists("links of one sense", by_name, False, 200)
    yield from lists("articles", by_name, True, 120)
    yield from lists("articles", by_name, False, 60)
    yield from lists("surnames", by_surname, True, 100)
    yield from lists("first words", by_first_word, True, 60)


def people_lists(articles: Sequence[Page], stranger: str, folder: Path, chance: random.Random) -> Iterator[ResultList]:
    """Articles on up to dozens of people, who are all given one name. Some lists have a catalogue of most of them."""
    people = {page.title: page for page in articles if _PERSON.match(page.text) and 0 < page.title.count(" ") < 3}
    by_person: dict[str, dict[str, Use]] = defaultdict(dict)
    for use in _uses(articles):
        if use.link.target in people:
            by_person[use.link.target].setdefault(use.page.title, use)
    persons = sorted(by_person)
    entries, catalogued = [], []
    for number, syllables in enumerate(product(_SYLLABLES, repeat=3)):
        # Drawn by their number of articles, so that a few people have most hits.
        chosen = chance.choices(persons, [len(by_person[p]) ** 0.7 for p in persons], k=chance.choice([2, 5, 12, 35]))
        uses = _balanced([use for p in dict.fromkeys(chosen) for use in by_person[p].values()], _MOST_HITS, chance)
        name, reach = f"Maren {''.join(syllables).title()}", chance.choice(_SNIPPETS)
        shown = [use.snippet(reach) if number % 3 == 0 else use.document() for use in uses]
        hits = [{k: _renamed(v, use, name) for k, v in hit.items()} for use, hit in zip(uses, shown, strict=True)]
        listed = {
            p: f"{name} ({n})" for n, p in enumerate(dict.fromkeys(chosen)) if number % 2 and chance.random() < 0.7
        }
        for person, title in listed.items():
            text = people[person].text[: chance.choice([120, 300, 1_000])]
            entries.append({"title": title, "text": _renamed(text, next(iter(by_person[person].values())), name)})
        labels = [Label(use.link.target, listed.get(use.link.target)) for use in uses]
        if listed:
            catalogued.append(ResultList("wiki", "people in a catalogue", "", name, hits, labels))
        else:
            yield ResultList("wiki", "people in no KB", stranger, name, hits, labels)
    kb = _catalogue(folder, "people", entries)
    yield from (replace(each, kb=kb) for each in catalogued)


def among_others(lists: Sequence[ResultList], chance: random.Random) -> Iterator[ResultList]:
    """As a search for any of a query's words gives them: among many hits of the same kind that lack the name."""
    for each in lists:
        alike = [other for other in lists if other.kind == each.kind and other.query != each.query]
        others = [
            (hit, Label(other.query, None))
            for other in chance.sample(alike, min(len(alike), 12))
            for hit in other.hits[: chance.choice([1, 3, 12])]
            if each.query.lower() not in str(hit).lower()
        ]
        named = [n for n, hit in enumerate(each.hits) if each.query.lower() in str(hit).lower()]
        own = each.only(named[: chance.choice([4, 10, 30])])
        hits, labels = [hit for hit, _ in others], [label for _, label in others]
        yield replace(own, kind="among others", hits=own.hits + hits, labels=own.labels + labels)


def shorter(lists: Sequence[ResultList], chance: random.Random) -> Iterator[ResultList]:
    """Short pages of the same hits, some with their titles or texts alone, and some with hits of other queries."""
    for each in lists:
        field = chance.choice(["title", "text", "", ""]) if each.source != "wiki" else ""
        hits = [{field: hit.get(field, "")} for hit in each.hits] if field else each.hits
        sizes = Counter(label.namesake for label in each.labels)
        # A field that lacks the name may say nothing of the hit's namesake.
        usable = [
            position
            for position, label in enumerate(each.labels)
            if label.namesake not in ("", UNKNOWN)
            and (not field or each.query.lower() in hits[position][field].lower())
        ]
        usable.sort(key=lambda position: chance.expovariate(sizes[each.labels[position].namesake] ** -0.3))
        short = replace(each, kind="short", hits=hits).only(usable[: chance.choice([0, 1, 2, 2, 3, 3, 4, 6, 10, 20])])
        others = [
            other for other in chance.sample(lists, chance.choice([0, 0, 1, 1, 2, 5])) if other.query != each.query
        ]
        strays = [
            {key: text[: chance.choice([0, 40, 200, 6_000])] for key, text in chance.choice(other.hits).items()}
            for other in others
        ]
        if hits := short.hits + strays:
            yield replace(short, hits=hits, labels=short.labels + [Label(other.query, None) for other in others])


def _catalogue(folder: Path, name: str, entries: Sequence[dict[str, Any]]) -> str:
    """It is named after its content, so that one from an earlier run is not mistaken for it."""
    lines = "".join(json.dumps(entry) + "\n" for entry in entries)
    path = folder / f"{name}-{crc32(lines.encode()):08x}.jsonl"
    path.write_text(lines)
    return built(folder, path.stem, [path])


def _uses(articles: Sequence[Page]) -> Iterator[Use]:
    return (Use(page, link) for page in articles for link in page.links)


def _balanced(uses: list[Use], size: int, chance: random.Random) -> list[Use]:
    """A sample in which a rare namesake is less rare, as on an engine's first page."""
    sizes = Counter(use.link.target for use in uses)
    return sorted(uses, key=lambda use: chance.expovariate(sizes[use.link.target] ** -0.5))[:size]


def _renamed(text: str, use: Use, name: str) -> str:
    real = short_name(use.link.target)
    (first, *_, last), (given, surname) = real.split() * 2, name.split()
    names = {real: name, use.name: name, first: given} | {last: surname} | {use.name: name}
    return re.sub(
        rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b", lambda m: names[m[0]], text
    )
