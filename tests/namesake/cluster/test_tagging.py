"""What the tags say, and which fields they are read from."""

import json
from types import SimpleNamespace

import pytest

import namesake
from namesake import InputError, Tagged, building, demo
from namesake.cluster import tags
from namesake.cluster.documents import Documents

WRESTLER = "John Williams (wrestler)"
ROTTEN = {"text": "Ian Rotten wrestled."}
TEXT = {"type": "text"}


def test_the_engine_filters_collapses_and_aggregates_by_entity(tag, tagger, cluster, stored, news):
    assert tag(news, fields=["title", "text"]) == Tagged(len(demo.documents()), 0, 0)
    body = {
        "query": {"term": {"entities.ids": tagger.link(ROTTEN["text"])[0].entity.id}},
        "collapse": {"field": "entities.main"},
        "aggs": {key: {"terms": {"field": f"entities.{key}"}} for key in ("titles", "person", "place")},
    }
    [response] = cluster.search(news, [body])
    sources = stored(news)
    wrestling = {key for key, source in sources.items() if WRESTLER in source.pop("entities")["titles"]}
    assert {"2", "7", "13"} <= wrestling <= {"2", "7", "9", "13"}
    facets = {key: {b["key"]: b["doc_count"] for b in own["buckets"]} for key, own in response["aggregations"].items()}
    assert facets["titles"][WRESTLER] == facets["person"][WRESTLER] == len(wrestling)
    assert WRESTLER not in facets["place"]
    assert len(response["hits"]["hits"]) < len(wrestling)
    assert sources == {document["id"]: document for document in demo.documents()}


@pytest.fixture(scope="module")
def typed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    entities = [
        {"id": "p1", "title": "Ana Penn", "type": "person", "text": "A miller.", "categories": ["Millers"]},
        {"id": "t1", "title": "Port Orvale", "type": "place", "text": "A town."},
        {"id": "d1", "title": "Harvest Monday", "type": "date", "text": "A day."},
    ]
    (folder / "entities.jsonl").write_text("\n".join(map(json.dumps, entities)))
    building.index([str(folder / "entities.jsonl")], folder / "kb")
    return namesake.load(folder / "kb")


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ({}, ["t1", "p1"]),
        ({"types": "person"}, ["p1"]),
        ({"types": ["date", "person"]}, ["p1", "d1"]),
        ({"categories": "Millers"}, ["p1"]),
        ({"min_confidence": 1}, []),
    ],
)
def test_dates_are_left_out_unless_a_filter_asks_for_them(typed, options, ids):
    text = "The miller Ana Penn left the town of Port Orvale on the day of Harvest Monday. Port Orvale is a town."
    [record] = typed.tag_records([{"text": text}], **options)
    assert record["entities"]["ids"] == ids
    assert record["entities"].get("person") == (["Ana Penn"] if "p1" in ids else None)


def test_common_nouns_are_left_out():
    def admits(**facts):
        return tags._Names().admits(SimpleNamespace(**facts))

    assert not admits(type="other", proper=False)
    assert admits(type="other", proper=True)
    assert admits(type="product", proper=False)
    assert tags._Names(of_wiki=False).admits(SimpleNamespace(type="other", proper=False))


@pytest.mark.parametrize("field", ["text.english", "all", "all.raw", "alias", "te*", "text^2"])
def test_a_field_without_text_of_its_own_is_read_where_its_text_comes_from(tag, make, stored, server_url, field):
    properties = {
        "text": {**TEXT, "copy_to": "all", "fields": {"english": TEXT}},
        "all": {**TEXT, "fields": {"raw": {"type": "keyword"}}},
        "alias": {"type": "alias", "path": "text"},
    }
    index = make({**ROTTEN, "other": "The planet Venus orbits the Sun."}, mappings={"properties": properties})
    tag(index, fields=[field])
    assert stored(index)["1"]["entities"]["titles"] == [WRESTLER]
    assert "text" in Documents(f"{server_url}/{index}").source_fields([field])


@pytest.mark.parametrize("doc", [{}, {"dynamic": False}, {"enabled": False}])
@pytest.mark.parametrize("typo", ["doc.bdy", "year"])
def test_a_field_that_holds_no_text_wipes_no_tags(tag, make, stored, doc, typo):
    index = make(
        {"doc": {"body": ROTTEN["text"]}, "year": 1995}, mappings={"properties": {"doc": {"type": "object", **doc}}}
    )
    tag(index, fields=["doc.body"])
    with pytest.raises(InputError, match=f"no field '{typo}'"):
        tag(index, fields=[typo])
    assert stored(index)["1"]["entities"]["titles"] == [WRESTLER]


def test_a_text_past_the_linkers_limit_is_tagged_whole(tag, make, stored):
    index = make({"text": "It rained. " + " " * tags.LONGEST_TEXT + ROTTEN["text"]}, ROTTEN)
    assert tag(index) == Tagged(2)
    assert [source["entities"]["titles"] for source in stored(index).values()] == [[WRESTLER]] * 2


def test_tags_under_any_name_are_not_read_as_text(tagger):
    [tagged] = tagger.tag_records([ROTTEN], into="tags")
    [again] = tagger.tag_records([{**tagged, "text": "It rained."}])
    assert again["entities"]["titles"] == []


def test_records_are_tagged_as_copies(tagger):
    records = [{"id": 1, **ROTTEN}, {"id": 2}]
    tagged = list(tagger.tag_records(records))
    assert [record["entities"]["main"] for record in tagged] == [WRESTLER, None]
    assert "entities" not in records[0]
    assert list(tagger.tag_records(tagged)) == tagged


def test_no_name_runs_from_one_value_of_a_list_into_the_next(tagger):
    whole, apart = tagger.tag_records([{"by": ["Ian Rotten"]}, {"by": ["Ian", "Rotten"]}])
    assert WRESTLER in whole["entities"]["titles"]
    assert WRESTLER not in apart["entities"]["titles"]
    assert list(tagger.tag_records([whole, apart])) == [whole, apart]


def test_a_mistyped_field_wipes_no_tags_of_records(tagger):
    with pytest.raises(InputError, match="bdy"):
        list(tagger.tag_records([{"doc": {"body": ROTTEN["text"]}}] * 2, fields=["doc.bdy"]))


@pytest.mark.parametrize("record", [{"entities": ["mine"]}, {"entities.mine": 1}, "text"])
def test_a_record_that_cannot_take_tags_is_refused(tagger, record):
    with pytest.raises(InputError):
        list(tagger.tag_records([record]))
