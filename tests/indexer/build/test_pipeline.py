import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namesake.indexer import workers
from namesake.indexer.build.passages import make_passages
from namesake.indexer.build.staging import SOURCE_TERMS, tabulate
from namesake.indexer.build.terms import analyse
from namesake.indexer.errors import NamesakeError
from namesake.indexer.sources import dump
from namesake.indexer.store.passages import read_passages
from namesake.indexer.text.analysis import Analyzer
from namesake.indexer.text.contexts import REACH
from namesake.indexer.wiki.site import Site
from namesake.indexer.wikitext import parse_page
from tests.indexer.build.kbs import build_kb, contents
from tests.wikis import SyntheticWiki, write_dump

WIKI = SyntheticWiki(24)
TITLES = [title.removeprefix("Category:") for title in WIKI.pages]


@pytest.fixture
def parts(tmp_path):
    pages = list(WIKI.pages.items())
    return [write_dump(tmp_path / f"part-{number}.xml", dict(pages[number::2])) for number in range(2)]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    return build_kb(folder / "kb", WIKI.write(folder / "wiki.xml"))


def test_parts_batches_and_processes_do_not_change_the_kb(whole, parts, tmp_path, monkeypatch):
    monkeypatch.setattr(dump, "LONGEST_HEADER", 2_000)
    monkeypatch.setattr(dump, "PIECE_BYTES", 5_000)
    monkeypatch.setattr(workers, "_WORTH_PROCESSES", 0)
    assert contents(build_kb(tmp_path / "kb", *parts), TITLES) == contents(whole, TITLES)


def test_passages_hold_their_links(whole):
    names = {entity.title: (entity.name, entity.alias) for entity in WIKI.entities}
    labels = [(passage.text, label) for passage in read_passages(whole) for label in passage.labels]
    assert len(labels) > 3 * len(names)
    assert all(text[label.start : label.end] in names[label.entity] for text, label in labels)


@pytest.mark.parametrize(("fold", "kept"), [(0.5, [(0, 1500)]), (1.5, [(0, 295), (810, 1195)])])
def test_only_a_held_out_passage_keeps_what_is_far_from_its_examples(fold, kept):
    text = "".join(map(chr, range(256, 1756))) + "\nA line with a link to a missing page."
    links = [(10, "A"), (100, "B"), (200, None), (600, None), (1000, "C"), (1510, None)]
    rows = [(start, 5, entity, False, 1, fold) for start, entity in links]
    passages = list(make_passages({"title": "T", "text": text}, rows))
    assert [each.text for each in passages] == [text[start:end] for start, end in kept]
    assert [(each.text[label.start : label.end], label.entity) for each in passages for label in each.labels] == [
        (text[at : at + 5], entity) for at, entity in links if any(start <= at < end for start, end in kept)
    ]


def stages_of(kb, parts, stop_at=None):
    stages = []

    def progress(stage, done, total):
        if stop_at and stage.endswith(stop_at):
            raise KeyboardInterrupt
        stages.append(stage.rpartition(os.sep)[2])

    return build_kb(kb, *parts, progress=progress), [stage for stage in stages if stage.endswith(".xml")]


@pytest.mark.parametrize(("stop_at", "read_again"), [("part-1.xml", ["part-1.xml"]), ("Indexing", [])])
def test_a_stopped_build_resumes_after_its_last_finished_part(whole, parts, tmp_path, stop_at, read_again):
    with pytest.raises(KeyboardInterrupt):
        stages_of(tmp_path / "kb", parts, stop_at)
    index, read = stages_of(tmp_path / "kb", parts)
    assert read == read_again
    assert contents(index, TITLES) == contents(whole, TITLES)


def test_a_stop_while_tidying_up_does_not_spoil_the_next_build(whole, parts, tmp_path, monkeypatch):
    def half_done(folder, **options):
        if files := list(Path(folder).glob("*/assets/idf")):
            files[0].unlink()
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "rmtree", half_done)
        build_kb(tmp_path / "kb", *parts)
    assert contents(build_kb(tmp_path / "kb", *parts), TITLES) == contents(whole, TITLES)


def test_work_on_other_input_is_never_reused(parts, tmp_path):
    with pytest.raises(KeyboardInterrupt):
        stages_of(tmp_path / "kb", parts, "Indexing")
    before = parts[0].stat()
    parts[0].write_bytes(parts[0].read_bytes().replace(b" is a ", b" zq a "))
    os.utime(parts[0], ns=(before.st_atime_ns, before.st_mtime_ns))
    index, read = stages_of(tmp_path / "kb", parts)
    assert read == ["part-0.xml"] and index.search(["zq"], 1)


def test_a_cache_that_cannot_be_written_is_named(parts, tmp_path, monkeypatch):
    monkeypatch.setenv("NAMESAKE_CACHE", str(parts[0]))
    with pytest.raises(NamesakeError, match=r"part-0\.xml.*NAMESAKE_CACHE"):
        build_kb(tmp_path / "kb", *parts)


@given(st.lists(st.text("aAsé İ東-,\n\u00a0\u0301🚢½", max_size=12), max_size=6))
def test_a_batch_is_analysed_as_a_query_is(pieces):
    analyzer = Analyzer("en")
    batch = analyse(analyzer, pieces)
    assert batch.packed_terms() == [analyzer.terms(piece).tobytes() for piece in pieces]
    stems = [sorted(stem for stem in analyzer.stems(piece) if stem != "a") for piece in pieces]
    assert [sorted(each.split()) for each in batch.joined_stems(without=analyzer.terms("a"))] == stems


def test_a_context_stays_within_its_page():
    texts = {"Kent": "A county.", "Port Orvale": "Home of [[Tern|the ship]] today.{{Box|[[Kent]]}}", "Tern": "A ship."}
    links = tabulate([parse_page(Site(), *page) for page in texts.items()], Site(), None)["links"]
    in_text, aside = links["context"].to_pylist()
    expected, terms = np.zeros(2 * REACH + SOURCE_TERMS, np.uint32), Analyzer(None).terms
    expected[REACH - 2 : REACH + 1], expected[2 * REACH : 2 * REACH + 2] = terms("Home of today"), terms("Port Orvale")
    assert (in_text, aside) == (expected.tobytes(), None)
