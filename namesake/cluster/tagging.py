"""A run of `tag`: over records, or over an index, whose pages the workers read, link and write."""

import logging
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

from namesake.cluster.documents import Documents
from namesake.cluster.fields import no_field, resolve
from namesake.cluster.results import Tagged
from namesake.cluster.selection import leave_notes, select
from namesake.cluster.snapshot import Snapshot, snapshot_of
from namesake.cluster.tags import Stamp, Tagger, differ
from namesake.cluster.target import Checked, Target, own_field
from namesake.cluster.writing import Outcome, Rewrite, Writer
from namesake.indexer import exact_json
from namesake.indexer.errors import InputError
from namesake.indexer.progress import Progress
from namesake.indexer.store.connection import Json
from namesake.indexer.store.protocol import batched
from namesake.indexer.workers import start_pool
from namesake.ranker.hits.reading import check_fields, read
from namesake.ranker.kb.live import LiveKnowledgeBase

_BATCH = 200
_MOST_LOGGED = 10
_FEW = 1_000
"""More documents than this repay the start of worker processes, even if they are short."""

_log = logging.getLogger("namesake")


def tag_records(live: LiveKnowledgeBase, records: Iterable[Json], tagger: Tagger) -> Iterator[Json]:
    for number, batch in enumerate(batched(records, _BATCH)):
        for record in batch:
            if not isinstance(record, Mapping):
                raise InputError(f"A document must be an object, not {repr(record)[:80]}.")
            if tagger.is_taken(record):
                raise own_field("A document", tagger.into)
        # One record may well lack its text. If all lack it, or one that had it, the field is mistyped.
        if number == 0 and (len(batch) > 1 or (batch[0].get(tagger.into) or {}).get("titles")):
            check_fields(batch, tagger.fields)
        for record, tags in zip(batch, live.run(partial(tagger.new_tags, batch, [None] * len(batch))), strict=True):
            yield {**record, tagger.into: tags or record[tagger.into]}


def tag_index(
    live: LiveKnowledgeBase,
    documents: Documents,
    tagger: Tagger,
    progress: Progress,
    workers: int | None,
    scheduler: str | None,
) -> Tagged:
    if not tagger.fields:
        raise InputError("Name the fields of the index whose text is to be tagged, with --field or `fields`.")
    if workers is not None and workers < 1:
        raise InputError(f"Tagging needs at least one worker, not {workers}.")
    targets = {name: Target.of(documents, name, index, tagger.into) for name, index in documents.describe().items()}
    paths, unmapped = resolve(documents.index, [target.mapping for target in targets.values()], tagger.fields)
    for target in targets.values():
        target.writer.probe()

    tagger = replace(tagger, fields=paths)
    live.refresh()
    stamp = live.run(tagger.stamp)
    checked = {name: note for name, target in targets.items() if (note := target.checked(stamp.basis))}
    work = _PageTagger(live, tagger, {name: target.writer for name, target in targets.items()}, checked)
    documents.refresh()
    before = {name: target.last_writes() for name, target in targets.items()}

    with snapshot_of(documents) as snapshot:
        query, sample, passed_over = select(snapshot, list(targets.values()), live, tagger)
        total = sample["total"]["value"]
        size = _bytes_of(total, sample["hits"])
        with start_pool([size], scheduler, workers if _can_travel(work, scheduler) else 1) as pool:
            for field in unmapped:
                if not any(snapshot.each_page(pool, {"_source": [field]}, _have_text)):
                    raise no_field(documents.index, field, ())
            if any(target.unmapped_keys for target in targets.values()):
                _require_room(snapshot, pool, tagger)
            for target in targets.values():
                target.map_tags()

            source = {"exclude_vectors": False} if any(target.hides_vectors for target in targets.values()) else True
            body = {"query": query, "_source": source, "version": True, "seq_no_primary_term": True}
            counts = Counter(skipped=passed_over)
            for outcome in snapshot.each_page(pool, body, work):
                for failure in outcome.failures[: max(_MOST_LOGGED - counts["failed"], 0)]:
                    _log.warning("%s", failure)
                counts += outcome.counts
                progress("Tagging", counts.total(), passed_over + total)

    documents.refresh()
    if not counts["failed"] and live.run(tagger.stamp).basis == stamp.basis:
        leave_notes(targets, before, counts["tagged"], stamp)
    return Tagged(**counts)


@dataclass(frozen=True)
class _PageTagger:
    live: LiveKnowledgeBase
    tagger: Tagger
    writers: dict[str, Writer]
    checked: dict[str, Checked]

    def __call__(self, hits: list[Json]) -> Outcome:
        outcome, into = Outcome(), self.tagger.into
        free = []
        for hit in hits:
            if self.tagger.is_taken(hit["_source"]):
                outcome.fail(hit, own_field("It", into))
            else:
                free.append(hit)
        sources, checked = [hit["_source"] for hit in free], list(map(self._checked, free))
        rewrites: defaultdict[str, list[Rewrite]] = defaultdict(list)
        for hit, tags in zip(free, self.live.run(partial(self.tagger.new_tags, sources, checked)), strict=True):
            if tags and differ(hit["_source"].get(into), tags):
                rewrites[hit["_index"]].append(Rewrite(hit, tags, into))
            else:
                outcome.counts["skipped"] += 1
        for index, own in rewrites.items():
            self.writers[index].write(own, outcome)
        return outcome

    def _checked(self, hit: Json) -> Stamp | None:
        checked = self.checked.get(hit["_index"])
        return checked.stamp if checked and hit["_seq_no"] <= checked.seq_no else None


def _bytes_of(total: int, first: list[Json]) -> int | None:
    """An estimate, for few documents only: the first of many say nothing about the rest."""
    return total * len(exact_json.dumps(first)) // max(len(first), 1) if total <= _FEW else None


def _can_travel(work: _PageTagger, scheduler: str | None) -> bool:
    """A caller's client may hold what no other process can have, such as an event loop or a TLS context."""
    try:
        pickle.dumps(work)
    except Exception as error:
        if scheduler:
            raise InputError("The client cannot be sent to Dask's workers. Name the KB and index by URL.") from error
        return False
    return True


def _require_room(snapshot: Snapshot, pool: Executor, tagger: Tagger) -> None:
    """An index may keep what it does not map, and then only its documents show that the field is taken."""
    for taken in snapshot.each_page(pool, {"_source": [tagger.into]}, partial(_taken_in, tagger)):
        if taken:
            raise own_field(taken[0], tagger.into)


def _taken_in(tagger: Tagger, hits: list[Json]) -> list[str]:
    return [hit["_index"] for hit in hits if tagger.is_taken(hit.get("_source", {}))]


def _have_text(hits: list[Json]) -> bool:
    return any(read({"_source": hit.get("_source")}, ["*"]).values for hit in hits)
