"""What is particular to a KB in a folder."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from namesake.indexer.errors import StoreError
from namesake.indexer.store import open_store
from namesake.indexer.store.protocol import Document
from namesake.indexer.store.versions import live_index
from namesake.indexer.wiki.pages import Kind
from tests.indexer.store.documents import build


@pytest.mark.parametrize("kb_path", [".", "live", "live/below"])
def test_what_is_not_ours_is_left_alone(tmp_path, kb_path):
    (tmp_path / "live").write_text("precious")
    with pytest.raises(StoreError, match=r"is not a Namesake KB|Not a directory"):
        build(open_store(tmp_path / kb_path), force=True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"live": "precious"}


def test_pruning_spares_a_users_files(tmp_path):
    store = open_store(tmp_path)
    build(store)
    (tmp_path / "v1").mkdir()
    for _ in range(3):
        build(store)
    assert (tmp_path / "v1").exists()


def test_a_kb_can_be_moved_anywhere(tmp_path):
    build(open_store(tmp_path / "kb"))
    moved = shutil.move(tmp_path / "kb", tmp_path / "my kb?#%41 é")
    assert len(live_index(open_store(moved)).search(["word"], 9)) == 4


def test_rows_that_share_a_dictionary_come_back_whole_and_take_less_room(tmp_path):
    shared = random.Random(0).randbytes(1_000)
    pages = [Document(f"T{n}", Kind.ARTICLE, profile=shared + bytes([n]), details=shared[::-1]) for n in range(250)]
    store = open_store(tmp_path)
    store.create("v000001-00000000").write(pages[:-1])
    store.open("v000001-00000000").write(pages[-1:])
    assert store.open("v000001-00000000").get([page.title for page in pages]) == pages
    assert (tmp_path / "v000001-00000000" / "documents.sqlite").stat().st_size < 2 * len(shared) * len(pages)


def test_a_damaged_file_is_named_and_a_forced_build_mends_it(tmp_path):
    store = open_store(tmp_path)
    (tmp_path / build(store) / "documents.sqlite").write_bytes(b"rubbish" * 1000)
    with pytest.raises(StoreError, match=r"Cannot use the KB .* not a database"):
        live_index(store).lookup(["all"])
    build(store, force=True)
    assert len(live_index(store).lookup(["all"])) == 4


READ_AS_A_GUEST = """
import os, sys
from namesake.indexer.store import open_store, versions
store = open_store(sys.argv[1])
if os.geteuid() == 0:
    os.setuid(65534)
print(len(versions.live_index(store).search(["word"], 9)))
"""


def test_a_reader_needs_no_right_to_write():
    with tempfile.TemporaryDirectory() as kb:  # Other users cannot enter pytest's folders.
        build(open_store(kb))
        for path in [Path(kb), *Path(kb).rglob("*")]:
            os.chmod(path, 0o555 if path.is_dir() else path.stat().st_mode & 0o444)
        assert subprocess.check_output([sys.executable, "-c", READ_AS_A_GUEST, kb], text=True) == "4\n"
