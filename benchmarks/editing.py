"""Corrections and suggestions on the Game of Thrones wiki, and corrections on SemEval's web hits.

python -m benchmarks.editing DATA [CLUSTER_KB]

It builds its KBs in a temporary folder. With CLUSTER_KB, an unused http(s)://host:9200/NAME, it times that store too.
"""

import argparse
import random
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import namesake
from benchmarks.commands import drop_kb, milliseconds
from benchmarks.linkers import Row
from benchmarks.peers import report
from fitting.carry_over import Link, answer, held_out_links, linked, web_mentions
from namesake.indexer.store import open_store
from namesake.indexer.text.analysis import name_key

_CAST = (
    "Tyrion Lannister, Jon Snow, Daenerys Targaryen, Cersei Lannister, Sansa Stark, Arya Stark, Jaime Lannister,"
    " Jorah Mormont, Samwell Tarly, Theon Greyjoy, Petyr Baelish, Varys, Brienne of Tarth, Davos Seaworth, Bran Stark,"
    " Sandor Clegane, Tywin Lannister, Joffrey Baratheon, Catelyn Stark, Eddard Stark"
)
MAIN_CHARACTERS = _CAST.split(", ")


def with_fewer_words(link: Link) -> Link:
    """A similar text. The words next to the name are among those that go."""
    before = " ".join([*link.text[: link.start].split()[-2::-2][::-1], ""])
    after = " ".join(["", *link.text[link.end :].split()[1::2]])
    return Link(before + link.span.name + after, len(before), len(before) + len(link.span.name), link.entity)


def corrections(kb: str, links: list[Link]) -> Row:
    """Of each name's mentions, the first that is linked wrongly is corrected."""
    linker, corrected = namesake.load(kb), dict[str, Link]()

    def are_right(links: list[Link]) -> list[bool]:
        return [answer(mention) == link.entity for link, mention in zip(links, linked(linker, links), strict=True)]

    before = are_right(links)
    for link, is_right in zip(links, before, strict=True):
        if not is_right and name_key(link.span.name) not in corrected:
            with suppress(namesake.InputError):  # The link cuts a word.
                linker.correct(link.text, (link.start, link.end), link.entity)
                corrected[name_key(link.span.name)] = link
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for link, old, new in zip(links, before, are_right(links), strict=True):
        own = corrected.get(name_key(link.span.name))
        kind = "other names" if own is None else "corrected" if own == link else "other mentions of their names"
        counts[kind].update(mentions=1, right_before=old, mended=new > old, broken=new < old)
    shortened = are_right(list(map(with_fewer_words, corrected.values())))
    counts["corrected, with every other word dropped"].update(mentions=len(shortened), right=sum(shortened))
    return dict(counts)


def suggestions(kb: str) -> Row:
    linker, shuffled = namesake.load(kb), random.Random(0)

    def misspelt(name: str) -> str:
        """Eight letters, of which two neighbours are swapped."""
        at = shuffled.randrange(len(name.split()[0][:8]) - 1)
        return (name[:at] + name[at + 1] + name[at] + name[at + 2 :])[:8]

    calls = {
        "suggest, 4 letters": (linker.suggest, [name[:4] for name in MAIN_CHARACTERS]),
        "suggest, 8 letters with a typo": (linker.suggest, list(map(misspelt, MAIN_CHARACTERS))),
        "lookup, 4 letters": (linker.lookup, [name[:4] for name in MAIN_CHARACTERS]),
        "lookup, whole name": (linker.lookup, MAIN_CHARACTERS),
    }
    linker.suggest("warm up")
    results = {}
    for label, (call, typed) in calls.items():
        # Each text is asked once, so no cache answers.
        time = milliseconds(partial(lambda call, texts: call(next(texts)), call, cycle(typed)), runs=len(typed))
        tops = [[each.title for each in call(text)[:5]] for text in typed]
        results[label] = {"of 20 in the top five": sum(map(list.__contains__, tops, MAIN_CHARACTERS)), "ms": time}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("cluster_kb", nargs="?")
    arguments = parser.parse_args()
    dump = [str(arguments.data / "wikis" / "gameofthrones-pages-articles.xml.bz2")]
    with TemporaryDirectory() as wiki, TemporaryDirectory() as senses:
        namesake.index(dump, wiki)
        namesake.index(arguments.data / "semeval" / "entities.jsonl", senses)
        results = {
            "suggestions, folder": suggestions(wiki),
            "corrections, wiki": corrections(wiki, held_out_links(wiki)),
            "corrections, web hits": corrections(senses, web_mentions(arguments.data / "semeval")),
        }
    if kb := arguments.cluster_kb:
        if open_store(kb).versions():
            parser.error("CLUSTER_KB must be unused, since it is deleted afterwards.")
        try:
            namesake.index(dump, kb)
            results["suggestions, cluster"] = suggestions(kb)
        finally:
            drop_kb(kb)
    report(results)


if __name__ == "__main__":
    main()
