import json
import random
import shutil
from itertools import count

import pytest

from namesake.indexer.build import ledger
from namesake.indexer.errors import InputError, StoreError
from namesake.indexer.sources.settings import read_settings
from namesake.indexer.store import open_store
from namesake.indexer.store.manifest import read_manifest
from namesake.indexer.store.records import Field
from namesake.indexer.store.versions import live_index
from namesake.indexer.update import update
from tests.indexer.build.kbs import build_kb, contents, profile_of, titles_under
from tests.indexer.sources.dumps import dump, page, revision, write
from tests.wikis import SyntheticWiki, write_dump

NAMES = ["Tern", "Gull", "Orvale", "Penn"]
TITLES = [name + qualifier for name in NAMES for qualifier in ("", " (ship)", " (band)", ", Kent")]
CATEGORIES = [f"Kind {letter}" for letter in "ABCDEFGHIJ"]
EVERY_TITLE = ["Anchor", *TITLES, *CATEGORIES]
KEPT_COUNTS = ("articles", "redirects", "disambiguation pages", "links")


def random_page(title, rng):
    """In so small a wiki, redirects and categories soon form chains and loops."""
    categories = "".join(f"[[Category:{name}]]" for name in rng.sample(CATEGORIES, rng.randint(0, 2)))
    if title.startswith("Category:"):
        return (
            rng.choice([*[""] * 5, "__HIDDENCAT__", f"{{{{Category redirect|{rng.choice(CATEGORIES)}}}}}"]) + categories
        )
    links = [f"[[{rng.choice(TITLES)}|{rng.choice([*NAMES, 'TERN', 'it'])}]]" for _ in range(rng.randint(0, 4))]
    redirect = f"#REDIRECT [[{rng.choice(TITLES)}{rng.choice(['', '#Life'])}]]"
    listing = "".join(f"* {link}\n" for link in links) + "{{dab}}" + categories
    article = f"'''{rng.choice(NAMES)}''' knows {' and '.join(links[1:])}. {{{{Infobox|{links[:1]}}}}}{categories}"
    return rng.choice([*[redirect] * 4, *[listing] * 2, *[article] * 6, ""])


def random_pages(size, rng):
    titles = rng.sample(TITLES + [f"Category:{name}" for name in CATEGORIES], size)
    return {title: random_page(title, rng) for title in titles}


def state(kb, statistics=False):
    index = live_index(open_store(kb))
    counts = read_manifest(index).counts
    return contents(index, EVERY_TITLE, statistics), {what: counts[what] for what in KEPT_COUNTS}


@pytest.fixture(autouse=True)
def several_buckets(monkeypatch):
    monkeypatch.setattr(ledger, "_BUCKET_ROWS", 3)


def test_updates_leave_what_a_rebuild_would(kb, tmp_path):
    rng = random.Random(f"0{kb.startswith('http')}")
    pages = {"Anchor": "An article that stays."} | random_pages(20, rng)
    build_kb(kb, write_dump(tmp_path / "wiki.xml", pages))
    for _ in range(4):
        changed, deleted = random_pages(rng.randint(1, 4), rng), list(random_pages(rng.randint(0, 2), rng))
        update(open_store(kb), [str(write_dump(tmp_path / "changes.xml", changed))], deleted)
        pages = {title: text for title, text in (pages | changed).items() if title not in deleted}
        build_kb(tmp_path / "rebuilt", write_dump(tmp_path / "wiki.xml", pages))
        assert state(kb) == state(tmp_path / "rebuilt")


class Stopped(BaseException):
    pass


