"""Fit the weights that serve catalogues and small wikis: the ranker, the mention detector and the types of contexts.

python -m fitting.linker WIKI_KB [OTHER_WIKI_KB...]

WIKI_KB is a large English wiki's, and gives the tables of words. The networks learn from each KB's held-out links as
that KB sees them, and from the first one's as a catalogue of its entities' openings sees them.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import numpy as np
from msgspec import structs

from namesake import building
from namesake.indexer.progress import silent
from namesake.indexer.store import open_store
from namesake.indexer.store.passages import Passage
from namesake.indexer.store.protocol import batched
from namesake.indexer.store.records import decode_details, decode_profile
from namesake.ranker.arrays.runs import Runs
from namesake.ranker.features.affinity import Affinity
from namesake.ranker.features.lexicon import GROUPS
from namesake.ranker.features.retired import Retired
from namesake.ranker.features.table import Features, Table, group_of, joined
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.kb.live import LiveKnowledgeBase
from namesake.ranker.model.weights import SHIPPED, arrays_of
from namesake.ranker.training import held_out
from namesake.ranker.training.detection import Source, learn_detector, learn_shortlist, learn_usage
from namesake.ranker.training.examples import NIL, Example, at_most, examples_of, passages_of
from namesake.ranker.training.fitting import split
from namesake.ranker.training.network import fit_network
from namesake.ranker.training.spans import shortened

GENERAL_GROUPS = GROUPS.keys() - Retired.GROUPS - Affinity.GROUPS.keys()
"""Of features: all but those whose vectors a small KB cannot learn."""
LEFT_OUT = ("title.rest", "name.in_article", "name.has_title", "name.has_exact_title", "name.qualified")
"""Features that do not travel. The first two follow the KB's size through its idf. The others show that a sample
lacks a name's main page, and a catalogue has no such pages."""
CATALOGUE_LINKS, WIKI_LINKS = 40_000, 15_000
LISTED_SHARE = 0.9
"""Of the entities, which the catalogue lists. A link to any other is an example of NIL."""
AMBIGUOUS_NIL_SHARE = 1 / 3
"""Of the examples of NIL whose name has several entities, which are kept.

A catalogue that tells namesakes apart has most of them, and a sample of a wiki does not. With all of them, NIL beats
every one of twenty senses on a snippet. It was chosen on AMBIENT's hits.
"""
WITHOUT_VECTORS_SHARE = 0.2
"""Of the examples, which stand in for the languages that have no word vectors."""
USAGE_PASSAGES, SHORTLIST_PASSAGES = 250_000, 15_000
"""More than a build takes time for: words such as "yesterday" are common in news, and rare in a wiki."""


def open_kb(kb: str | Path) -> KnowledgeBase:
    return LiveKnowledgeBase(open_store(kb)).run(lambda knowledge: knowledge)


def write_catalogue(wiki: KnowledgeBase, examples: Sequence[Example], path: Path) -> set[str]:
    """The examples' candidates, half with their opening and half with one sentence. Returns their titles."""
    titles = set()
    for names in batched(sorted({example.name for example in examples}), 1_000):
        titles |= {profile.title for each in wiki.retriever.fetch(names, loose=True) for profile in each.profiles}
    listed = {title for title in titles if crc32(title.encode()) / 2**32 < LISTED_SHARE}
    with path.open("w", encoding="utf-8") as lines:
        for part in batched(sorted(listed), 1_000):
            for document in wiki.index.get(part):
                brief = crc32(document.title.encode()) % 2
                text = decode_profile(document.profile).description if brief else decode_details(document.details).text
                print(json.dumps({"title": document.title, "text": text}), file=lines)
    return listed


def as_catalogue_sees(passage: Passage, listed: set[str]) -> Passage:
    labels = [
        structs.replace(label, own_links=0)
        if label.entity in listed or label.entity is None
        else structs.replace(label, own_links=0, entity=None, namesake=True)
        for label in passage.labels
    ]
    # The catalogue has nothing from the passage, so its own entity may be a candidate.
    return structs.replace(passage, source=f"#{passage.source}", labels=labels)


def ranking_examples(source: Source, most: int, random: np.random.Generator) -> tuple[Features, np.ndarray]:
    examples = list(examples_of(shortened(passage, random) for passage in source.passages))
    chosen = held_out.choose(examples, random)
    batches = held_out.gather(source.corpus, at_most(len(chosen), chosen, random, most), random, silent)
    (pairs, mentions, runs), places = held_out.features_of(source.corpus, source.lexicon, batches, GENERAL_GROUPS)
    blind = random.random(len(runs)) < WITHOUT_VECTORS_SHARE

    ambiguous = runs.sum(pairs.column("name.known")) > 1
    kept = ~((places == NIL) & ambiguous) | (random.random(len(runs)) < AMBIGUOUS_NIL_SHARE)

    def rows(table: Table, owners: np.ndarray) -> Table:
        names = [name for name in table.names if not name.startswith(LEFT_OUT)]
        hidden = np.outer(blind[owners], [group_of(name) == "meaning" for name in names])
        return Table(names, (table.select(names) * ~hidden)[kept[owners]])

    return Features(rows(pairs, runs.owner), rows(mentions, np.arange(len(runs))), Runs(runs.sizes[kept])), places[kept]


def fit(wikis: Sequence[KnowledgeBase], folder: Path) -> dict[str, np.ndarray]:
    random, splits = np.random.default_rng(0), [split(wiki) for wiki in wikis]
    types = wikis[0].model.lexicon.types

    def source(knowledge: KnowledgeBase, passages: list[Passage]) -> Source:
        return Source(knowledge, replace(knowledge.model.lexicon, types=types), knowledge.model.network, passages)

    sources = [source(wiki, passages_of(parts.network)) for wiki, parts in zip(wikis, splits, strict=True)]
    listed = write_catalogue(wikis[0], splits[0].network, folder / "catalogue.jsonl")
    building.index([str(folder / "catalogue.jsonl")], folder / "kb")
    seen = [as_catalogue_sees(each, listed) for each in sources[0].passages]
    catalogue = source(open_kb(folder / "kb"), seen)

    examples = [ranking_examples(catalogue, CATALOGUE_LINKS, random)]
    features, places = zip(*examples, *(ranking_examples(each, WIKI_LINKS, random) for each in sources), strict=True)
    network = fit_network(joined(features), np.concatenate(places), random)
    usage = learn_usage(wikis[0], passages_of(splits[0].lexicon), random, USAGE_PASSAGES)
    sources = [catalogue._replace(network=network), *sources]
    detector = learn_detector(sources, usage, random, learn_shortlist(sources, usage, random, SHORTLIST_PASSAGES))
    return dict(
        [*arrays_of(network, "network."), *arrays_of(detector, "detector."), *arrays_of(types, "lexicon.types.")]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kbs", nargs="+")
    with TemporaryDirectory() as scratch:
        np.savez_compressed(SHIPPED, **fit(list(map(open_kb, parser.parse_args().kbs)), Path(scratch)))
