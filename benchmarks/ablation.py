"""What each group adds: the network is trained again without it.

python -m benchmarks.ablation KB [MENTIONS]

It measures on a labelled file, or else on the KB's held-out links.
"""

import argparse

import numpy as np

from benchmarks.peers import report
from namesake.indexer.progress import silent
from namesake.indexer.store import open_store
from namesake.ranker.evaluation.measuring import ambiguous, test_examples
from namesake.ranker.evaluation.report import Tally
from namesake.ranker.features.table import Features, Table, group_of
from namesake.ranker.kb.knowledge_base import KnowledgeBase
from namesake.ranker.kb.live import LiveKnowledgeBase
from namesake.ranker.training import held_out
from namesake.ranker.training.examples import training_batches, with_candidates
from namesake.ranker.training.fitting import split
from namesake.ranker.training.network import fit_network

LEARNED = {"word_category", "topic", "neighbours"}
TEXT = LEARNED | {"article", "link_contexts", "title"}
ABLATIONS = {
    "all features": set(),
    **{f"without {group}": {group} for group in sorted(TEXT | {"links"})},
    "without word_category, topic and neighbours": LEARNED,
    "without topic and neighbours": LEARNED - {"word_category"},
    "links, name and word_category alone": TEXT - {"word_category"},
    "links and name alone": TEXT,
}


def without(features: Features, dropped: set[str]) -> Features:
    def rest(table: Table) -> Table:
        return Table.of({n: c for n, c in zip(table.names, table.values.T, strict=True) if group_of(n) not in dropped})

    return Features(rest(features.pairs), rest(features.mentions), features.runs)


def ablate(knowledge: KnowledgeBase, mentions: str | None) -> dict[str, dict[str, float]]:
    random, lexicon = np.random.default_rng(0), knowledge.model.lexicon
    prepared = held_out.gather(knowledge, held_out.choose(split(knowledge).network, random), random, silent)
    training, places = held_out.features_of(knowledge, lexicon, prepared)
    groups = with_candidates(knowledge, test_examples(knowledge, mentions), loose=True)
    tests = [
        (labelled, lexicon.features(labelled.batch, held_out.WIKI_GROUPS))
        for group in groups
        for labelled in training_batches(knowledge, group)
    ]
    tally = Tally()
    for name, dropped in ABLATIONS.items():
        network = fit_network(without(training, dropped), places, np.random.default_rng(0))
        for labelled, features in tests:
            tally.add(name, labelled, ambiguous(labelled), *network.logits(without(features, dropped)))
    return {
        score.ranker: {"ambiguous": round(100 * score.ambiguous.accuracy, 1), "all": round(100 * score.all.accuracy, 1)}
        for score in tally.evaluation(list(ABLATIONS), errors=0).scores
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb")
    parser.add_argument("mentions", nargs="?")
    arguments = parser.parse_args()
    report(LiveKnowledgeBase(open_store(arguments.kb)).run(lambda knowledge: ablate(knowledge, arguments.mentions)))


if __name__ == "__main__":
    main()