def stop_at(monkeypatch, index_class, step):
    """The write with this number does half of its work, and the process seems to die."""
    steps = count()

    def dying(method):
        def wrapper(index, items, **options):
            items = list(items)
            dies = next(steps) == step
            method(index, items[: len(items) // 2] if dies else items, **options)
            if dies:
                raise Stopped

        return wrapper

    for name in ("write", "delete", "write_assets"):
        monkeypatch.setattr(index_class, name, dying(getattr(index_class, name)))


def test_a_rerun_after_a_stop_at_any_write_ends_as_an_unbroken_run(tmp_path, monkeypatch):
    rng, built = random.Random(1), tmp_path / "built"
    pages = {"Anchor": "It stays, with [[Tern]]."} | random_pages(22, rng)
    index_class = type(build_kb(built, write_dump(tmp_path / "wiki.xml", pages)))
    changes = [str(write_dump(tmp_path / "changes.xml", random_pages(6, rng) | {"Anchor": ""}))]
    update(open_store(kb := shutil.copytree(built, tmp_path / "unbroken")), changes)
    unbroken = state(kb, statistics=True)
    assert state(kb) != state(built)
    for step in count():
        kb = shutil.copytree(built, tmp_path / f"stopped-{step}")
        with monkeypatch.context() as patch:
            stop_at(patch, index_class, step)
            try:
                update(open_store(kb), changes)
                break
            except Stopped:
                pass
        update(open_store(kb), changes)
        assert state(kb, statistics=True) == unbroken
    assert step > 8


@pytest.fixture
def ports(tmp_path):
    pages = {
        "Orvale": "A port of [[Kent]].[[Category:Ports]]",
        "Kent": "A county with the harbour of [[Orvale]].",
        "C": "A letter.",
        "Category:Ports": "[[Category:Places]]",
    }
    index = build_kb(tmp_path / "kb", write_dump(tmp_path / "wiki.xml", pages))
    return open_store(tmp_path / "kb"), index


def test_a_move_keeps_the_old_name_and_its_links(ports, tmp_path):
    store, index = ports
    moved = write_dump(tmp_path / "move.xml", {"Port Orvale": "A port.", "Orvale": "#REDIRECT [[Port Orvale]]"})
    result = update(store, [str(moved)])
    assert (result.pages, result.deleted, result.written, result.skipped) == (2, 0, 3, {})
    assert titles_under(index, "orvale") == ["Port Orvale"]
    assert (profile_of(index, "Port Orvale").links, profile_of(index, "Kent").links) == (1, 0)
    assert read_manifest(index).revision == 1


def test_a_changed_article_keeps_the_contexts_of_links_to_it(tmp_path):
    wiki = SyntheticWiki(12)
    index = build_kb(tmp_path / "kb", wiki.write(tmp_path / "wiki.xml"))
    old = max((profile_of(index, entity.title) for entity in wiki.entities), key=lambda profile: profile.links)
    update(open_store(tmp_path / "kb"), [str(write_dump(tmp_path / "edit.xml", {old.title: "Copper lanterns."}))])
    new = profile_of(index, old.title)
    size = old.sizes[Field.CONTEXTS]
    assert new.sizes[Field.ARTICLE] == 2 and new.sizes[Field.CONTEXTS] == size > 0
    starts = [4 * sum(profile.sizes[: Field.CONTEXTS]) for profile in (old, new)]
    assert old.terms[starts[0] :][: 4 * size] == new.terms[starts[1] :][: 4 * size]


def test_the_work_follows_the_change_and_not_the_size_of_the_kb(tmp_path, monkeypatch):
    wiki = SyntheticWiki(300)
    index = build_kb(tmp_path / "kb", wiki.write(tmp_path / "wiki.xml"))
    get, asked = type(index).get, set()
    monkeypatch.setattr(
        type(index), "get", lambda self, titles, **kind: asked.update(titles) or get(self, titles, **kind)
    )
    news = write_dump(tmp_path / "new.xml", {"Tern": f"Sailed by [[{wiki.entities[0].title}]]."})
    assert update(open_store(tmp_path / "kb"), [str(news)]).written == 2
    assert len(asked) < 10


def test_a_change_to_the_furthest_ancestor_reaches_the_article(tmp_path):
    pages = {f"Category:L{level}": f"[[Category:L{level + 1}]]" for level in range(5)}
    pages |= {"Orvale": "A port.[[Category:Old]]", "Category:Old": "{{Category redirect|L0}}"}
    index = build_kb(tmp_path / "kb", write_dump(tmp_path / "wiki.xml", pages))
    for text, furthest in [("__HIDDENCAT__", []), ("{{Category redirect|Top}}", ["Top"]), ("", ["L3"])]:
        update(open_store(tmp_path / "kb"), [str(write_dump(tmp_path / "edit.xml", {"Category:L3": text}))])
        assert index.get(["Orvale"])[0].ancestors == ["L0", "L1", "L2", *furthest]


def test_an_older_revision_changes_nothing(ports, tmp_path):
    store, index = ports
    older = write(tmp_path / "old.xml", dump(page("Orvale", extra=revision("A village.", 1999)), siteinfo=""))
    assert update(store, [str(older)]).skipped == {"older copy of a page": 1}
    assert profile_of(index, "Orvale").description == "A port of Kent."


def test_catalogue_entries_come_and_go_by_their_exact_titles(ports, tmp_path):
    store, index = ports
    entry = json.dumps({"title": "C#", "text": "A tool.", "names": ["Sharp"], "categories": ["Ports"]})
    update(store, [str(write(tmp_path / "ours.jsonl", entry.encode()))])
    assert titles_under(index, "sharp") == ["C#"] and index.get(["C#"])[0].ancestors == ["Ports", "Places"]
    assert update(store, [], ["C#", "", "Category:Ports"]).deleted == 2
    assert update(store, [], ["C#"]).skipped == {"deletion of an unknown title": 1}
    assert titles_under(index, "c") == ["C"] and index.get(["Orvale"])[0].ancestors == ["Ports"]


def test_the_settings_of_the_build_hold(tmp_path):
    settings = write(tmp_path / "wiki.toml", b'disambiguation = ["Fork"]')
    index = build_kb(
        tmp_path / "kb", write_dump(tmp_path / "wiki.xml", {"Orvale": "A port."}), settings=read_settings(settings)
    )
    update(open_store(tmp_path / "kb"), [str(write_dump(tmp_path / "new.xml", {"Port": "* [[Orvale]]\n{{Fork}}"}))])
    assert titles_under(index, "port") == ["Orvale"]


def test_bad_input_changes_nothing(ports, tmp_path):
    store, index = ports
    good = write_dump(tmp_path / "good.xml", {"Tern": "A ship."})
    with pytest.raises(InputError, match="cut off"):
        update(store, [str(good), str(write(tmp_path / "cut.xml", good.read_bytes()[:-20]))], ["Kent"])
    with pytest.raises(InputError, match="a dump of portwiki, and the KB was built from testwiki"):
        update(store, [str(write(tmp_path / "other.xml", dump(page("Tern", "A ship."))))])
    assert [document.title for document in index.get(["Tern", "Kent"])] == ["Kent"]


def test_there_must_be_a_kb(tmp_path):
    with pytest.raises(StoreError, match="no KB"):
        update(open_store(tmp_path / "kb"), [], ["Tern"])
    assert not (tmp_path / "kb").exists()
